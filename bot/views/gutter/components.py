"""Components and text formatting that Gutterpunk's cards share."""

from collections.abc import Iterable
from itertools import islice

from bot.services.context import ReadContext
from bot.views.components import (
    get_gm_mention,
    get_player_mention,
    highlight_first_button,
    omit_if_caller,
)
from bot.views.markdown import escape_markdown, format_bold, format_track, join_with_dots
from bot.views.message import Button, ButtonStyle, Card, Mention
from rules.formatting import format_signed
from rules.gutter.build import (
    ADVANTAGE_NAMES,
    COMBAT_STATS,
    Ability,
    Advantage,
    Build,
    get_injury_label,
)
from rules.gutter.condition import get_condition
from rules.gutter.custom_traits import CustomTrait
from rules.gutter.fighters import Fighter, Punk, get_hits_to_kill, is_down
from rules.house_rules import HouseRules
from rules.state import StateReader
from rules.types import replace

_ADVANTAGE_DESCRIPTIONS = {
    Advantage.MAGE: "Cast and read spells.",
    Advantage.DIVINE: "Petition a god for miracles.",
    Advantage.TOUGH: "Four hits to kill, and the first only grazes.",
    Advantage.KNOWN_DEMON: "One demon whose looks and powers you know.",
    Advantage.UNKNOWN_DEMONS: "Names, and no idea whose.",
    Advantage.FORBIDDEN_KNOWLEDGE: "Something dangerous to know.",
}
ADVANTAGES = {
    advantage: (name, _ADVANTAGE_DESCRIPTIONS[advantage])
    for advantage, name in ADVANTAGE_NAMES.items()
}
MAX_ACTOR_BUTTONS = 10
ADD_THUG_LABEL = "Bring on a thug"
INJURY_DESCRIPTION = "The first hit there feels like two."


def get_referee_mention(context: ReadContext, fighter: Fighter | None) -> Mention | None:
    """Return the GM's mention or, with no GM, that of the owner of `fighter`."""
    return get_gm_mention(context) or (
        get_player_mention(fighter) if isinstance(fighter, Punk) else None
    )


def append_prompt(
    context: ReadContext, card: Card, addressee: Mention | None, question: str
) -> Card:
    """Append `question` to `card`, and mention `addressee` unless they are the caller."""
    mention = omit_if_caller(context, addressee)
    return replace(
        card,
        lines=[*card.lines, f"{format_bold(question)} {mention or ''}".strip()],
        mention=mention,
    )


def render_actor_prompt(actor_buttons: Iterable[Button] = ()) -> Card:
    """Ask a GM with no punk who acts. Each of `actor_buttons` completes the action for one."""
    buttons = list(islice(actor_buttons, MAX_ACTOR_BUTTONS))
    instruction = "Pick someone, or name them" if buttons else "Name someone"
    return Card(
        "Who acts?",
        [f"You have no punk of your own. {instruction} in the command's character option."],
        [highlight_first_button(buttons), [Button("A punk of my own", ("gutter.newcomer",))]],
        ephemeral=True,
    )


def build_new_punk_buttons(fighter: Fighter) -> list[Button]:
    """Offer a replacement for a dead punk, unless their player has switched to another."""
    if not (isinstance(fighter, Punk) and fighter.is_dead and fighter.is_active):
        return []
    return [Button("A new punk", ("gutter.newcomer",), ButtonStyle.PRIMARY)]


def build_eat_buttons(punk: Punk) -> list[Button]:
    if not punk.food or punk.is_retired or punk.is_unconscious or is_down(punk):
        return []
    return [Button(f"Eat: 1 of {punk.food:,} food", ("gutter.eat", punk.id))]


def format_health(fighter: Fighter) -> str:
    hits = format_track(len(fighter.hits), get_hits_to_kill(fighter))
    return join_with_dots(f"{hits} {format_bold(get_condition(fighter))}", ", ".join(fighter.hits))


def format_stat_lines(source: Build | Fighter, stats: tuple[str, ...]) -> list[str]:
    """Format four `stats` as two lines, to fit a phone's width."""
    entries = [f"{stat.title()} **{format_signed(source.get_bonus(stat))}**" for stat in stats]
    return [join_with_dots(*entries[:2]), join_with_dots(*entries[2:])]


def format_bonus_lines(build: Build) -> list[str]:
    return [*format_stat_lines(build, tuple(Ability)), *format_stat_lines(build, COMBAT_STATS)]


def format_trait_lines(
    state: StateReader, build: Build, demon_count: int | None = None
) -> list[str]:
    injury_label = get_injury_label(state.get_singleton(HouseRules).labels)
    advantages = [
        _format_advantage(build, advantage, demon_count) for advantage in build.advantages
    ]
    injuries = [f"{injury_label} ({location})" for location in build.old_injuries]
    return [
        format_labeled_list("Skills", [str(skill) for skill in build.skills]),
        format_labeled_list(
            "Advantages",
            [*advantages, *_list_custom_trait_names(state, build.custom_advantage_ids)],
        ),
        format_labeled_list(
            "Disadvantages",
            [*injuries, *_list_custom_trait_names(state, build.custom_disadvantage_ids)],
        ),
    ]


def format_labeled_list(label: str, items: list[str]) -> str:
    return f"**{label}:** {escape_markdown(', '.join(items))}" if items else ""


def _format_advantage(build: Build, advantage: Advantage, demon_count: int | None) -> str:
    name = ADVANTAGE_NAMES[advantage]
    if advantage is Advantage.UNKNOWN_DEMONS and demon_count:
        return f"Demon Names: {demon_count} unknown"
    detail = {
        Advantage.DIVINE: build.god,
        Advantage.KNOWN_DEMON: build.demon,
        Advantage.FORBIDDEN_KNOWLEDGE: build.knowledge,
    }.get(advantage)
    return f"{name} ({detail})" if detail else name


def _list_custom_trait_names(state: StateReader, ids: tuple[str, ...]) -> list[str]:
    return [trait.name for id_ in ids if (trait := state.find(CustomTrait, id_))]
