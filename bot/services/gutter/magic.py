"""Casting spells and resting."""

from bot.services.context import ActionContext
from rules.errors import ActionError
from rules.gutter import magic
from rules.gutter.choices import get_open_choice
from rules.gutter.fighters import Punk
from rules.gutter.magic import MagicType, SpellConfirmation


def cast_spell(
    context: ActionContext, punk: Punk, magic_type: MagicType, spell: str | None = None
) -> Punk | SpellConfirmation:
    context.require_player(punk)
    return magic.cast_spell(context.transaction, punk, magic_type, spell)


def resolve_confirmation(
    context: ActionContext, confirmation_id: str, *, is_confirmed: bool
) -> Punk:
    confirmation = get_open_choice(context.transaction, SpellConfirmation, confirmation_id)
    punk = context.transaction.get(Punk, confirmation.subject_id)
    context.require_player(punk)
    if is_confirmed:
        magic_type, spell = confirmation.magic, confirmation.spell
        magic.cast_spell(context.transaction, punk, magic_type, spell, is_confirmed=True)
    else:
        magic.cancel_spell(context.transaction, punk, confirmation)
    return context.transaction.get(Punk, punk.id)


def rest_punk(context: ActionContext, punk: Punk) -> Punk:
    context.require_player(punk)
    return magic.apply_rest(context.transaction, punk)


def rest_all_punks(context: ActionContext, character_name: str | None) -> None:
    if character_name is not None:
        raise ActionError("Name a character or choose everyone, not both.")
    context.require_gm("put everyone to bed")
    magic.rest_all_punks(context.transaction)
