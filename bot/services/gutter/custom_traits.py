"""Editing the campaign's custom advantages and disadvantages."""

from bot.services.context import ActionContext
from rules.gutter import custom_traits
from rules.gutter.custom_traits import CustomTrait, TraitType


def require_list_editor(context: ActionContext) -> None:
    context.require_referee("change the campaign's lists")


def save_custom_trait(
    context: ActionContext, name: str, trait_type: TraitType, effect: str
) -> None:
    require_list_editor(context)
    custom_traits.save_custom_trait(context.transaction, name, trait_type, effect)


def remove_custom_trait(context: ActionContext, trait_id: str) -> None:
    require_list_editor(context)
    trait = context.transaction.get(CustomTrait, trait_id)
    custom_traits.remove_custom_trait(context.transaction, trait)
