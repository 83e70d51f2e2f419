"""Option descriptions and autocomplete callbacks of the /spy commands."""

from collections.abc import Iterable

from discord import Interaction
from discord.app_commands import Choice

from bot.cogs.options import suggest_characters, suggest_matches
from bot.interactions.transformers import AutocompleteContext
from bot.services.spy import opponents, rolls
from rules.spy.attempts import DIFFICULTIES

AGENT_DESCRIPTION = "Another of your agents or, for the GM, anyone's"


async def suggest_difficulties(_interaction: Interaction, _text: str) -> list[Choice[int]]:
    return [Choice(name=str(difficulty), value=difficulty) for difficulty in DIFFICULTIES]


def suggest_trait_lists(context: AutocompleteContext) -> Iterable[str]:
    if context.options.get("npc"):
        return ()
    agent_name = context.options.get("agent") or None
    return rolls.list_trait_completions(context.reader, context.text, agent_name)


def suggest_npcs(context: AutocompleteContext) -> Iterable[str]:
    return suggest_matches(context, opponents.list_npc_names(context.reader))


def suggest_opponents(context: AutocompleteContext) -> Iterable[str]:
    return (*suggest_npcs(context), *suggest_characters(context))
