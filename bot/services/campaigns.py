"""Create campaigns, bind them to channels, and appoint their GMs."""

from bot.services import characters
from bot.services.context import ActionContext
from bot.services.unit_of_work import CAMPAIGN_LIMIT, GuildContext, find_channel_campaign
from bot.store import campaigns
from bot.store.models import Campaign, ServerCampaigns
from rules import names
from rules.characters import Character
from rules.errors import ActionError
from rules.game import Game
from rules.types import FrozenStruct, replace


class GmAppointment(FrozenStruct):
    """The options of /campaign gm. With none set, the caller becomes the GM."""

    user_id: int | None
    role_id: int | None
    is_bot: bool
    is_nobody: bool


class EveryoneRoleError(ActionError):
    """Appointing the @everyone role needs a confirmation, because it reveals every secret."""

    def __init__(self, user_id: int | None) -> None:
        super().__init__("Making everyone a GM needs a confirmation.")
        self.user_id = user_id


async def create_campaign(context: GuildContext, name: str, game: Game) -> Campaign:
    """Create a campaign and bind the caller's channel to it."""
    context.caller.require_manager("start a campaign")
    channel_id = context.caller.require_channel()
    async with context.lock_guild() as server:
        campaign = build_campaign(context, server, name, game)
        await campaigns.add_campaign(context.store, campaign, channel_id)
    return campaign


def build_campaign(
    context: GuildContext, server: ServerCampaigns, name: str, game: Game
) -> Campaign:
    """Return an unsaved campaign. Raise if `server` is full or `name` is taken."""
    if len(server.campaigns) >= CAMPAIGN_LIMIT:
        raise ActionError(f"A server holds {CAMPAIGN_LIMIT} campaigns. Delete one first.")
    name = names.clean_name(name)
    for other in server.campaigns.values():
        if names.fold_name(other.name) == names.fold_name(name):
            raise ActionError(f"The name {other.name} is taken. Pick another, or /campaign use it.")
    return Campaign(context.dice.generate_id(), context.caller.server_id, name, game)


async def bind_channel(context: GuildContext, name: str) -> tuple[Campaign, list[Character]]:
    """Bind the caller's channel to a campaign, and return it with its unclaimed characters."""
    caller = context.caller
    async with context.lock_guild() as server:
        campaign = get_campaign_by_name(server, name)
        if not caller.is_gm_of(campaign):
            raise ActionError(f"Only the GM of {campaign.name}, or an admin, can bring it here.")
        current = find_channel_campaign(server, caller)
        is_bound = caller.channel_id in server.bindings or caller.parent_id in server.bindings
        if current and (is_bound or current.has_gm) and not caller.is_gm_of(current):
            raise ActionError(f"This channel plays {current.name}. Ask an admin to change that.")
        await campaigns.bind_channel(context.store, campaign, caller.require_channel())
    reader = await context.load_read_context(campaign.id)
    return campaign, characters.list_unclaimed(reader.state, campaign.game)


async def list_campaigns(context: GuildContext) -> tuple[ServerCampaigns, Campaign | None]:
    """Return the server's campaigns, and the one that the caller's channel plays."""
    async with context.lock_guild() as server:
        return server, find_channel_campaign(server, context.caller)


async def appoint_gm(context: ActionContext, appointment: GmAppointment) -> Campaign:
    """Set the GM to a member, a role, both or neither."""
    user_id, role_id = appointment.user_id, appointment.role_id
    if appointment.is_nobody and (user_id or role_id):
        raise ActionError("Name a GM or choose nobody, not both.")
    if appointment.is_bot:
        raise ActionError("A bot can't press buttons. Pick a person.")
    context.require_gm("appoint the GM")
    if role_id == context.caller.server_id:  # the id of the @everyone role
        raise EveryoneRoleError(user_id)
    if not (user_id or role_id or appointment.is_nobody):
        user_id = context.caller.user_id
    return await _save_gm(context, user_id, role_id)


async def appoint_everyone(context: ActionContext, user_id: int | None) -> Campaign:
    context.require_gm("appoint the GM")
    return await _save_gm(context, user_id, context.caller.server_id)


def get_campaign_by_name(server: ServerCampaigns, name: str) -> Campaign:
    return names.resolve_name(name, {c.name: c for c in server.campaigns.values()}, "campaign")


async def _save_gm(context: ActionContext, user_id: int | None, role_id: int | None) -> Campaign:
    campaign = replace(context.campaign, gm_user_id=user_id, gm_role_id=role_id)
    await campaigns.set_gm(context.store, campaign)
    return campaign
