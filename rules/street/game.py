"""The `Game` definition of Street Level."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from rules.document_index import DocumentIndex
from rules.errors import ActionError
from rules.game import FoeArchive, Game
from rules.house_rules import AutoGmMode, HouseRules
from rules.oracle_twists import FoeFilter, TwistTable
from rules.resources import load_toml
from rules.state import StateReader, StateTransaction
from rules.street import archive
from rules.street.auto_gm import documents as auto_gm
from rules.street.auto_gm.validation import validate_story
from rules.street.bad_guys import BadGuy
from rules.street.calendar import Calendar
from rules.street.city import validation as city
from rules.street.city.previews import StreetPreview
from rules.street.heat import TeamHeat, change_scope
from rules.street.hero_creation import HeroDraft, HeroDraftArchive
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS, Ladder
from rules.street.roll_documents import Roll, RollRequest
from rules.street.roll_parameters import RollDraft
from rules.street.scenes import Scene, find_in_channel, list_heroes
from rules.types import replace


def validate_campaign(state: StateReader) -> None:
    """Raise `ActionError` if `state` violates an invariant that spans documents."""
    heroes, foes, scenes = state.list_all(Hero), state.list_all(BadGuy), state.list_all(Scene)
    progress = state.get_singleton(Ladder)
    rung_ids = {
        *progress.unlocked,
        *dict(progress.renamed),
        *(foe.rung for foe in foes if foe.rung),
    }
    if unknown_ids := rung_ids - RUNGS.keys():
        raise ActionError(f"The bad guy list has no rung {min(unknown_ids)}.")
    scene_ids = {hero.scene_state.scene_id for hero in heroes} | {foe.scene for foe in foes}
    if scene_ids - {None, *(scene.id for scene in scenes)}:
        raise ActionError("A hero or a bad guy is in a scene that does not exist.")
    if len({scene.channel for scene in scenes}) < len(scenes):
        raise ActionError("Two scenes are in one channel.")
    slot_counts = Counter(foe.rung for foe in foes if foe.holds_slot)
    if None in slot_counts or max(slot_counts.values(), default=0) > 1:
        raise ActionError("A slot of the bad guy list is held twice, or is on no rung.")
    if state.get_singleton(Calendar).day < 1:
        raise ActionError("The calendar starts on day 1.")
    for hero in heroes:
        for gimmick_ids in ([g.id for g in hero.gimmicks], [g.id for g in hero.one_use_gimmicks]):
            if len(set(gimmick_ids)) < len(gimmick_ids):
                raise ActionError(f"Two of {hero.name}'s gimmicks share an id.")
    city.validate_city(state)
    validate_story(state)


def _apply_house_rules(state: StateTransaction, changes: Mapping[str, Any]) -> None:
    if "heat_scope" in changes:
        change_scope(state, changes["heat_scope"])


def _move_scene(index: DocumentIndex, channel_id: int) -> None:
    """Move the scene that has the most heroes to `channel_id`, unless that channel has one."""
    state = StateReader(index)
    if (scenes := state.list_all(Scene)) and not find_in_channel(state, channel_id):
        scene = max(scenes, key=lambda scene: len(list_heroes(state, scene)))
        index.apply_changes({(Scene, scene.id): replace(scene, channel=channel_id)})


def _is_known_and_at_large(foe: BadGuy) -> bool:
    return foe.is_at_large and bool(foe.met or foe.found or foe.scene or foe.opponent_ids)


STREET = Game(
    key="street",
    title="Street Level",
    character_type=Hero,
    document_types=(
        BadGuy,
        Ladder,
        Scene,
        Calendar,
        TeamHeat,
        Roll,
        RollRequest,
        RollDraft,
        HeroDraft,
        HeroDraftArchive,
        StreetPreview,
        *city.DOCUMENT_TYPES,
        *auto_gm.DOCUMENT_TYPES,
    ),
    command_hint="Here you play with /roll, /patrol and /hero.",
    validate_state=validate_campaign,
    twist_table=load_toml(__package__, "oracle.toml", TwistTable),
    twist_foe_filter=FoeFilter(BadGuy, _is_known_and_at_large),
    house_rule_names=(
        "auto_gm",
        "difficulty",
        "heat_scope",
        "trait_strength",
        "gimmick_cap",
        "labels",
    ),
    initial_documents=(HouseRules(auto_gm=AutoGmMode.ON),),
    setup_note="Gimmicks have no top rating unless you set gimmick_cap in /campaign settings.",
    foe_type=BadGuy,
    foe_archive=FoeArchive(archive.compute_name_key, archive.find_archived_subject),
    on_house_rules_change=_apply_house_rules,
    on_import=_move_scene,
)
