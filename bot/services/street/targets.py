"""Resolve and suggest target names: bad guys, rungs of the ladder and plain labels."""

from collections.abc import Iterable, Iterator

from bot.services.context import ReadContext
from rules.characters import find_active_character
from rules.errors import ActionError
from rules.formatting import format_list
from rules.names import build_unknown_name_error, clean_name, fold_name, resolve_name, search_names
from rules.state import StateReader
from rules.street import heat, ladder, scenes
from rules.street.areas import INVESTIGATION_AREAS, Area
from rules.street.bad_guys import BadGuy
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS, Rung, format_rung_name, get_rung_label
from rules.street.modifiers import Target
from rules.street.roll_parameters import RollParameters
from rules.types import replace

NO_TARGET_NAMES = ("nobody", "none", "no one")
QUOTES = '"\u201c\u201d'
MAX_SUGGESTED_FOES = 25


def apply_target(
    state: StateReader, hero: Hero, parameters: RollParameters, text: str
) -> RollParameters:
    """Set the target that `text` names. A near miss raises, and quoted `text` is a label."""
    text = text.strip()
    folded_text = fold_name(text)
    if foe := state.find_by_name(BadGuy, text):
        return replace(parameters, target=foe.target)
    if folded_text in NO_TARGET_NAMES:
        return replace(parameters, is_untargeted=True)
    if text[:1] in QUOTES:
        return replace(parameters, target=Target(name=clean_name(text.strip(QUOTES))))
    if label := _find_known_label(hero, folded_text):
        return replace(parameters, target=Target(name=label))
    foes = scenes.list_foes(state, hero.scene_state.scene_id)
    trade_matches = [foe for foe in foes if fold_name(ladder.get_trade(state, foe)) == folded_text]
    if len(trade_matches) == 1:
        return replace(parameters, target=trade_matches[0].target)
    if rungs := find_rungs_by_name(state, text):
        rung = _select_lead(state, hero, parameters.area, text, rungs)
        return replace(parameters, rung_id=rung.id)
    if near_misses := state.list_near_misses(BadGuy, text):
        error = build_unknown_name_error(text, BadGuy.NOUN, near_misses, "")
        raise ActionError(f"{error} For someone else, put the name in quotes.")
    return replace(parameters, target=Target(name=clean_name(text)))


def parse_target(state: StateReader, hero: Hero, text: str) -> Target | None:
    """Resolve `text` outside an investigation, where a rung is not a valid target."""
    return apply_target(state, hero, RollParameters(area=Area.NORMAL), text).target


def find_rungs_by_name(state: StateReader, text: str) -> list[Rung]:
    """Return the rung whose name or alias is `text`, or else every rung with that label."""
    folded_text = fold_name(text)
    labels = [(rung, fold_name(get_rung_label(state, rung))) for rung in RUNGS.values()]
    name_matches = [
        rung
        for rung, label in labels
        if label in folded_text
        and folded_text
        in (
            fold_name(format_rung_name(state, rung)),
            fold_name(ladder.format_rung_alias(state, rung)),
        )
    ]
    return name_matches or [rung for rung, label in labels if label == folded_text]


def get_rung(state: StateReader, text: str) -> Rung:
    rungs = find_rungs_by_name(state, text)
    if len(rungs) == 1:
        return rungs[0]
    if rungs:
        raise ActionError(f"Which one? Pick {_format_alternatives(state, rungs)}.")
    rungs_by_name = {format_rung_name(state, rung): rung for rung in RUNGS.values()}
    return resolve_name(text, rungs_by_name, "rung")


def list_rung_names(context: ReadContext) -> list[str]:
    return [format_rung_name(context.state, rung) for rung in reversed(RUNGS.values())]


def search_foe_names(context: ReadContext, text: str) -> Iterable[str]:
    """Return the bad guy names that match `text`, with those in the channel's scene first."""
    scene_foes = {foe.folded_name: foe for foe in _list_channel_foes(context)}
    all_foes = context.state.get_name_index(BadGuy)
    matches = (*search_names(text, scene_foes), *search_names(text, all_foes))
    return dict.fromkeys(foe.name for foe in matches)


def search_target_names(
    context: ReadContext, hero: Hero | None, area: Area | None, text: str
) -> Iterable[str]:
    """Return the target names that match `text`, most likely first."""
    query = fold_name(text)
    likely_names = (n for n in _list_likely_targets(context, hero, area) if query in fold_name(n))
    foes = search_names(text, context.state.get_name_index(BadGuy)) if query else ()
    return dict.fromkeys((*likely_names, *(foe.name for foe in foes if foe.is_at_large)))


def _list_channel_foes(context: ReadContext) -> Iterable[BadGuy]:
    scene = scenes.find_in_channel(context.state, context.caller.channel_id)
    return scenes.list_foes(context.state, scene.id if scene else None)


def _list_likely_targets(
    context: ReadContext, hero: Hero | None, area: Area | None
) -> Iterator[str]:
    state, is_investigation = context.state, area in INVESTIGATION_AREAS
    yield from (foe.name for foe in _list_channel_foes(context))
    foes = ladder.list_at_large(state, MAX_SUGGESTED_FOES)
    yield from (foe.name for foe in foes if foe.found or is_investigation or area is None)
    hero = hero or find_active_character(state, Hero, context.caller.user_id)
    yield from hero.recent_target_labels if hero else ()
    if is_investigation:
        leads = ladder.list_leads(state, _get_team_heat(state, hero) if hero else 1)
        yield from (format_rung_name(state, rung) for rung in leads)


def _get_team_heat(state: StateReader, hero: Hero) -> int:
    scene = state.find(scenes.Scene, hero.scene_state.scene_id)
    return heat.get_max_heat(state, scenes.list_heroes(state, scene) if scene else [hero])


def _find_known_label(hero: Hero, folded_text: str) -> str | None:
    modifier_labels = (
        m.target.name for m in hero.modifiers if m.target and not m.target.bad_guy_id
    )
    labels = (*hero.recent_target_labels, *modifier_labels)
    return next((label for label in labels if fold_name(label) == folded_text), None)


def _select_lead(state: StateReader, hero: Hero, area: Area, text: str, rungs: list[Rung]) -> Rung:
    if area not in INVESTIGATION_AREAS:
        raise ActionError(
            f"Which {get_rung_label(state, rungs[0])}? Name a bad guy, or find one with /patrol or "
            "/roll figure. For a bystander, put the name in quotes."
        )
    leads = ladder.list_leads(state, _get_team_heat(state, hero))
    matching_leads = [rung for rung in rungs if rung in leads]
    if len(matching_leads) > 1:
        alternatives = _format_alternatives(state, matching_leads)
        raise ActionError(f"There is more than one {text}. Pick {alternatives}.")
    uncleared = [r for r in rungs if not (foe := ladder.find_occupant(state, r)) or foe.is_at_large]
    return (matching_leads or uncleared or rungs)[0]


def _format_alternatives(state: StateReader, rungs: Iterable[Rung]) -> str:
    return format_list((format_rung_name(state, rung) for rung in rungs), "or")
