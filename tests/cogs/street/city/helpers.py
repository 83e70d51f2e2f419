"""A test driver and dice scripts for city patrols."""

from tests.cogs.street.helpers import StreetDriver

# A block in a slum: the chance of a minor encounter, the d20, and any sub-roll.
QUIET = (10,)
BURGLARY, CITIZENS, LAW = (1, 6), (1, 7), (1, 12)
LEAD, HERRING = (1, 13, 2), (1, 13, 1)
UNCANNY, SCAM = (1, 19, 2), (1, 19, 1)
MAJOR, NO_MAJOR = (1,), (10,)


class CityDriver(StreetDriver):
    async def run_patrol(self, *faces, by=None, **options):
        self.table.dice.queue_faces(*faces)
        card = await (by or self.ann).slash("patrol", **options)
        assert not self.table.dice.script, f"dice were left unrolled: {card}"
        return card

    async def run_city_patrol(self, *faces, **options):
        return await self.run_patrol(*faces, **{"neighborhood": "The Narrows"} | options)

    async def click_with_dice(self, user, card, label, *faces):
        self.table.dice.queue_faces(*faces)
        response = await user.click(card, label)
        assert not self.table.dice.script, f"dice were left unrolled: {response}"
        return response

    async def grant_turf(
        self, who="The Moth", role="villain", neighborhood="The Narrows", **turf_options
    ):
        card = await self.gm.slash(
            "city turf", who=who, role=role, neighborhood=neighborhood, **turf_options
        )
        assert card.text.startswith("### Turf"), card
        return card

    async def join_scene(self):
        for user in (self.ann, self.bob):
            await user.slash("scene join")

    async def get_public_text(self):
        """Return the text of every card and autocomplete that a player can read."""
        commands = (
            "city show",
            "city who",
            "city leads",
            "journal",
            "badguy list",
            "sheet",
            "odds",
        )
        cards = [await self.ann.slash(command) for command in commands]
        names = [
            await self.ann.autocomplete(command, option)
            for command, option in (
                ("patrol", "hunting"),
                ("city turf", "who"),
                ("city cast", "name"),
            )
        ]
        return str([card.components for card in cards] + names)
