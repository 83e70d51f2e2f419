"""Cards for GM overrides of a hero."""

from bot.views.components import build_selects
from bot.views.markdown import escape_markdown
from bot.views.message import Card, SelectOption
from rules.street.heroes import Hero


def render_modifier_list(hero: Hero) -> Card:
    """Render the modifiers of `hero`, with a select that deletes one."""
    options = [SelectOption(str(modifier), modifier.checksum) for modifier in hero.modifiers]
    return Card(
        f"Waiting on {escape_markdown(hero.name)}'s rolls",
        [f"• {escape_markdown(option.label)}" for option in options[:15]] or ["Nothing."],
        build_selects("Delete one", ("gm.modifier", hero.id), options),
        footer="Give /gm modifier an amount to add one",
        ephemeral=True,
    )
