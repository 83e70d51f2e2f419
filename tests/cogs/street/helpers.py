"""The driver that sets up and reads campaign state in Street Level tests."""

from msgspec import convert

from bot.services.context import Caller
from bot.services.unit_of_work import GuildContext
from rules.street.bad_guys import BadGuy
from rules.street.gimmicks import Gimmick
from rules.street.heroes import Hero
from rules.types import replace
from tests.helpers import load_stored_state

HIT, MIXED, MISS = "6 6", "4 3", "1 1"
"""Faces for an OK hero. No total is 5 or 9, so none triggers the XP prompt."""


def build_gimmick(name, *scope, **fields):
    return convert(
        {"id": name.replace(" ", "")[:12], "name": name, "scope": scope} | fields, Gimmick
    )


async def lay_low(user, weeks):
    return await user.click(await user.slash("laylow", weeks=weeks), "Lay low")


class StreetDriver:
    def __init__(self, guild):
        self.table, self.ann, self.bob, self.gm = guild, guild.ann, guild.bob, guild.gm

    async def update_state(self, update):
        """Commit `update(state)` directly, without an interaction."""
        caller = Caller(self.table.handle.id, self.table.channel.id, user_id=1)
        guild_context = GuildContext(caller, self.table.bot.store, self.table.dice)
        async with guild_context.begin_action() as context:
            context.transaction.record_event("The stage is set.")
            return update(context.transaction)

    async def add_hero(self, name, user, **fields):
        hero = Hero(
            id=self.table.dice.generate_id(), name=name, owner=user.id, is_active=True, **fields
        )
        await self.update_state(lambda state: state.put(hero))

    async def update_hero(self, name="Nightjar", **fields):
        await self.update_state(
            lambda state: state.put(replace(state.get_by_name(Hero, name), **fields))
        )

    async def add_foe(self, name="Eddie", rating=2, traits="none", *, here=True, **options):
        card = await self.gm.slash(
            "badguy add", name=name, rating=rating, traits=traits, here=here, **options
        )
        assert "GM notes" in card.text, card

    async def roll(self, area, dice, button_label=None, /, **options):
        """Roll `dice` as Ann, then click `button_label` if it is given."""
        card = await self.ann.slash(f"roll {area}", dice=dice, **options)
        assert not card.ephemeral, card
        return await self.ann.click(card, button_label) if button_label else card

    async def get_hero(self, name="Nightjar"):
        return (await load_stored_state(self.table)).get_by_name(Hero, name)

    async def get_bad_guy(self, name="Eddie"):
        return (await load_stored_state(self.table)).get_by_name(BadGuy, name)

    async def list_modifiers(self, name="Nightjar"):
        return [str(modifier) for modifier in (await self.get_hero(name)).modifiers]
