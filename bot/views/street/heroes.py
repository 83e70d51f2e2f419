"""The first-hero prompt and the hero editor."""

from bot.services.context import ReadContext
from bot.views.characters import render_character_offer
from bot.views.components import build_selects
from bot.views.markdown import escape_markdown
from bot.views.message import Button, ButtonStyle, Card, SelectOption
from rules.street.hero_creation import ARCHETYPES
from rules.street.heroes import Hero
from rules.types import replace


def render_first_hero_prompt(
    context: ReadContext,
    next_action: str = "sheet",
    target: str | None = None,
    *,
    must_repeat_command: bool = False,
) -> Card:
    """Offer the archetypes to a user who has no hero.

    `next_action` runs on `target` after the choice: an `Area` to roll, 'patrol', 'join' or 'sheet'.
    Set `must_repeat_command` for a roll that had options, because a `custom_id` cannot hold them.
    """
    instruction = "then give that roll again" if must_repeat_command else "and carry straight on"
    card = render_character_offer(
        "Every story needs a mask",
        f"Take a ready-made hero, {instruction}.",
        {key: archetype.description for key, archetype in ARCHETYPES.items()},
        ("hero.take", next_action, target),
        "hero.create",
    )
    if context.is_gm and context.campaign.has_gm:
        return replace(card, footer="As the GM, act for a player with the hero option")
    return replace(card, footer="/hero edit renames a hero at any time")


def render_hero_editor(hero: Hero) -> Card:
    buttons = [Button("Name and story", ("hero.story", hero.id), ButtonStyle.PRIMARY)]
    if hero.is_build_locked:
        text = "Ratings grow with /xp spend, and the GM can set anything with /gm."
    else:
        text = "Until the first roll, Rebuild can change everything."
        buttons.append(Button("Rebuild", ("hero.rebuild", hero.id)))
    options = [SelectOption(gimmick.name, gimmick.id, str(gimmick)) for gimmick in hero.gimmicks]
    selects = build_selects("Rename, equip or put away a gimmick", ("hero.gear", hero.id), options)
    return Card(f"Edit {escape_markdown(hero.name)}", [text], [buttons, *selects], ephemeral=True)
