"""/journal."""

from collections.abc import Iterable

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.options import CharacterOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import Autocomplete, AutocompleteContext
from bot.services import journal
from bot.services.context import ActionContext
from bot.views.journal import render_entry, render_journal
from bot.views.message import Card


def suggest_foes(context: AutocompleteContext) -> Iterable[str]:
    return journal.search_foe_names(context.reader, context.text)


class JournalCog(CampaignCog):
    @app_commands.command(name="journal", description="Page through what has happened")
    @app_commands.describe(hero="Only this character's story", badguy="Only this bad guy's story")
    async def show_journal(
        self,
        interaction: Interaction,
        hero: CharacterOption | None = None,
        badguy: Transform[str, Autocomplete(suggest_foes)] | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            page = await journal.read_page_by_name(context, hero, badguy)
            context.set_response(render_journal(page))

    @route("journal")
    async def show_page(
        self, context: ActionContext, subject_id: str | None, cursor: int | None
    ) -> Card:
        return render_journal(await journal.read_page_by_id(context, subject_id, cursor)).as_edit()

    @route("journal.archived")
    async def show_archived_subject(self, context: ActionContext, subject_id: str) -> Card:
        return render_journal(await journal.read_page_by_id(context, subject_id)).as_edit()

    @route("journal.entry")
    async def show_entry(self, context: ActionContext, number: int) -> Card:
        return render_entry(await journal.read_entry(context, number), 0)

    @route("journal.more")
    async def show_entry_page(self, context: ActionContext, number: int, page_index: int) -> Card:
        return render_entry(await journal.read_entry(context, number), page_index).as_edit()
