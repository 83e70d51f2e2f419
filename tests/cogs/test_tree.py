"""The command tree, the generated command reference, and /help."""

import re
from pathlib import Path

from bot.views.help import load_topics
from scripts import command_reference

ROOT = Path(__file__).parents[2]


def count_characters(node):
    """Return the character count that Discord limits to 8,000 per command."""
    own_count = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own_count + sum(
        map(count_characters, (*node.get("options", ()), *node.get("choices", ())))
    )


def list_descriptions(node):
    yield node["description"]
    for option in node.get("options", ()):
        yield from list_descriptions(option)


async def test_every_command_is_within_discords_limits_and_untruncated(guild):
    for command in guild.bot.tree.get_commands():
        payload = command.to_dict(guild.bot.tree)
        assert count_characters(payload) <= 8_000, command.name
        assert not [
            text for text in list_descriptions(payload) if text.endswith("…") or len(text) > 100
        ]


def test_the_reference_is_current():
    assert (
        command_reference.OUTPUT_PATH.read_text(encoding="utf-8")
        == command_reference.format_reference()
    )


async def test_the_docs_and_help_name_only_real_commands(guild):
    tree = guild.bot.tree
    command_names = {command.qualified_name for command in tree.walk_commands()}
    groups = {name.split()[0] for name in command_names if " " in name}
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("bot/help/*.md")]
    for page in pages:
        for root_name, subcommand in re.findall(
            r"`/([a-z]+)(?: ([a-z]+))?[` ]", page.read_text(encoding="utf-8")
        ):
            qualified_name = (
                f"{root_name} {subcommand}" if subcommand and root_name in groups else root_name
            )
            if (page.name, qualified_name) == ("CONTRIBUTING.md", "coin"):
                continue  # the tutorial's example command
            assert qualified_name in command_names or qualified_name == "data", (
                f"/{qualified_name} in {page.name}"
            )


async def test_every_help_topic_is_selectable_and_untruncated(guild):
    card = await guild.ann.slash("help")
    assert "Start here" in card.text
    for topic in load_topics().values():
        card = await guild.ann.select(card, topic.title)
        assert card.ephemeral
        assert topic.text.splitlines()[-1] in card.markdown


async def test_help_opens_on_the_channels_game_and_suggests_near_misses(guild):
    await guild.gm.slash("campaign new", name="Cold War", game="Simple Spy System")
    assert "luck" in (await guild.ann.slash("help")).text
    assert "Did you mean" in (await guild.ann.slash("help", topic="heros")).text


async def test_a_command_from_the_wrong_game_says_what_to_use_here(guild):
    await guild.gm.slash("campaign new", name="Cold War", game="Simple Spy System")
    error_card = await guild.ann.slash("roll violence")
    assert error_card.ephemeral
    assert "/spy roll" in error_card.text
    assert await guild.ann.autocomplete("roll figure", "target") == []
