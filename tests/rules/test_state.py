"""`restore_images` enforces the same invariants as `put`."""

from random import Random

import pytest

from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.errors import ActionError
from rules.state import StateTransaction
from rules.street.city.npcs import CityNpc, NpcRole


def create_npc(id_, name=None):
    return CityNpc(id=id_, name=name or id_, role=NpcRole.GANG)


def create_transaction(*documents):
    return StateTransaction(DocumentIndex(documents), Dice(Random(1)))


def test_restore_rejects_exceeding_the_limit():
    state = create_transaction(*(create_npc(f"n{index}") for index in range(CityNpc.LIMIT)))
    with pytest.raises(ActionError, match="limit of 200"):
        state.restore_images({(CityNpc, "old"): create_npc("old")})
    assert not state.changes
    state.restore_images({(CityNpc, "old"): create_npc("old"), (CityNpc, "n0"): None})
    assert state.find(CityNpc, "old")


def test_restore_rejects_duplicate_name():
    state = create_transaction(create_npc("a", "Rats"), create_npc("b", "Cats"))
    with pytest.raises(ActionError, match="RATS"):
        state.restore_images({(CityNpc, "c"): create_npc("c", "RATS")})
    assert not state.changes
    state.restore_images(
        {(CityNpc, "a"): create_npc("a", "Cats"), (CityNpc, "b"): create_npc("b", "Rats")}
    )
    assert state.get_by_name(CityNpc, "Rats").id == "b"
