"""Invariant: nobody loses what another user made, and an erased user's id never returns."""

from rules.street.bad_guys import BadGuy
from rules.street.city.neighborhoods import Neighborhood
from rules.street.heroes import Hero
from rules.types import replace
from tests.database import dump_tables


def check_member_action(before, after, user_id):
    """Assert that a member's action deleted no hero that another user plays."""
    for key, hero in before.select_documents(Hero).items():
        assert key in after.documents or hero.owner in (None, user_id), hero


def check_erasure(before, after, user_ids, creator_ids):
    """Assert that erasing `user_ids` deleted only their heroes. `creator_ids` is by hero key."""
    for key, hero in before.select_documents(Hero).items():
        if creator_ids.get(key) in user_ids and hero.owner in (None, *user_ids):
            assert key not in after.documents or len(user_ids) > 1, hero
            continue
        expected = replace(hero, author=None) if hero.author in user_ids else hero
        if hero.owner in user_ids:
            expected = replace(expected, owner=None, is_active=False)
        assert after.documents.get(key) == expected
    assert before.select_documents((BadGuy, Neighborhood)).keys() <= after.documents.keys()


async def check_ids_absent(database_url, user_ids):
    for name, rows in (await dump_tables(database_url)).items():
        matches = [row for row in rows if any(str(id_) in str(row) for id_ in user_ids)]
        assert not matches, name
