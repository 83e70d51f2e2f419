"""Convert a roll command's options to `RollParameters`."""

from bot.services.street import targets
from rules.dice import parse_faces
from rules.errors import ActionError
from rules.names import clean_name, fold_name, resolve_name, split_list
from rules.state import StateReader
from rules.street.areas import Area
from rules.street.heroes import Hero
from rules.street.modifiers import Target
from rules.street.roll_parameters import RollParameters
from rules.types import FrozenStruct, replace


class RollOptions(FrozenStruct):
    """A roll command's options, before name resolution."""

    target: str | None = None
    modifier: int = 0
    dice: str | None = None
    gimmicks: str | None = None
    one_use: str | None = None
    obsession: str | None = None
    extra_dice: int = 0
    involving: str | None = None
    improvised: bool = False
    follows: bool = True
    alarm: bool | None = None


def parse_roll_options(
    state: StateReader, hero: Hero, area: Area, options: RollOptions
) -> RollParameters:
    parameters = _build_base_parameters(area, options)
    if options.target is not None:
        parameters = targets.apply_target(state, hero, parameters, options.target)
    if options.involving is not None:
        parameters = replace(
            parameters, involving=targets.parse_target(state, hero, options.involving)
        )
    if options.gimmicks is not None:
        included_ids = _parse_gimmick_ids(hero, area, options.gimmicks)
        excluded_ids = tuple(
            gimmick.id for gimmick in hero.gimmicks if gimmick.id not in included_ids
        )
        parameters = replace(
            parameters, included_gimmick_ids=included_ids, excluded_gimmick_ids=excluded_ids
        )
    if options.one_use is not None:
        gimmicks_by_name = {gimmick.name: gimmick for gimmick in hero.one_use_gimmicks}
        gimmick = resolve_name(options.one_use, gimmicks_by_name, "one-use gimmick")
        parameters = replace(parameters, one_use_id=gimmick.id)
    if options.obsession is not None:
        name, helps = resolve_name(options.obsession, get_obsession_uses(hero), "obsession")
        parameters = replace(parameters, obsession=name, obsession_helps=helps)
    return parameters


def parse_quick_options(area: Area, options: RollOptions) -> RollParameters:
    """Convert the options of a roll by rating, which has no hero."""
    if options.gimmicks or options.one_use or options.obsession:
        raise ActionError("A roll by rating uses no sheet. Give modifier or extra_dice instead.")
    parameters = _build_base_parameters(area, options)
    target = None if options.target is None else Target(name=clean_name(options.target))
    return replace(parameters, target=target)


def get_obsession_uses(hero: Hero) -> dict[str, tuple[str, bool]]:
    """Map each value of the `obsession` option to the obsession's name and whether it helps."""
    return {
        f"{obsession.name} {suffix}": (obsession.name, helps)
        for obsession in hero.obsessions
        for suffix, helps in (("helps", True), ("hinders", False))
    }


def _parse_gimmick_ids(hero: Hero, area: Area, text: str) -> tuple[str, ...]:
    """Resolve the comma-separated names in `text`. Raise if a gimmick does not apply to `area`."""
    gimmicks_by_name = {gimmick.name: gimmick for gimmick in hero.gimmicks}
    is_single_name = fold_name(text) in map(fold_name, gimmicks_by_name)  # It may contain a comma.
    if not is_single_name and fold_name(text) in ("", "none"):
        return ()
    gimmick_names = [text] if is_single_name else split_list(text)
    gimmicks = [resolve_name(name, gimmicks_by_name, "gimmick") for name in gimmick_names]
    for gimmick in gimmicks:
        if area.rated_area not in gimmick.scope or not gimmick.is_available:
            raise ActionError(f"That gimmick can't help with {area.get_label()} now: {gimmick}.")
    return tuple(dict.fromkeys(gimmick.id for gimmick in gimmicks))


def _build_base_parameters(area: Area, options: RollOptions) -> RollParameters:
    return RollParameters(
        area=area,
        modifier=options.modifier,
        extra_dice=options.extra_dice,
        faces=() if options.dice is None else parse_faces(options.dice),
        has_improvised_weapon=options.improvised,
        follows_sneak=options.follows,
        alarm_override=options.alarm,
    )
