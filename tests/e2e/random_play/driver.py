"""Send random interactions from three users, and check the invariants after each."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from random import Random

from bot.demo.simulated_user import CapturedResponse, SimulatedUser
from bot.interactions.component_router import StaleGenerationError, UnknownRouteError
from bot.services.context import Caller
from bot.services.unit_of_work import WrongCampaignError, find_channel_campaign
from bot.store import journal
from bot.store.models import EntryStatus
from rules.errors import ActionError
from rules.state import StateReader
from rules.street.game import STREET
from rules.street.heroes import Hero
from tests.e2e.random_play import commands, ownership
from tests.e2e.random_play.journal_replay import JournalReplay
from tests.e2e.random_play.secrecy import GM_NOTES, MEMBER_NOTES, SecrecyChecker, extract_content
from tests.e2e.random_play.snapshots import take_snapshot
from tests.helpers import click_stale

AUTOCOMPLETE_OPTIONS = (
    ("badguy show", "name"),
    ("roll violence", "target"),
    ("patrol", "hunting"),
    ("city cast", "name"),
    ("city turf", "who"),
)


@dataclass(frozen=True)
class Response:
    """A card or a modal, and the context in which it was sent."""

    captured: CapturedResponse
    user: SimulatedUser
    campaign_id: str
    restore_count: int


class RandomPlayDriver:
    def __init__(self, guild, seed, city_probability=0.0):
        self.guild, self.random, self.city_probability = guild, Random(seed), city_probability
        self.starts_with_gm = seed % 2 == 0
        guild.dice.random.seed(seed)
        self.channels = [guild.channel, guild.handle.create_text_channel("docks")]
        self.members = [guild.ann, guild.bob]
        self.cards, self.open_modals, self.errors = [], [], []
        self.secrecy, self.replays = SecrecyChecker(), defaultdict(JournalReplay)
        self.creator_ids, self.erased_ids = {}, []
        self.step_counts = Counter()
        self.record_errors()

    def record_errors(self):
        """Append to `errors` each exception that the current bot's error handler receives."""
        handler = self.guild.bot.dispatcher.error_handler
        handle_error = handler.handle_error

        async def record_error(request, error):
            self.errors.append(getattr(error, "original", error))
            await handle_error(request, error)

        handler.handle_error = record_error

    async def set_up_campaign(self):
        await self.guild.gm.slash("campaign gm", nobody=not self.starts_with_gm)
        if self.city_probability:
            await self.run_command(self.guild.gm, "city generate", size=4)
        for member in self.members:
            await self.run_command(member, "hero quick")

    async def take_snapshot(self):
        return await take_snapshot(self.guild.bot.store, self.guild.handle.id)

    async def get_server(self):
        return await self.guild.bot.store.load_server(self.guild.handle.id)

    async def get_campaign(self, user):
        caller = Caller(self.guild.handle.id, user.channel.id, user.id)
        return find_channel_campaign(await self.get_server(), caller)

    async def load_state(self, campaign):
        return StateReader((await self.guild.bot.store.load_campaign(campaign.id)).index)

    def has_gm_permissions(self, user, campaign):
        return user.id in (self.guild.gm.id, campaign.gm_user_id)

    async def run_step(self):
        user = self.random.choice([self.members[0], *self.members, self.guild.gm])
        before = await self.take_snapshot()
        if self.open_modals and self.random.random() < 0.1:
            response = await self.submit_modal(self.open_modals.pop(0))
        elif (card := self.choose_card(user)) and self.random.random() > 0.35:
            response = await self.press_button(
                user, card, self.random.choice(card.captured.buttons)
            )
        else:
            response = await self.run_random_command(user)
        if response.captured.modal and self.random.random() < 0.2:
            self.open_modals.append(response)
        elif response.captured.modal:
            before = await self.take_snapshot()
            response = await self.submit_modal(response)
        if self.random.random() < 0.2:
            await self.check_undo_and_redo(before, response.user.channel)
        if self.random.random() < 0.1:
            await self.check_suggestions()

    def choose_card(self, user):
        """Return a recent card with a button that `user` can see, if there is one."""
        visible = (c for c in self.cards[-12:] if not c.captured.ephemeral or c.user.id == user.id)
        if not (cards := [card for card in visible if card.captured.buttons]):
            return None
        return cards[-1] if self.random.random() < 0.7 else self.random.choice(cards)

    async def run_random_command(self, user):
        user = user.in_channel(self.random.choices(self.channels, (5, 1))[0])
        campaign = await self.get_campaign(user)
        is_city = self.random.random() < self.city_probability
        choose_command = commands.choose_city_command if is_city else commands.choose_street_command
        notes = GM_NOTES if self.has_gm_permissions(user, campaign) else MEMBER_NOTES
        name, options = choose_command(self.random, await self.load_state(campaign), notes)
        response = await self.run_command(user, name, **options)
        self.step_counts["city command" if is_city else "street command"] += not self.errors
        return response

    async def run_command(self, user, command, /, **options):
        return await self.run_interaction(user, user.slash(command, **options))

    async def press_button(self, user, card, label):
        user = user.in_channel(card.user.channel)
        interaction = click_stale(self.guild, user, card.captured, label)
        return await self.run_interaction(
            user, interaction, card, card.captured.get_button_id(label)
        )

    async def submit_modal(self, modal):
        values = commands.choose_modal_values(self.random, modal.captured)
        interaction = modal.user.submit(modal.captured, **values)
        return await self.run_interaction(
            modal.user, interaction, modal, modal.captured.modal["custom_id"]
        )

    async def run_interaction(self, user, interaction, source=None, custom_id=""):
        """Await `interaction` and check it. `source` is the response that has `custom_id`."""
        campaign, before = await self.get_campaign(user), await self.take_snapshot()
        self.errors.clear()
        captured = await interaction
        after = await self.take_snapshot()

        assert captured.text or captured.modal, "the interaction has no response"
        for error in self.errors:
            assert isinstance(error, ActionError), captured
            assert not isinstance(error, UnknownRouteError), captured
            assert after == before, captured
        if source:
            self.check_staleness(source, custom_id, campaign)

        self.secrecy.observe_snapshot(after)
        is_private, has_gm_permissions = (
            captured.ephemeral or captured.modal,
            self.has_gm_permissions(user, campaign),
        )
        if not (is_private and has_gm_permissions):
            # A member who wrote a secret before there was a GM may still undo and redo it.
            is_own = after != before and await self.is_own_reversal(user, campaign, after)
            is_echo = self.errors and source and source.captured.modal
            self.secrecy.check_content(
                extract_content(captured),
                may_read_unrestricted=is_private and (is_own or not campaign.has_gm),
                submitted_content=extract_content(source.captured) if is_echo else "",
            )
        if not has_gm_permissions:
            ownership.check_member_action(before, after, user.id)
            self.step_counts["member with GM" if campaign.has_gm else "member without GM"] += 1
        if after != before:
            for key in after.select_documents(Hero).keys() - before.documents.keys():
                self.creator_ids.setdefault(key, user.id)
            await self.check_campaign(campaign)

        response = Response(captured, user, campaign.id, self.step_counts["restore"])
        if not captured.modal:
            self.cards.append(response)
        return response

    async def is_own_reversal(self, user, campaign, snapshot):
        """Return whether the last entry in `snapshot` undoes or redoes an action of `user`."""
        store, number = self.guild.bot.store, snapshot.last_numbers[campaign.id]
        reversed_number = (await journal.find_entry(store, campaign.id, number)).reverses
        if reversed_number is None:
            return False
        return (await journal.find_entry(store, campaign.id, reversed_number)).user_id == user.id

    def check_staleness(self, source, custom_id, campaign):
        """Assert that input is rejected as stale if, and only if, it is stale."""
        expected = []
        if source.restore_count != self.step_counts["restore"]:
            expected = [StaleGenerationError]
        elif source.campaign_id != campaign.id and source.campaign_id in custom_id:
            expected = [WrongCampaignError]
        stale_types = (StaleGenerationError, WrongCampaignError)
        actual = [type(error) for error in self.errors if isinstance(error, stale_types)]
        assert actual == expected, (custom_id, self.errors)
        self.step_counts.update(error_type.__name__ for error_type in actual)

    async def check_campaign(self, campaign):
        state, replay = await self.load_state(campaign), self.replays[campaign.id]
        STREET.validate_state(state)
        await replay.read_entries(self.guild.bot.store, campaign.id, state)
        replay.check_sheets(state)
        if self.erased_ids:
            content = repr(list(state.index.list_documents()))
            assert not [id_ for id_ in self.erased_ids if str(id_) in content]

    async def check_undo_and_redo(self, before, channel):
        """Reverse the action that followed the snapshot `before`, and sometimes reverse that."""
        gm, after = self.guild.gm.in_channel(channel), await self.take_snapshot()
        if after.documents == before.documents:
            return
        campaign_id = (await self.get_campaign(gm)).id
        number = after.last_numbers[campaign_id]
        entry = await journal.find_entry(self.guild.bot.store, campaign_id, number)
        if entry.status is EntryStatus.UNDO:
            await self.check_redo(self.cards[-1], before)
        elif entry.reverses is None:
            undo_card = await self.run_command(gm, "undo")
            assert (await self.take_snapshot()).documents == before.documents, undo_card.captured
            self.step_counts["undo"] += 1
            if not self.step_counts["redo"] or self.random.random() < 0.5:
                await self.check_redo(undo_card, after)

    async def check_redo(self, undo_card, expected):
        response = await self.press_button(self.guild.gm, undo_card, "Redo")
        assert (await self.take_snapshot()).documents == expected.documents, response.captured
        self.step_counts["redo"] += 1

    async def check_suggestions(self):
        member = self.random.choice(self.members)
        campaign = await self.get_campaign(member)
        if not self.has_gm_permissions(member, campaign):
            suggestions = await member.autocomplete(*self.random.choice(AUTOCOMPLETE_OPTIONS))
            state = await self.load_state(campaign)
            self.secrecy.check_suggestions(suggestions, state, has_gm=campaign.has_gm)
            self.step_counts["autocomplete"] += 1
