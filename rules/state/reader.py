"""Look up documents, and record each lookup in the read set that undo checks."""

from collections.abc import Callable, Mapping
from itertools import islice
from operator import attrgetter
from typing import Any, cast

from rules import names
from rules.document_index import DocumentIndex, DocumentKey
from rules.documents import Document, NamedDocument, SingletonDocument
from rules.errors import ActionError

_DEFAULT_SINGLETONS: dict[Any, Any] = {}


class StateReader:
    """Read-only access to the documents in `index`, overlaid with uncommitted `changes`."""

    def __init__(
        self, index: DocumentIndex, changes: dict[DocumentKey, Document | None] | None = None
    ) -> None:
        self.index = index
        self.changes = {} if changes is None else changes
        self.reads: set[str] = set()
        """The read set: a key for each lookup, in the notation of `compute_write_set`."""
        self.hides_restricted = False
        """Whether `can_read_secrets` is false for restricted documents."""
        self.hides_unrestricted = False
        """Whether it is false for all other documents that have secrets."""
        self.has_gm = False
        """Whether the campaign has a human GM."""

    def can_read_secrets(self, document: Document) -> bool:
        """Return whether a private card may show the secrets of `document`."""
        if self.hides_unrestricted and document.get_secrets():
            return False
        return not (self.hides_restricted and document.is_restricted)

    def find[D: Document](self, kind: type[D], id_: str | None) -> D | None:
        if id_ is None:
            return None
        if (key := (kind, id_)) in self.changes:  # a changed document is already in `reads`
            return self.changes[key]  # type: ignore[return-value]
        self.reads.add(f"{kind.KIND}/{id_}")
        return self.index.get_collection(kind).by_id.get(id_)  # type: ignore[return-value]

    def get[D: Document](self, kind: type[D], id_: str) -> D:
        """Return the document with `id_`, or raise `ActionError` if it no longer exists."""
        if (document := self.find(kind, id_)) is None:
            raise ActionError(f"That {kind.NOUN} is gone: removed or undone since. See /journal.")
        return document

    def get_singleton[S: SingletonDocument](self, kind: type[S]) -> S:
        return (
            self.find(kind, SingletonDocument.ID)
            or _DEFAULT_SINGLETONS.get(kind)
            or _DEFAULT_SINGLETONS.setdefault(kind, kind())
        )

    def list_by_tag[D: Document](self, kind: type[D], tag: str) -> list[D]:
        collection = self.index.get_collection(kind)
        found: dict[str, Any] = {
            id_: collection.by_id[id_] for id_ in collection.by_tag.get(tag, ())
        }
        for (changed, id_), document in self.changes.items():
            if changed is kind:
                found[id_] = document if document and tag in document.list_tags() else None
        self.reads.add(f"{kind.KIND}#{tag}")
        self.reads.update([f"{kind.KIND}/{id_}" for id_ in found])
        return [found[id_] for id_ in sorted(found) if found[id_]]

    def list_recent_by_tag[D: Document](self, kind: type[D], tag: str, limit: int) -> list[D]:
        """Return the last `limit` committed documents to receive `tag`. No read is recorded."""
        collection = self.index.get_collection(kind)
        ids = islice(reversed(collection.by_tag.get(tag, [])), limit)
        return cast("list[D]", [collection.by_id[id_] for id_ in ids])

    def find_by_tag[D: Document](self, kind: type[D], tag: str) -> D | None:
        """Return the document with `tag`, which must be unique, or None."""
        return next(iter(self.list_by_tag(kind, tag)), None)

    def list_all[D: Document](self, kind: type[D]) -> list[D]:
        """Return every document of `kind`. This read blocks undoing earlier changes to any."""
        self.reads.add(f"{kind.KIND}*")
        changed = {id_: d for (k, id_), d in self.changes.items() if k is kind}
        merged = {**self.index.get_collection(kind).by_id, **changed}
        return cast("list[D]", sorted(filter(None, merged.values()), key=attrgetter("id")))

    def find_by_name[N: NamedDocument](self, kind: type[N], name: str) -> N | None:
        folded = names.fold_name(name)
        self.reads.add(f"{kind.KIND}@{folded}")
        for document in self.changes.values():
            if type(document) is kind and document.folded_name == folded:
                return document
        committed = self.index.get_collection(kind).by_name.get(folded)
        if committed is None or (kind, committed.id) in self.changes:
            return None
        return self.get(kind, committed.id)

    def get_by_name[N: NamedDocument](
        self, kind: type[N], name: str, hint: str = "Pick one from the list."
    ) -> N:
        """Return the document named `name`, or raise `ActionError` with similar names or `hint`."""
        if document := self.find_by_name(kind, name):
            return document
        raise names.build_unknown_name_error(
            name, kind.NOUN, self.list_near_misses(kind, name), hint
        )

    def list_near_misses[N: NamedDocument](self, kind: type[N], name: str) -> list[str]:
        committed = self.get_name_index(kind)
        return [committed[folded].name for folded in names.list_near_misses(name, committed.keys())]

    def get_name_index[N: NamedDocument](self, kind: type[N]) -> Mapping[str, N]:
        """Return the committed documents by folded name, without recording a read."""
        return cast("Mapping[str, N]", self.index.get_collection(kind).by_name)

    def compute_cached[N: NamedDocument, T](
        self, kind: type[N], compute: Callable[[Mapping[str, N]], T]
    ) -> T:
        """Return `compute(get_name_index(kind))`, cached until a document of `kind` changes.

        The cache key is `compute` itself, so it must be a module-level function.
        """
        return self.index.get_collection(kind).compute_cached(compute)

    def get_sorted_name_index[N: NamedDocument](self, kind: type[N]) -> Mapping[str, N]:
        """Return `get_name_index(kind)` in alphabetical order."""
        return self.compute_cached(kind, _sort_by_name)


def _sort_by_name[N: NamedDocument](by_name: Mapping[str, N]) -> Mapping[str, N]:
    return {name: by_name[name] for name in sorted(by_name)}
