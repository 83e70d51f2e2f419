"""Cards for spending XP."""

from collections.abc import Sequence

from bot.services.context import ReadContext
from bot.views.components import build_selects, render_report
from bot.views.markdown import escape_markdown
from bot.views.message import AccentColor, Button, Card, Row, Select, SelectOption
from bot.views.street import modals
from bot.views.street.next_steps import build_downtime_buttons
from bot.views.street.story_steps import add_next_step
from rules.formatting import capitalize_first, format_list
from rules.street import advancement
from rules.street.advancement import COSTS, Purchase
from rules.street.areas import Level, RatedArea
from rules.street.gimmicks import Gimmick
from rules.street.heroes import Hero

_PURCHASE_LABELS = {
    Purchase.RATING: "Raise a gimmick",
    Purchase.SCOPE: "Widen a gimmick",
    Purchase.GIMMICK: "Buy a new gimmick",
    Purchase.LEVEL: "Raise an area",
}


def render_purchase_menu(context: ReadContext, hero: Hero) -> Card:
    lines: list[str] = []
    rows: list[Row] = []
    for purchase, cost in COSTS.items():
        label = f"{_PURCHASE_LABELS[purchase]}: {cost} XP"
        if hero.xp < cost:
            lines.append(f"• {label} ({cost - hero.xp} more to go)")
        elif advancement.is_available(context.state, hero, purchase):
            rows += _build_purchase_rows(context, hero, purchase, label)
        else:
            lines.append(f"• {label} (nothing left to buy)")
    return Card(
        f"{escape_markdown(hero.name)} has {hero.xp} XP",
        lines,
        rows,
        footer="2 XP also buys +1 when a roll falls one short",
        ephemeral=True,
    )


def render_area_prompt(hero: Hero, gimmick: Gimmick) -> Card:
    options = modals.build_area_options(areas=advancement.list_addable_areas(gimmick))
    cost = COSTS[Purchase.SCOPE]
    return Card(
        f"Widen {escape_markdown(gimmick.name)}",
        [f"It covers {format_list(gimmick.scope)}. One more area costs {cost} XP."],
        [Select("Which area", ("xp.widen", hero.id, hero.xp, gimmick.id), options)],
        ephemeral=True,
    ).as_edit()


def render_purchase(context: ReadContext, hero: Hero) -> Card:
    card = render_report(context, *build_downtime_buttons(hero), color=AccentColor.GOOD)
    return add_next_step(context, card, hero)


def _build_purchase_rows(
    context: ReadContext, hero: Hero, purchase: Purchase, label: str
) -> Sequence[Row]:
    match purchase:
        case Purchase.RATING:
            options = [
                SelectOption(
                    f"{gimmick.name} +{gimmick.rating} → +{gimmick.rating + 1}", gimmick.id
                )
                for gimmick in hero.gimmicks
                if gimmick.rating < advancement.get_rating_cap(context.state)
            ]
            return build_selects(label, ("xp.rating", hero.id, hero.xp), options)
        case Purchase.SCOPE:
            options = [
                SelectOption(gimmick.name, gimmick.id, ", ".join(gimmick.scope))
                for gimmick in hero.gimmicks
                if advancement.list_addable_areas(gimmick)
            ]
            return build_selects(label, ("xp.scope", hero.id, hero.xp), options)
        case Purchase.GIMMICK:
            return [[Button(label, ("xp.gimmick", hero.id, hero.xp))]]
        case Purchase.LEVEL:
            options = [
                SelectOption(_format_level_increase(area, level), area)
                for area in RatedArea
                if (level := hero.ratings[area]) is not Level.GREAT
            ]
            return [Select(label, ("xp.level", hero.id, hero.xp), options)]


def _format_level_increase(area: RatedArea, level: Level) -> str:
    change = f"{level.get_label()} → {Level(level + 1).get_label()}"
    return f"{capitalize_first(area.get_label())}: {change}"
