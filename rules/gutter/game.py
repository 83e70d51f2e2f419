"""Gutterpunk's `Game` definition and cross-document validation."""

from rules.errors import ActionError
from rules.game import Game
from rules.gutter import custom_traits
from rules.gutter.build import Advantage
from rules.gutter.creation import FinishedPunkDraft, NewPunkDraft, PunkEditDraft
from rules.gutter.custom_traits import LIMIT_PER_TYPE, CustomTrait, TraitType
from rules.gutter.fighters import Foe, Punk
from rules.gutter.finds import FindsTable
from rules.gutter.wounds import CHOICE_TYPES
from rules.oracle_twists import FoeFilter, TwistTable
from rules.resources import load_toml
from rules.state import StateReader


def validate_state(state: StateReader) -> None:
    """Check the invariants that span several documents."""
    for trait_type in TraitType:
        if len(custom_traits.list_custom_traits(state, trait_type)) > LIMIT_PER_TYPE:
            raise ActionError(f"A campaign adds at most {LIMIT_PER_TYPE} {trait_type}s.")
    for punk in state.list_all(Punk):
        _validate_punk(state, punk)


def _validate_punk(state: StateReader, punk: Punk) -> None:
    punk.build.require_within_budget(punk.budget, punk.name)
    if foe := state.find_by_name(Foe, punk.name) or state.find(Foe, punk.id):
        raise ActionError(
            f"The character {punk.name} and the foe {foe.name} share a name or an id."
        )
    if custom_traits.prune_build(state, punk.build) != punk.build:
        raise ActionError(f"{punk.name} has an advantage or disadvantage that the campaign lacks.")
    if punk.has_advantage(Advantage.UNKNOWN_DEMONS) and punk.unknown_demon_count is None:
        raise ActionError(f"{punk.name} knows unknown demons' names, but not how many.")
    if len({debt.id for debt in punk.debts}) < len(punk.debts):
        raise ActionError(f"Two of {punk.name}'s tasks share an id.")
    if punk.is_active and (
        punk.is_retired or len(state.list_by_tag(Punk, f"seat:{punk.owner}")) > 1
    ):
        raise ActionError(
            f"{punk.name} is active, but is retired or is not their owner's only active punk."
        )


GUTTER = Game(
    key="gutter",
    title="Gutterpunk",
    character_type=Punk,
    document_types=(
        Foe,
        CustomTrait,
        FindsTable,
        NewPunkDraft,
        FinishedPunkDraft,
        PunkEditDraft,
        *CHOICE_TYPES,
    ),
    command_hint="Here you play with /sheet, /gutter check and /gutter attack.",
    validate_state=validate_state,
    twist_table=load_toml(__package__, "oracle.toml", TwistTable),
    twist_foe_filter=FoeFilter(Foe, lambda foe: not foe.is_dead),
    house_rule_names=("labels", "gutterpunk_points"),
    foe_type=Foe,
)
