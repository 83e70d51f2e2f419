"""Claim and answer bluffs. The GM can neither read a player's hidden die nor claim for them."""

from bot.services.context import ActionContext, ReadContext
from bot.services.spy import permissions
from rules.errors import ActionError
from rules.spy import bluffs
from rules.spy.bluffs import Bluff
from rules.spy.roll_state import Roll


def find_visible_face(context: ReadContext, bluff: Bluff) -> int | None:
    """Return the hidden face if it exists and the caller is the player who rolled it."""
    is_own_bluff = bluff.attempt.player == context.caller.user_id
    hidden_die = bluffs.find_hidden_die(context.state, bluff) if is_own_bluff else None
    return hidden_die.face if hidden_die else None


def reroll_hidden_die(context: ActionContext, bluff_id: str) -> Bluff:
    return bluffs.reroll_hidden_die(context.transaction, get_own_bluff(context, bluff_id))


def claim_face(context: ActionContext, bluff_id: str, die_id: str, face: int) -> Bluff:
    bluff = get_own_bluff(context, bluff_id)
    if die_id != bluff.die_id:
        raise ActionError("The cup has been shaken since. See /pending for the new die.")
    return bluffs.claim_face(context.transaction, bluff, face)


def call_bluff(context: ActionContext, bluff_id: str, version: str) -> Roll:
    bluff = _get_refereed_bluff(context, bluff_id, version)
    return bluffs.call_bluff(context.transaction, bluff)


def accept_claim(context: ActionContext, bluff_id: str, version: str) -> Roll:
    bluff = _get_refereed_bluff(context, bluff_id, version)
    return bluffs.accept_claim(context.transaction, bluff)


def resolve_claim_randomly(context: ActionContext, bluff_id: str, version: str) -> Roll:
    bluff = _get_refereed_bluff(context, bluff_id, version)
    return bluffs.resolve_claim_randomly(context.transaction, bluff)


def cancel_bluff(context: ActionContext, bluff_id: str) -> None:
    bluff = _get_open_bluff(context, bluff_id)
    permissions.require_referee(context, bluff.attempt, "scrap a bluff")
    bluffs.cancel_bluff(context.transaction, bluff)


def _get_open_bluff(context: ActionContext, bluff_id: str) -> Bluff:
    if bluff := context.transaction.find(Bluff, bluff_id):
        return bluff
    raise ActionError("That bluff is settled or undone. See /journal.")


def get_own_bluff(context: ActionContext, bluff_id: str) -> Bluff:
    bluff = _get_open_bluff(context, bluff_id)
    if bluff.attempt.player != context.caller.user_id:
        raise ActionError(f"Hands off. Only {bluff.attempt.name}'s player touches that cup.")
    return bluff


def _get_refereed_bluff(context: ActionContext, bluff_id: str, version: str) -> Bluff:
    bluff = _get_open_bluff(context, bluff_id)
    permissions.require_referee(context, bluff.attempt, "answer a bluff")
    if version != bluff.version:
        raise ActionError("That claim has been taken back since. See /pending.")
    return bluff
