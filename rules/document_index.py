"""A campaign's committed documents, indexed by id, name and tag for constant-time lookup."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from rules.documents import Document, NamedDocument

type DocumentKey = tuple[type[Document], str]
type Changes = Mapping[DocumentKey, Document | None]


@dataclass(slots=True)
class DocumentCollection:
    """The documents of one kind."""

    by_id: dict[str, Document] = field(default_factory=dict)
    by_name: dict[str, NamedDocument] = field(default_factory=dict)
    by_tag: dict[str, list[str]] = field(default_factory=dict)
    _derived_values: dict[object, Any] = field(default_factory=dict)

    def compute_cached[T](self, compute: Callable[[Any], T]) -> T:
        if compute not in self._derived_values:
            self._derived_values[compute] = compute(self.by_name)
        return cast("T", self._derived_values[compute])

    def set_document(self, id_: str, new: Document | None) -> None:
        """Add or replace the document `id_`, or delete it if `new` is None.

        The document keeps its position in the list of each tag that is unchanged.
        """
        self._derived_values.clear()
        old, tags = self.by_id.pop(id_, None), {*(new.list_tags() if new else ())}
        # The name may already be indexed for another document.
        if isinstance(old, NamedDocument) and self.by_name.get(old.folded_name) is old:
            del self.by_name[old.folded_name]
        if new:
            self.by_id[id_] = new
        if isinstance(new, NamedDocument):
            self.by_name[new.folded_name] = new
        for tag in tags.symmetric_difference(old.list_tags()) if old else tags:
            if tag not in self.by_tag:
                self.by_tag[tag] = [id_]
            elif tag in tags:
                self.by_tag[tag].append(id_)
            elif len(self.by_tag[tag]) > 1:
                self.by_tag[tag].remove(id_)
            else:
                del self.by_tag[tag]


_EMPTY_COLLECTION = DocumentCollection()


class DocumentIndex:
    __slots__ = ("_collections",)

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self._collections = defaultdict[type[Document], DocumentCollection](DocumentCollection)
        for document in documents:
            self._collections[type(document)].set_document(document.id, document)

    def __len__(self) -> int:
        return sum(len(collection.by_id) for collection in self._collections.values())

    def get_collection(self, kind: type[Document]) -> DocumentCollection:
        return self._collections.get(kind, _EMPTY_COLLECTION)

    def list_documents(self) -> list[Document]:
        return [d for collection in self._collections.values() for d in collection.by_id.values()]

    def apply_changes(self, changes: Changes) -> None:
        """Apply an action's committed `changes`. A value of None deletes the document."""
        for (kind, id_), document in changes.items():
            self._collections[kind].set_document(id_, document)
