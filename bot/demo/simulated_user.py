"""Simulated users, and the responses that they receive."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import simcord

type Json = dict[str, Any]

_MARKUP_PATTERN = re.compile(r"\\(.)|` (\d+) `|\*\*|~~|`")


class CapturedResponse:
    """A snapshot of the bot's response to one interaction."""

    def __init__(self, result: simcord.InteractionResult) -> None:
        self.result = result
        displayed = [m for m in (result.response, *result.followups) if m and m.components]
        self.message = displayed[-1] if displayed else None
        self.ephemeral = bool(self.message and self.message.ephemeral)
        self.modal: Json | None = result.modal
        self.components = list(_walk_components(self.message.components)) if self.message else []

    def __repr__(self) -> str:
        return f"<{'private' if self.ephemeral else 'public'}: {self.text!r} {self.buttons}>"

    @property
    def markdown(self) -> str:
        return "\n".join(
            component["content"] for component in self.components if "content" in component
        )

    @property
    def text(self) -> str:
        """The rendered text, without emphasis markers or escapes."""
        return _MARKUP_PATTERN.sub(lambda mark: mark[1] or mark[2] or "", self.markdown)

    @property
    def buttons(self) -> list[str]:
        """The labels of the enabled buttons."""
        return [component["label"] for component in self._list_enabled_buttons()]

    @property
    def option_labels(self) -> list[str]:
        return [
            item["label"] for component in self.components for item in component.get("options", ())
        ]

    def get_button_id(self, label: str) -> str:
        """Return the custom_id of the button whose label equals, or else starts with, `label`."""
        matches = [
            component
            for component in self._list_enabled_buttons()
            if component["label"].startswith(label)
        ]
        if not matches:
            raise LookupError(f"no button {label!r} on {self!r}")
        return str(min(matches, key=lambda component: component["label"] != label)["custom_id"])

    def _list_enabled_buttons(self) -> list[Json]:
        return [
            component
            for component in self.components
            if component["type"] == 2 and not component.get("disabled")
        ]


@dataclass(frozen=True)
class SimulatedUser:
    actor: simcord.MemberActor
    channel: simcord.ChannelHandle

    @property
    def id(self) -> int:
        return self.actor.id

    def in_channel(self, channel: simcord.ChannelHandle) -> SimulatedUser:
        return SimulatedUser(self.actor, channel)

    async def slash(self, command: str, /, **options: Any) -> CapturedResponse:
        arguments = {k: v.actor if isinstance(v, SimulatedUser) else v for k, v in options.items()}
        return CapturedResponse(await self.actor.slash(self.channel, command, **arguments))

    async def click(self, response: CapturedResponse, label: str) -> CapturedResponse:
        return CapturedResponse(
            await self.actor.click(_get_message(response), custom_id=response.get_button_id(label))
        )

    async def select(self, response: CapturedResponse, label: str) -> CapturedResponse:
        """Select the first option whose label starts with `label`."""
        for select in response.components:
            for item in select.get("options", ()):
                if item["label"].startswith(label):
                    selection = self.actor.select(
                        _get_message(response), [item["value"]], custom_id=select["custom_id"]
                    )
                    return CapturedResponse(await selection)
        raise LookupError(f"no select option {label!r} among {response.option_labels}")

    async def submit(
        self, response: CapturedResponse, /, **field_values: str | list[str]
    ) -> CapturedResponse:
        """Submit the modal of `response`. Fields not in `field_values` keep their defaults."""
        if response.modal is None:
            raise LookupError(f"no modal on {response!r}")
        displayed: Json = {}
        for field in (label["component"] for label in response.modal["components"]):
            selected = [item["value"] for item in field.get("options", ()) if item.get("default")]
            if value := field.get("value") or selected:
                displayed[field["custom_id"]] = value
        return CapturedResponse(
            await self.actor.submit_modal(response.result, displayed | field_values)
        )

    async def autocomplete(
        self, command: str, option: str, text: str = "", /, **other_options: Any
    ) -> list[str]:
        matches = await self.actor.autocomplete(
            self.channel, command, option, text, **other_options
        )
        return [choice["name"] for choice in matches]


def _get_message(response: CapturedResponse) -> simcord.ResponseMessage:
    if response.message is None:
        raise LookupError("the response has no message")
    return response.message


def _walk_components(components: list[Json]) -> Iterator[Json]:
    for component in components:
        yield component
        yield from _walk_components(component.get("components", []))
