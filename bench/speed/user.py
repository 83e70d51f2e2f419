"""A simulated user, and functions that classify the bot's components and responses."""

from dataclasses import dataclass
from typing import Any

from bench.fake_discord import BotResponse, FakeDiscord, Json

ERROR_TITLES = ("### Hold it", "### Something went wrong")

type Step = tuple[str, dict[str, Any]]
"""A command and its options."""


@dataclass(frozen=True, slots=True)
class BenchmarkUser:
    fake_discord: FakeDiscord
    guild_index: int
    user_index: int = 0
    option_index: int = -1

    async def slash(self, command: str, /, **options: Any) -> BotResponse:
        response = await self.fake_discord.slash(
            self.guild_index, self.user_index, command, **options
        )
        return await _skip_interim_responses(response)

    async def run_command_checked(self, command: str, /, **options: Any) -> BotResponse:
        """Run `command` and raise if it fails. Undeclared options are submitted to its modal."""
        option_names = {
            option["name"] for option in self.fake_discord.rest.command_options[command]
        }
        modal_values = {key: options.pop(key) for key in options.keys() - option_names}
        response = await self.slash(command, **options)
        response = await self.submit(response, **modal_values) if modal_values else response
        if is_error_response(response):
            raise RuntimeError(f"/{command} {options} failed: {response.text}")
        return response

    async def use_component(
        self, card: BotResponse, component: Json, value: str | None = None
    ) -> BotResponse:
        """Click a button, or choose `value` in a select. The default is at `option_index`."""
        if "options" not in component:
            return await self.fake_discord.click(self.guild_index, self.user_index, card, component)
        selected_value = value or component["options"][self.option_index]["value"]
        response = await self.fake_discord.select(
            self.guild_index, self.user_index, card, component, selected_value
        )
        return await _skip_interim_responses(response)

    async def submit(self, modal: BotResponse, /, **modal_values: str | list[str]) -> BotResponse:
        response = await self.fake_discord.submit(
            self.guild_index, self.user_index, modal, **modal_values
        )
        return await _skip_interim_responses(response)


async def _skip_interim_responses(response: BotResponse) -> BotResponse:
    """Return the first card or modal, skipping a select's reset and a deferral's placeholder.

    The bot sends `attachments` with every card, and omits it from those two responses.
    """
    while not response.is_modal and "attachments" not in response.data:
        response = await response.wait_for_follow_up()
    return response


def get_route(component: Json) -> str:
    return str(component["custom_id"].split(":")[1])


def is_error_response(response: BotResponse) -> bool:
    """Check only the title, to use little of the CPU that the benchmark shares with the bot."""
    card = response.data.get("components", [{}])[0].get("components", [{}])
    return bool(card[0].get("content", "").startswith(ERROR_TITLES))
