"""The list of advantages and disadvantages, and the modal that adds one."""

from bot.services.context import ReadContext
from bot.views.gutter.components import ADVANTAGES, INJURY_DESCRIPTION
from bot.views.markdown import escape_markdown, format_bold, format_subtext, join_with_dots
from bot.views.message import Button, Card, Select, SelectOption
from bot.views.modal import Modal, TextInput
from bot.views.pagination import paginate
from rules.gutter.build import ADVANTAGE_COST, DISADVANTAGE_REFUND, get_injury_label
from rules.gutter.custom_traits import TraitType, list_custom_traits
from rules.gutter.fighters import LINE_LIMIT
from rules.house_rules import HouseRules

_COST_LABELS = {
    TraitType.ADVANTAGE: f"costs {ADVANTAGE_COST}",
    TraitType.DISADVANTAGE: f"gives {DISADVANTAGE_REFUND} back",
}


def render_trait_list(context: ReadContext, page_index: int) -> Card:
    """Render a page of traits. The built-in traits fill the first page."""
    injury_label = get_injury_label(context.state.get_singleton(HouseRules).labels)
    built_in_rows = [
        (TraitType.ADVANTAGE, name, effect, "") for name, effect in ADVANTAGES.values()
    ]
    built_in_rows.append(
        (TraitType.DISADVANTAGE, injury_label, f"Pick a body part. {INJURY_DESCRIPTION}", "")
    )
    custom_rows = [
        (trait_type, trait.name, trait.effect or "", trait.id)
        for trait_type in TraitType
        for trait in list_custom_traits(context.state, trait_type)
    ]
    page = paginate(
        [*built_in_rows, *custom_rows], page_index, len(built_in_rows), ("gutter.traits",)
    )
    lines = [_format_trait(trait_type, name, effect) for trait_type, name, effect, _ in page.items]
    remove_options = [SelectOption(name, id_) for _, name, _, id_ in page.items if id_]
    edit_controls = (
        Select("Remove one", ("gutter.trait.remove",), remove_options),
        [Button(f"Add {trait_type}", ("gutter.trait", trait_type)) for trait_type in TraitType],
    )
    return Card(
        "The GM's additions" if remove_options else "Advantages and disadvantages",
        lines,
        [page.buttons, *(edit_controls if context.can_referee() else ())],
        footer=page.footer,
        ephemeral=True,
    )


def build_trait_modal(trait_type: TraitType) -> Modal:
    fields = [
        TextInput("name", "Name", description="A name that you added before changes that one."),
        TextInput("effect", "What it does", required=False, max_length=LINE_LIMIT),
    ]
    return Modal(
        f"New {trait_type}: {_COST_LABELS[trait_type]}", ("gutter.trait.sent", trait_type), fields
    )


def _format_trait(trait_type: TraitType, name: str, effect: str) -> str:
    details = join_with_dots(_COST_LABELS[trait_type], escape_markdown(effect))
    return f"{format_bold(name)}\n{format_subtext(details)}"
