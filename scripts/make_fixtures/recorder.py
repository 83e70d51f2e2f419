"""Collect the interactions that a scenario records for later releases to replay."""

from dataclasses import dataclass, field
from typing import Any

import discord

from bot.demo.simulated_user import CapturedResponse, SimulatedUser
from scripts.make_fixtures.replay import FixtureGuild, Json, get_route, list_controls


@dataclass
class Choice:
    """An open choice or a draft, the controls of its card, and some ways to answer it."""

    kind: str
    controls: list[Json]
    answers: list[tuple[Json, Json]]
    """A component interaction, and the values for the modal that it opens, if it opens one."""


@dataclass
class Recorder:
    guild: FixtureGuild
    choices: list[Choice] = field(default_factory=list)
    modal_openers: list[Json] = field(default_factory=list)
    undo_buttons: dict[str, Json] = field(default_factory=dict)

    def get_users(self, channel_name: str, *user_names: str) -> list[SimulatedUser]:
        return [self.guild.get_user(name, channel_name) for name in user_names]

    def add_choice(
        self,
        kind: str,
        user: SimulatedUser,
        response: CapturedResponse,
        *labels: str,
        **modal_values: Any,
    ) -> None:
        """Record that `user` can answer the `kind` document with each of the `labels`."""
        controls = [
            {
                "custom_id": control["custom_id"],
                "label": control.get("label") or control["placeholder"],
                "values": [option["value"] for option in control.get("options", ())],
            }
            for control in list_controls(response)
        ]
        answers = [(build_interaction(user, response, label), modal_values) for label in labels]
        self.choices.append(Choice(kind, controls, answers))

    def add_modals(self, user: SimulatedUser, response: CapturedResponse, *labels: str) -> None:
        """Record that each of the `labels` opens a modal."""
        self.modal_openers += [build_interaction(user, response, label) for label in labels]

    async def add_command_modal(self, user: SimulatedUser, command: str, **options: Any) -> None:
        await user.slash(command, **options)
        self.modal_openers.append(get_last_interaction(self.guild, user))

    def add_undo_button(self, user: SimulatedUser, response: CapturedResponse) -> None:
        self.undo_buttons[user.channel.name] = build_interaction(user, response, "undo")


def build_interaction(
    user: SimulatedUser, response: CapturedResponse, label: str, option_index: int = 0
) -> Json:
    """Describe a use of the first control whose route is `label` or whose label starts with it.

    In a select, the option at `option_index` is chosen.
    """
    for control in list_controls(response):
        if get_route(control["custom_id"]) == label or control.get("label", "").startswith(label):
            data = {"custom_id": control["custom_id"], "component_type": control["type"]}
            if "options" in control:
                data["values"] = [control["options"][option_index]["value"]]
            return {
                "user": user.actor.name,
                "channel": user.channel.name,
                "type": discord.InteractionType.component.value,
                "message_flags": response.message.flags.value,
                "data": data,
            }
    raise LookupError(f"no control has the route or label {label!r} on {response!r}")


def get_last_interaction(guild: FixtureGuild, user: SimulatedUser) -> Json:
    """Describe the latest interaction that SimCord delivered, which `user` sent."""
    transcript = reversed(guild.env.backend.transcript)
    payload = next(entry[2] for entry in transcript if entry[1] == "INTERACTION_CREATE")
    return {
        "user": user.actor.name,
        "channel": user.channel.name,
        "type": int(payload["type"]),
        "message_flags": payload["message"]["flags"] if "message" in payload else None,
        "data": payload["data"],
    }
