"""Authorize reading, adding, editing, defeating and removing bad guys."""

from collections.abc import Mapping

from bot.services.context import ActionContext, ReadContext
from bot.services.street import scenes, targets
from bot.services.street.city import lookups, npcs
from rules.errors import ActionError
from rules.street import archive, bad_guy_edits
from rules.street.auto_gm import turns
from rules.street.bad_guy_edits import BadGuyUpdate, FateOption
from rules.street.bad_guys import BadGuy
from rules.street.city import turf
from rules.street.city.npc_edits import NpcUpdate
from rules.street.city.npcs import CityNpc
from rules.street.scenes import Scene
from rules.types import replace

_UNSUPPORTED_OPTION_MESSAGE = (
    "A secret bad guy takes only a name, a rating, traits and notes. "
    "/badguy edit changes the rest once /scene add has brought them out."
)


def require_control(context: ReadContext, foe: BadGuy, action_description: str) -> BadGuy:
    """Return `foe` if the caller may manage the scene that it is in."""
    scenes.require_scene_manager(context, context.state.find(Scene, foe.scene), action_description)
    return foe


def get_name_index(context: ReadContext, *, include_secrets: bool) -> Mapping[str, BadGuy]:
    """Return all bad guys by folded name. `include_secrets` requires the GM's rights."""
    if include_secrets:
        context.require_gm("read the notes on every bad guy")
    return context.state.get_name_index(BadGuy)


def get_for_notes(context: ReadContext, foe_id: str) -> BadGuy:
    return _require_secret_access(context, context.state.get(BadGuy, foe_id), "read the GM's notes")


def get_for_editing(context: ReadContext, foe_id: str) -> BadGuy:
    return _require_secret_access(context, context.state.get(BadGuy, foe_id), "edit a bad guy")


def add_bad_guy(
    context: ActionContext, rung_name: str | None, update: BadGuyUpdate, *, joins_scene: bool
) -> BadGuy:
    state = context.transaction
    context.require_referee("add a bad guy")
    rung = None if rung_name is None else targets.get_rung(state, rung_name)
    foe = archive.announce_bad_guy(state, bad_guy_edits.build_bad_guy(state, rung, update))
    if joins_scene:
        scenes.add_foe(context, foe)
    return state.get(BadGuy, foe.id)


def add_secret_bad_guy(
    context: ActionContext, rung_name: str | None, update: BadGuyUpdate, *, joins_scene: bool
) -> CityNpc:
    """Add a secret villain to the city. Reject the options that a `CityNpc` cannot store."""
    if update.trade or rung_name or joins_scene:
        raise ActionError(_UNSUPPORTED_OPTION_MESSAGE)
    traits = bad_guy_edits.parse_optional_traits(update.traits)
    return npcs.add_secret_villain(context, update.name, update.rating, update.notes, traits)


def edit_cast_villain(context: ActionContext, villain: CityNpc, update: BadGuyUpdate) -> CityNpc:
    """Apply `update` to `villain`. Reject the options that a `CityNpc` cannot store."""
    if replace(update, name=None, rating=None, traits=None, notes=None) != BadGuyUpdate():
        raise ActionError(_UNSUPPORTED_OPTION_MESSAGE)
    traits = bad_guy_edits.parse_optional_traits(update.traits)
    npc_update = NpcUpdate(
        name=update.name, rating=update.rating, notes=update.notes, traits=traits
    )
    return npcs.save_npc(context, villain.name, npc_update)


def edit_by_name(context: ActionContext, name: str, update: BadGuyUpdate) -> BadGuy:
    return edit_by_id(context, context.transaction.get_by_name(BadGuy, name).id, update)


def edit_by_id(context: ActionContext, foe_id: str, update: BadGuyUpdate) -> BadGuy:
    foe = _require_secret_access(context, context.transaction.get(BadGuy, foe_id), "edit a bad guy")
    return bad_guy_edits.edit_bad_guy(context.transaction, foe, update)


def set_fate(context: ActionContext, name: str, option: FateOption) -> None:
    if villain := lookups.find_cast_villain(context, name):
        raise ActionError(f"The heroes have not met {villain.name}. Use /scene add first.")
    foe = context.transaction.get_by_name(BadGuy, name)
    require_control(context, foe, "decide a bad guy's fate")
    bad_guy_edits.set_fate(context.transaction, foe, option)
    turns.respond_to_action(context.transaction)


def remove_bad_guy(context: ActionContext, name: str) -> None:
    if lookups.find_cast_villain(context, name):
        npcs.remove_npc(context, name)
        return
    foe = context.transaction.get_by_name(BadGuy, name)
    require_control(context, foe, "remove a bad guy")
    context.require_secret_access(
        f"remove {foe.name}",
        foe,
        *turf.list_territory(context.state, foe),
        alternative="/badguy defeat takes them off the streets.",
    )
    bad_guy_edits.remove_bad_guy(context.transaction, foe)


def _require_secret_access(context: ReadContext, foe: BadGuy, action_description: str) -> BadGuy:
    require_control(context, foe, action_description)
    context.require_secret_access(action_description, foe)
    return foe
