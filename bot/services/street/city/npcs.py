"""Reading and editing the city's NPCs."""

from collections.abc import Collection

from bot.services.context import ActionContext, ReadContext
from bot.services.street.city import lookups
from rules.errors import ActionError
from rules.state import RestrictedSecretError
from rules.street import encounters
from rules.street.bad_guys import BadGuy
from rules.street.city import npc_edits, npcs, turf
from rules.street.city.npc_edits import NpcUpdate
from rules.street.city.npcs import CityNpc, NpcRole, TurfHolder
from rules.street.name_generator import generate_name
from rules.street.traits import Trait


def list_npcs(context: ReadContext, *, include_secrets: bool = False) -> Collection[CityNpc]:
    if include_secrets:
        context.require_referee("read the GM's notes")
    return lookups.index_npcs(context.state, include_secrets=include_secrets).values()


def get_with_secrets(context: ReadContext, npc_id: str) -> CityNpc:
    context.require_referee("read the GM's notes")
    npc = context.state.get(CityNpc, npc_id)
    context.require_secret_access("read these notes", npc)
    return npc


def save_npc(context: ActionContext, name: str, update: NpcUpdate) -> CityNpc:
    """Update the NPC named `name`, or create it if `update.role` is set."""
    state = context.transaction
    context.require_referee("change the city's cast")
    old = lookups.find_holder(context, name)
    if isinstance(old, BadGuy):
        raise ActionError(
            f"{old.name} is a bad guy. Use /badguy edit, or /city turf to give them turf."
        )
    if old:
        context.require_secret_access(f"open the file on {old.name}", old)
        base = old
    elif update.role:
        base = npc_edits.build_npc(state, name, update.role, is_known=not context.is_gm)
    else:
        hint = "To add someone new, give the role option."
        raise lookups.build_unknown_name_error(context, name, hint)
    new = npc_edits.apply_update(base, update)
    if new == old:
        return new
    if old is None or new.folded_name != old.folded_name:
        _require_all_names_readable(context)
    if old and (old.is_criminal, old.is_known) != (new.is_criminal, new.is_known):
        territory = turf.list_territory(state, old)
        context.require_secret_access(f"make that change to {old.name}", *territory)
    return npc_edits.save_npc(state, old, new)


def add_secret_villain(
    context: ActionContext,
    name: str | None,
    rating: int | None,
    notes: str | None,
    traits: tuple[Trait, ...] | None = None,
) -> CityNpc:
    """Store a secret bad guy as an unknown villain, because a `BadGuy` has a public name."""
    context.require_gm("keep a bad guy secret")
    name = generate_name(context.transaction) if name is None else name
    if existing := lookups.find_holder(context, name):
        raise ActionError(f"The name {existing.name} is taken. Pick another.")
    return save_npc(
        context, name, NpcUpdate(NpcRole.VILLAIN, rating=rating or 1, notes=notes, traits=traits)
    )


def reveal_villain(context: ActionContext, holder: TurfHolder) -> BadGuy:
    """Convert `holder` to a bad guy that can be added to a scene."""
    if not npcs.can_read_name(context.state, holder):
        raise RestrictedSecretError("bring in that villain")
    if isinstance(foe := encounters.reveal_holder(context.transaction, holder), BadGuy):
        return foe
    raise ActionError(
        f"Only a villain can be fought, and only by a hero. {holder.name} stays in the cast."
    )


def remove_npc(context: ActionContext, name: str) -> None:
    context.require_referee("change the city's cast")
    npc = lookups.find_holder(context, name)
    if npc is None:
        raise lookups.build_unknown_name_error(context, name, "/city who lists the cast.")
    if isinstance(npc, BadGuy):
        raise ActionError(
            f"{npc.name} is a bad guy. Use /badguy remove, or /city turf with remove."
        )
    territory = turf.list_territory(context.transaction, npc)
    context.require_secret_access(f"remove {npc.name}", npc, *territory)
    npc_edits.remove_npc(context.transaction, npc)


def _require_all_names_readable(context: ReadContext) -> None:
    """Reject every new name while any is restricted: a collision would confirm a guess."""
    stored = context.state.get_name_index(CityNpc).values()
    if not all(npcs.can_read_name(context.state, npc) for npc in stored):
        raise RestrictedSecretError(
            "add to this city's cast or rename its members", "/badguy add makes a bad guy."
        )
