"""The unit of work: lock the guild, load the campaign, run an action and commit its changes."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.services.context import ActionContext, Caller, ReadContext
from bot.store import campaigns, journal
from bot.store.errors import WriteConflictError
from bot.store.models import (
    CachedCampaign,
    Campaign,
    ChangeSet,
    EntryStatus,
    JournalEntry,
    Revision,
    ServerCampaigns,
)
from bot.store.store import Store
from rules import names
from rules.dice import Dice
from rules.errors import ActionError
from rules.games import DEFAULT_GAME
from rules.state import StateReader, StateTransaction

CAMPAIGN_LIMIT = 25
_NO_REVISION = Revision(EntryStatus.ACTIVE, {})


class WrongCampaignError(ActionError):
    """A component belongs to a campaign that its channel no longer plays."""

    def __init__(self, requested: Campaign, current: Campaign | None) -> None:
        super().__init__(
            f"That belongs to {requested.name}, and this channel now plays "
            f"{current.name if current else 'no campaign'}. Use /pending where {requested.name} "
            "is played, or have its GM bring it back with /campaign use."
        )


@dataclass(slots=True)
class GuildContext:
    """The context of guild-level commands, which run without loading a campaign."""

    caller: Caller
    store: Store
    dice: Dice

    @asynccontextmanager
    async def lock_guild(self) -> AsyncIterator[ServerCampaigns]:
        """Hold the guild's lock for the duration of the block, and yield its campaigns."""
        async with self.store.get_server_lock(self.caller.server_id):
            yield await self.store.load_server(self.caller.server_id)

    @asynccontextmanager
    async def begin_action[C: ActionContext](
        self,
        campaign_id: str = "",
        context_type: type[C] = ActionContext,  # type: ignore[assignment]
    ) -> AsyncIterator[C]:
        """Lock the guild and open the channel's campaign. On exit, commit what the action changed.

        If `campaign_id` is given, the channel must be playing that campaign.
        """
        async with self.store.get_server_lock(self.caller.server_id):
            campaign = await self._resolve_campaign(campaign_id)
            cached = await self.store.load_campaign(campaign.id)
            state = StateTransaction(cached.index, self.dice, cached.last_entry_number + 1)
            reader = StateReader(cached.index, state.changes)
            context = context_type(
                self.caller, campaign, reader, state.entry_number, state, self.store
            )
            yield context
            if state.changes or state.events:
                try:
                    await self._commit_action(context, cached)
                except WriteConflictError:
                    raise await self._explain_conflict() from None

    async def load_read_context(self, campaign_id: str) -> ReadContext:
        """Return a read-only context for a campaign, whichever channel plays it."""
        async with self.lock_guild() as server:
            campaign = get_campaign_by_id(server, campaign_id)
            cached = await self.store.load_campaign(campaign_id)
        return self._create_reader(campaign, cached)

    async def get_read_context(self) -> ReadContext:
        """Return a read-only context for the channel's campaign. A cache hit takes no lock."""
        server = self.store.find_cached_server(self.caller.server_id)
        campaign = server and find_channel_campaign(server, self.caller)
        cached = campaign and self.store.find_cached_campaign(campaign.id)
        if not (campaign and cached):
            async with self.store.get_server_lock(self.caller.server_id):
                campaign = await self._resolve_campaign(None)
                cached = await self.store.load_campaign(campaign.id)
        return self._create_reader(campaign, cached)

    def _create_reader(self, campaign: Campaign, cached: CachedCampaign) -> ReadContext:
        state = StateReader(cached.index)
        return ReadContext(self.caller, campaign, state, cached.last_entry_number + 1)

    async def _resolve_campaign(self, campaign_id: str | None) -> Campaign:
        server = await self.store.load_server(self.caller.server_id)
        if not self.caller.channel_id and server.campaigns:
            return _get_campaign_without_channel(server, campaign_id)
        campaign = find_channel_campaign(server, self.caller)
        if campaign_id and (requested := get_campaign_by_id(server, campaign_id)) != campaign:
            raise WrongCampaignError(requested, campaign)
        if campaign:
            return campaign
        if len(server.campaigns) >= CAMPAIGN_LIMIT:
            raise ActionError("No campaign is played in this channel. Pick one with /campaign use.")
        name = find_free_campaign_name(server, DEFAULT_GAME.title)
        campaign = Campaign(
            self.dice.generate_id(), self.caller.server_id, name, DEFAULT_GAME, is_default=True
        )
        await campaigns.add_campaign(self.store, campaign)
        return campaign

    async def _commit_action(self, context: ActionContext, cached: CachedCampaign) -> None:
        state = context.transaction
        before, revision = state.get_before_images(), context.revision or _NO_REVISION
        if before and not state.events:
            raise AssertionError("an action that changes a document must record an event")
        status = revision.status if state.events else EntryStatus.FINAL
        if revision.reverses:
            reads, writes = revision.reverses.reads, revision.reverses.writes
        else:
            reads = frozenset(state.reads if before else ())
            writes = frozenset(state.compute_write_set(before))
        entry = JournalEntry(
            number=context.entry_number,
            user_id=self.caller.user_id,
            created_at=int(time.time()),
            status=status,
            events=(*state.events, *revision.extra_events),
            rolled=state.has_rolled,
            interaction_id=self.caller.interaction_id,
            reads=reads,
            writes=writes,
            before=before,
            reverses=revision.reverses.number if revision.reverses else None,
            overrules=revision.overrules,
        )
        change_set = ChangeSet(context.campaign.id, entry, state.changes, revision.new_statuses)
        await self.store.commit(cached, change_set)

    async def _explain_conflict(self) -> ActionError:
        interaction_id = self.caller.interaction_id
        if interaction_id and await journal.has_interaction(self.store, interaction_id):
            return ActionError("That was already done. See /pending and /journal.")
        return ActionError(
            "The bot's host has just changed this campaign. Nothing was saved. Try again."
        )


def find_channel_campaign(server: ServerCampaigns, caller: Caller) -> Campaign | None:
    """Return the campaign bound to the caller's channel or its parent, or else the default."""
    for channel_id in (caller.channel_id, caller.parent_id):
        if channel_id in server.bindings:
            return server.campaigns[server.bindings[channel_id]]
    return next((c for c in server.campaigns.values() if c.is_default), None)


def _get_campaign_without_channel(server: ServerCampaigns, campaign_id: str | None) -> Campaign:
    """Return the campaign for an interaction that has no `channel`, a field that is optional."""
    if campaign_id:
        return get_campaign_by_id(server, campaign_id)
    if len(server.campaigns) > 1:
        raise ActionError("Discord did not say which channel that came from. Try again.")
    return next(iter(server.campaigns.values()))


def get_campaign_by_id(server: ServerCampaigns, campaign_id: str) -> Campaign:
    if campaign := server.campaigns.get(campaign_id):
        return campaign
    raise ActionError("That belongs to a campaign that has been deleted. See /campaign list.")


def find_free_campaign_name(server: ServerCampaigns, requested_name: str) -> str:
    """Return `requested_name`, with a numeric suffix if a campaign already has that name."""
    taken_names = {names.fold_name(campaign.name) for campaign in server.campaigns.values()}
    return names.find_free_name([requested_name], lambda name: names.fold_name(name) in taken_names)
