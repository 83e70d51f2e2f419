"""The dice of a city patrol: a major encounter, a major clue, a minor encounter, or nothing."""

from enum import StrEnum

from rules.state import StateTransaction
from rules.street.city import npcs, templates, turf
from rules.street.city.encounter_types import EncounterType, find_encounter_type
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.npcs import TurfHolder
from rules.street.city.patrol_parameters import PatrolParameters
from rules.street.city.turf import TurfAssignment
from rules.types import FrozenStruct, replace

MAX_MAJOR_CHANCE = 9  # A 10 is never a major encounter.
CLUE_THRESHOLD = 10


class IncidentType(StrEnum):
    AMBUSH = "ambush"
    SIGHTING = "sighting"
    """A major encounter with a holder who is not aggressive."""
    CLUE = "clue"
    MINOR = "minor"
    QUIET = "quiet"


class EncounterResult(FrozenStruct):
    """The result of a patrol's dice, without text."""

    incident_type: IncidentType
    quiet_block_count: int = 0
    """The number of blocks before the one with the result."""
    holder: TurfHolder | None = None
    face: int = 0
    label: str = ""
    """The encounter table's entry for `face`."""
    has_twist: bool = False
    """Whether the sub-roll succeeded: a rumble, an NPC hero, a red herring or a scam."""
    roll_log: tuple[str, ...] = ()
    """The last block's rolls. They are secret, because their presence discloses hidden turf."""

    @property
    def encounter_type(self) -> EncounterType | None:
        return find_encounter_type(self.label) if self.label else None


def roll_blocks(
    state: StateTransaction, neighborhood: Neighborhood, parameters: PatrolParameters
) -> EncounterResult:
    """Roll up to `parameters.max_blocks` blocks, and return the first result."""
    active_turf = turf.list_active_turf(state, neighborhood, parameters.time)
    assignments = turf.list_discoverable_turf(state, neighborhood)
    target = parameters.hunt_target
    hunt_target = next((a.holder for a in assignments if target and a.matches_target(target)), None)
    bonus = parameters.has_background + bool(parameters.is_detective)
    for index in range(parameters.max_blocks):
        block = _BlockRoller(state, neighborhood)
        if (
            result := block.roll_major_encounter(active_turf)
            or block.roll_major_clue(hunt_target, bonus)
            or block.roll_minor_encounter()
        ):
            return replace(result, quiet_block_count=index, roll_log=tuple(block.roll_log))
    return EncounterResult(
        IncidentType.QUIET, parameters.max_blocks, roll_log=tuple(block.roll_log)
    )


class _BlockRoller:
    def __init__(self, state: StateTransaction, neighborhood: Neighborhood) -> None:
        self.state, self.neighborhood = state, neighborhood
        self.roll_log: list[str] = []

    def roll_major_encounter(self, active_turf: list[TurfAssignment]) -> EncounterResult | None:
        threshold = min(len(active_turf), MAX_MAJOR_CHANCE)
        if not active_turf or not self._roll_chance("Major encounter", threshold, 10):
            return None
        assignment = active_turf[self._roll_index(len(active_turf))]
        return EncounterResult(
            IncidentType.AMBUSH if assignment.turf.is_aggressive else IncidentType.SIGHTING,
            holder=assignment.holder,
        )

    def roll_major_clue(self, hunt_target: TurfHolder | None, bonus: int) -> EncounterResult | None:
        if hunt_target is None:
            return None
        (face,) = self.state.roll_dice(1, 10)
        self.roll_log.append(f"Major clue, on {CLUE_THRESHOLD - bonus}+: {face}")
        if face + bonus < CLUE_THRESHOLD:
            return None
        return EncounterResult(IncidentType.CLUE, holder=hunt_target)

    def roll_minor_encounter(self) -> EncounterResult | None:
        threshold, sides = templates.get_encounter_chance(self.neighborhood.danger)
        if not self._roll_chance("Minor encounter", threshold, sides):
            return None
        (face,) = self.state.roll_dice(1, templates.TABLE_SIDES)
        result = EncounterResult(
            IncidentType.MINOR, face=face, label=self.neighborhood.encounter_table.get_label(face)
        )
        self.roll_log.append(f"{result.label}: {face}")
        return self._roll_twist(result)

    def _roll_twist(self, result: EncounterResult) -> EncounterResult:
        match result.encounter_type:
            case EncounterType.ASSAULT:
                sides = 6 if turf.has_gangs(self.state, self.neighborhood) else 10
                return replace(result, has_twist=self._roll_chance("Rumble", 1, sides))
            case EncounterType.LAW:
                npc_heroes = npcs.list_npc_heroes(self.state)
                if npc_heroes and self._roll_chance(
                    "Another hero", 1, 6 if len(npc_heroes) > 1 else 10
                ):
                    return replace(
                        result, has_twist=True, holder=npc_heroes[self._roll_index(len(npc_heroes))]
                    )
            case EncounterType.OBSERVATION:
                return replace(result, has_twist=self._roll_chance("Red herring", 1, 6))
            case EncounterType.WEIRD:
                return replace(result, has_twist=self._roll_chance("Scam, if supernatural", 1, 10))
        return result

    def _roll_chance(self, label: str, threshold: int, sides: int) -> bool:
        (face,) = self.state.roll_dice(1, sides)
        self.roll_log.append(f"{label}, {threshold} in {sides}: {face}")
        return face <= threshold

    def _roll_index(self, count: int) -> int:
        return self.state.roll_dice(1, count)[0] - 1 if count > 1 else 0
