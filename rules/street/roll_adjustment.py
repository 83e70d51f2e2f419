"""Repeat a reverted roll with the same faces and corrected parameters."""

from rules.errors import ActionError
from rules.state import StateTransaction
from rules.street import archive, ladder, rolling
from rules.street.bad_guys import BadGuy
from rules.street.hero_creation import ARCHETYPES
from rules.street.heroes import Hero
from rules.street.injuries import InjuryColumn
from rules.street.roll_documents import Roll
from rules.street.roll_parameters import RollParameters
from rules.types import replace


def restore_participants(state: StateTransaction, hero: Hero, foe: BadGuy | None) -> Hero:
    """Recreate `hero` and `foe` if the reverted roll had created them, and return the hero."""
    hero = state.find(Hero, hero.id) or state.put(_rebuild_from_archetype(hero))
    if foe and foe.rung and not state.find(BadGuy, foe.id):
        generated = ladder.generate_bad_guy(state, ladder.RUNGS[foe.rung])
        archive.add_bad_guy(state, replace(generated, id=foe.id, name=foe.name, traits=foe.traits))
    return hero


def merge_corrections(
    hero: Hero,
    original: RollParameters,
    corrected: RollParameters,
    injury_column: InjuryColumn | None,
    *,
    has_gimmick_changes: bool,
) -> RollParameters:
    """Return `original` with the adjustable fields of `corrected`."""
    gimmick_source = corrected if has_gimmick_changes else original
    keeps_one_use = any(
        gimmick.id == original.one_use_id
        and gimmick.is_applicable(corrected.area.rated_area, corrected.target)
        for gimmick in hero.one_use_gimmicks
    )
    return replace(
        original,
        area=corrected.area,
        target=None if original.is_downtime else corrected.target,
        rung_id=corrected.rung_id,
        is_untargeted=corrected.is_untargeted,
        included_gimmick_ids=gimmick_source.included_gimmick_ids,
        excluded_gimmick_ids=gimmick_source.excluded_gimmick_ids,
        modifier=corrected.modifier,
        one_use_id=original.one_use_id if keeps_one_use else None,
        injury_column=injury_column,
        retry_count=0,
    )


def repeat_roll(
    state: StateTransaction, hero: Hero, original: Roll, parameters: RollParameters, channel_id: int
) -> Roll:
    faces = (*original.faces, *original.unused_faces)
    roll = rolling.make_roll(state, hero, parameters, channel_id, reused_faces=faces)
    entry_numbers = (*original.entry_numbers, *roll.entry_numbers)
    return state.put(replace(roll, entry_numbers=entry_numbers, is_called=original.is_called))


def _rebuild_from_archetype(hero: Hero) -> Hero:
    """Rebuild a hero who was created from an archetype by the same action as the roll.

    The archetype is identified by `day_to_day`, which no roll changes.
    """
    for archetype in ARCHETYPES.values():
        if archetype.day_to_day == hero.day_to_day:
            blank = Hero(
                id=hero.id,
                name=hero.name,
                owner=hero.owner,
                is_active=hero.is_active,
                author=hero.author,
            )
            return archetype.apply_to(blank)
    raise ActionError("That roll also brought the hero in, so it can't be redone. Undo it instead.")
