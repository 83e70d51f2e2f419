"""The modal model, and the values that a modal submits."""

from base64 import urlsafe_b64encode
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2s

from bot.views.message import MAX_SELECT_OPTIONS, Route, SelectOption
from rules.errors import ActionError
from rules.formatting import format_list
from rules.types import NAME_LIMIT, FrozenStruct

DIGEST_LENGTH = 4  # base64 characters; a modal's five digests must fit in its `custom_id`


class EditConflictError(ActionError):
    """A submitted field was also changed by someone else after the modal was opened."""


def compute_digest(key: str, values: Iterable[str]) -> str:
    """Hash a field's key and values, ignoring selection order, line endings and outer spaces."""
    normalized = sorted(filter(None, ("\n".join(value.strip().splitlines()) for value in values)))
    digest = blake2s(repr((key, normalized)).encode()).digest()
    return urlsafe_b64encode(digest).decode()[:DIGEST_LENGTH]


class TextInput(FrozenStruct):
    key: str
    label: str
    value: str = ""
    description: str | None = None
    required: bool = True
    max_length: int = NAME_LIMIT
    """Above 100 characters, the input is multiline."""

    def get_initial_values(self) -> list[str]:
        return [self.value[: self.max_length]]


class SelectField(FrozenStruct):
    key: str
    label: str
    options: Sequence[SelectOption]
    description: str | None = None
    min_values: int = 1
    max_values: int = 1

    def get_initial_values(self) -> list[str]:
        return [item.value for item in self.options[:MAX_SELECT_OPTIONS] if item.is_selected]


class Modal(FrozenStruct):
    """A modal of up to five fields. It needs no server-side state, so it survives a restart."""

    title: str
    route: Route
    fields: Sequence[TextInput | SelectField]

    def compute_digests(self) -> list[str]:
        return [compute_digest(field.key, field.get_initial_values()) for field in self.fields]


class ModalValues(FrozenStruct):
    texts: Mapping[str, str]
    selections: Mapping[str, Sequence[str]]
    initial_digests: frozenset[str] = frozenset()
    """The digest of each field as the modal showed it."""

    def merge_with(self, current: Modal) -> ModalValues:
        """Return these values, with each untouched field replaced by its value in `current`.

        `current` is the same modal, built from the present state. Raise `EditConflictError` if a
        field was changed both in the submission and in `current`, to different values.
        """
        if not self.initial_digests:
            return self
        texts, selections, conflicts = dict(self.texts), dict(self.selections), []
        for field, current_digest in zip(current.fields, current.compute_digests(), strict=True):
            submitted = (
                [self.get_text(field.key)]
                if isinstance(field, TextInput)
                else self.get_selections(field.key)
            )
            submitted_digest = compute_digest(field.key, submitted)
            if submitted_digest in self.initial_digests:
                if isinstance(field, TextInput):
                    texts[field.key] = field.value
                else:
                    selections[field.key] = field.get_initial_values()
            elif current_digest not in (submitted_digest, *self.initial_digests):
                conflicts.append(f"“{field.label}”")
        if conflicts:
            raise EditConflictError(
                f"{format_list(conflicts)} changed while your form was open, so nothing was saved. "
                "Open the form again to see what it says now."
            )
        return ModalValues(texts, selections, self.initial_digests)

    def get_text(self, key: str) -> str:
        return self.texts.get(key, "").strip()

    def get_selections(self, key: str) -> Sequence[str]:
        return self.selections.get(key, ())

    def get_selection(self, key: str) -> str | None:
        return next(iter(self.get_selections(key)), None)
