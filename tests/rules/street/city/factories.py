"""Factories for city state, and exhaustive enumeration of dice rolls."""

from collections import Counter
from fractions import Fraction
from random import Random

from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.state import StateTransaction
from rules.street.city import neighborhoods, turf
from rules.street.city.neighborhoods import Turf
from rules.street.city.npcs import CityNpc, NpcRole


def create_state(seed=0):
    return StateTransaction(DocumentIndex(), Dice(Random(seed)))


def create_neighborhood(state, key="slum", villain_count=0, **turf_fields):
    neighborhood = state.put(neighborhoods.build_from_template(key, "here", "Here"))
    for number in range(villain_count):
        npc = state.put(CityNpc(id=f"v{number}", name=f"Villain {number}", role=NpcRole.VILLAIN))
        neighborhood = turf.grant_turf(
            state,
            neighborhood,
            npc,
            Turf(holder_id=npc.id, **{"is_aggressive": True} | turf_fields),
        )
    return neighborhood


class _OutOfFacesError(Exception):
    pass


class _ScriptedDice(Dice):
    def __init__(self, faces):
        super().__init__(Random(0))
        self.faces = list(faces)

    def roll(self, sides):
        if not self.faces:
            raise _OutOfFacesError(sides)
        return self.faces.pop(0)


def compute_probabilities(state, get_outcome):
    """Return the exact probability of each value of `get_outcome()`, by enumerating all faces."""
    totals, paths = Counter(), [((), Fraction(1))]
    while paths:
        faces, probability = paths.pop()
        state.dice = _ScriptedDice(faces)
        try:
            totals[get_outcome()] += probability
        except _OutOfFacesError as error:
            (sides,) = error.args
            paths += [((*faces, face), probability / sides) for face in range(1, sides + 1)]
    return dict(totals)


def script_dice(state, *faces):
    state.dice = _ScriptedDice(faces)
    return state
