"""Steps that erase a user, restore a backup, rebind a channel or change the GM."""

from copy import deepcopy

from bot.services.privacy import reapply_erasures
from bot.store import erasure_records
from bot.store.backups import create_backup
from bot.store.restore import restore_backup
from bot.store.store import Store
from rules.street.bad_guys import BadGuy
from rules.street.game import STREET
from rules.street.heroes import Hero
from tests.cogs.test_privacy import erase
from tests.e2e.random_play import ownership
from tests.e2e.random_play.driver import RandomPlayDriver
from tests.e2e.random_play.journal_replay import JournalReplay
from tests.e2e.random_play.secrecy import GM_NOTES
from tests.exports import import_file, read_attachment


class AdministrationDriver(RandomPlayDriver):
    def __init__(self, guild, seed, backup_directory):
        super().__init__(guild, seed, city_probability=0.25)
        self.backup_directory, self.backup_file = backup_directory, backup_directory / "backup.db"
        self.state_at_backup = None
        self.configure_store()

    def configure_store(self):
        directory = self.backup_directory / erasure_records.DIRECTORY_NAME
        self.guild.bot.store.erasure_directories = [directory]

    def build_schedule(self):
        """Return every step in a random order, with an erasure between a backup and its restore."""
        ordered_groups = [
            [self.create_backup, self.erase_member, self.restore_backup],
            [self.create_campaign, self.use_campaign],
            [self.import_campaign],
            [self.appoint_gm, self.step_down],
            [self.erase_member],
        ]
        schedule = []
        while groups := [group for group in ordered_groups if group]:
            schedule.append(self.random.choice(groups).pop(0))
        return schedule

    async def run_admin_command(self, user, command, /, **options):
        """Run a command that must succeed, and that writes at most initial documents."""
        before = await self.take_snapshot()
        self.errors.clear()
        captured = await user.slash(command, **options)
        assert not self.errors, captured
        after = await self.take_snapshot()
        initial_documents = {
            (campaign_id, document.KIND, document.id): document
            for campaign_id in after.last_numbers.keys() - before.last_numbers.keys()
            for document in STREET.initial_documents
        }
        assert after.documents == before.documents | initial_documents
        return captured

    async def press_stale_button(self, card):
        before = await self.take_snapshot()
        await self.press_button(self.guild.gm, card, self.random.choice(card.captured.buttons))
        assert await self.take_snapshot() == before

    async def create_card(self):
        """Return a card with buttons that act on the main channel's campaign."""
        await self.run_command(self.guild.gm, "hero quick")
        return await self.run_command(self.guild.gm, "sheet")

    async def erase_member(self):
        """Erase a member who plays another's hero and made one that another plays. Replace them."""
        self.random.shuffle(self.members)
        member, other = self.members
        for creator, player in ((member, other), (other, member)):
            await self.run_command(creator, "hero quick")
            state = await self.load_state(await self.get_campaign(creator))
            name = state.find_by_tag(Hero, f"seat:{creator.id}").name
            await self.run_command(creator, "campaign assign", character=name, member=player)
            assert not self.errors

        before = await self.take_snapshot()
        await erase(member)
        self.erased_ids.append(member.id)
        ownership.check_erasure(before, await self.take_snapshot(), [member.id], self.creator_ids)
        for _ in range(2):  # these restore before-images that were written before the erasure
            await self.run_command(self.guild.gm, "undo")
        await self.check_server()

        self.open_modals = [modal for modal in self.open_modals if modal.user.id != member.id]
        self.members[0] = self.guild.add_user(f"Member {len(self.erased_ids)}")
        await self.run_command(self.members[0], "hero quick")
        self.step_counts["erase"] += 1

    async def create_backup(self):
        await create_backup(self.guild.url, self.backup_file)
        snapshot = await self.take_snapshot()
        self.state_at_backup = snapshot, deepcopy(self.replays), len(self.erased_ids)

    async def restore_backup(self):
        card = await self.create_card()
        await self.guild.bot.store.close()
        await restore_backup(self.guild.url, self.backup_file, self.backup_directory)
        store = Store(self.guild.url)
        try:
            await store.open(self.backup_directory)
            erasure_count = await reapply_erasures(store)
        finally:
            await store.close()
        await self.guild.restart()
        self.configure_store()
        self.record_errors()
        self.step_counts["restore"] += 1

        snapshot, self.replays, earlier_erasure_count = self.state_at_backup
        user_ids, restored = self.erased_ids[earlier_erasure_count:], await self.take_snapshot()
        assert erasure_count == len(user_ids)
        assert restored.last_numbers.keys() == snapshot.last_numbers.keys()
        assert restored.documents.keys() <= snapshot.documents.keys()
        ownership.check_erasure(snapshot, restored, user_ids, self.creator_ids)
        await self.check_server()
        await self.press_stale_button(card)
        await self.create_missing_heroes()

    async def create_campaign(self):
        card = await self.create_card()
        await self.run_admin_command(self.guild.gm, "campaign new", name="Second")
        await self.press_stale_button(card)
        await self.set_up_campaign()
        self.step_counts["campaign new"] += 1

    async def use_campaign(self):
        gm = self.guild.gm
        if len((await self.get_server()).campaigns) == 1:  # a restore has removed the others
            await self.create_campaign()
        card = await self.create_card()
        campaigns = (await self.get_server()).campaigns.values()
        name = self.random.choice(sorted(c.name for c in campaigns if c.id != card.campaign_id))
        await self.run_admin_command(gm, "campaign use", name=name)
        await self.press_stale_button(card)
        await self.create_missing_heroes()
        self.step_counts["campaign use"] += 1

    async def import_campaign(self):
        gm, card = self.guild.gm, await self.create_card()
        _, content = await read_attachment(await self.run_admin_command(gm, "campaign export"))
        before = await self.take_snapshot()
        captured = await import_file(self.guild, content)
        assert not self.errors, captured
        assert before.documents.items() <= (await self.take_snapshot()).documents.items()

        campaign = await self.get_campaign(gm)
        self.replays[campaign.id] = JournalReplay(self.replays[card.campaign_id].compute_values())
        await self.check_campaign(campaign)
        await self.press_stale_button(card)
        heroes = (await self.load_state(campaign)).list_all(Hero)
        for member, hero in zip(self.members, heroes, strict=False):
            await self.run_command(member, "hero switch", hero=hero.name)
        self.step_counts["campaign import"] += 1

    async def appoint_gm(self):
        await self.run_admin_command(self.guild.gm, "campaign gm", member=self.members[1])
        self.step_counts["appoint GM"] += 1

    async def step_down(self):
        """Have a member write a secret as the GM, resign, and then ask for that secret."""
        await self.appoint_gm()
        member = self.members[1]
        name = "Classified Contact"
        await self.run_command(member, "badguy add", name=name, rating=2, notes=GM_NOTES)
        assert (await self.load_state(await self.get_campaign(member))).get_by_name(BadGuy, name)
        await self.run_admin_command(member, "campaign gm", nobody=True)
        for user in self.members:
            await self.run_command(user, "badguy show", name=name)
            await self.run_command(user, "badguy edit", name=name)
        self.step_counts["step down"] += 1

    async def create_missing_heroes(self):
        for member in self.members:
            state = await self.load_state(await self.get_campaign(member))
            if not state.find_by_tag(Hero, f"seat:{member.id}"):
                await self.run_command(member, "hero quick")

    async def check_server(self):
        await ownership.check_ids_absent(self.guild.url, self.erased_ids)
        for campaign in (await self.get_server()).campaigns.values():
            await self.check_campaign(campaign)
