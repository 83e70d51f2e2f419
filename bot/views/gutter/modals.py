"""The modals that edit a `BuildPlan`."""

from collections.abc import Iterable

from bot.services.context import ReadContext
from bot.views.gutter.components import ADVANTAGES, INJURY_DESCRIPTION
from bot.views.message import SelectOption
from bot.views.modal import Modal, SelectField, TextInput
from rules.formatting import format_count, format_signed
from rules.gutter.build import (
    ABILITY_RANGE,
    ADVANTAGE_COST,
    COMBAT_COST,
    COMBAT_RANGE,
    COMBAT_STATS,
    DISADVANTAGE_REFUND,
    SKILL_COST,
    Ability,
    Advantage,
    Location,
    get_ability_cost,
    get_injury_label,
)
from rules.gutter.creation import get_budget
from rules.gutter.custom_traits import TraitType, list_custom_traits
from rules.gutter.plans import STARTING_ITEM_COUNT, BuildPlan
from rules.gutter.skills import format_skills
from rules.house_rules import HouseRules

ITEM_KEYS = tuple(f"item{number}" for number in range(1, STARTING_ITEM_COUNT + 1))

DETAIL_FIELDS = {
    "god": ("Your god", Advantage.DIVINE),
    "demon": ("Your demon's true name", Advantage.KNOWN_DEMON),
    "knowledge": ("What you should not know", Advantage.FORBIDDEN_KNOWLEDGE),
}


def build_basics_modal(context: ReadContext, plan: BuildPlan | None) -> Modal:
    skills = format_skills(plan.build.skills) if plan else ""
    hint = f"Make them up, like pickpocket +2, lying +1. Each +1 costs {SKILL_COST} points."
    fields = [
        TextInput("name", "Name", plan.name if plan else ""),
        TextInput("skills", "Skills", skills, hint, required=False, max_length=1_000),
    ]
    if not (plan and plan.base_build):
        gear = dict(zip(ITEM_KEYS, plan.gear if plan else (), strict=False))
        labels = ("Something that you carry", "And one thing more")
        fields += [
            TextInput(key, label, gear.get(key, ""), required=False)
            for key, label in zip(ITEM_KEYS, labels, strict=True)
        ]
    points = context.state.get_singleton(HouseRules).gutterpunk_points
    title = (
        f"Name and skills: {format_remaining_points(context, plan)}"
        if plan
        else f"A new punk: {points} points"
    )
    return Modal(title, ("gutter.basics.sent", plan and plan.punk_id), fields)


def build_abilities_modal(context: ReadContext, plan: BuildPlan) -> Modal:
    costs = {bonus: get_ability_cost(bonus) for bonus in ABILITY_RANGE}
    return _build_bonus_modal(
        f"Abilities: {format_remaining_points(context, plan)}", plan, Ability, costs
    )


def build_combat_modal(context: ReadContext, plan: BuildPlan) -> Modal:
    costs = {bonus: bonus * COMBAT_COST for bonus in COMBAT_RANGE}
    return _build_bonus_modal(
        f"Combat: {format_remaining_points(context, plan)}", plan, COMBAT_STATS, costs
    )


def build_advantages_modal(context: ReadContext, plan: BuildPlan) -> Modal:
    build = plan.build
    injury_label = get_injury_label(context.state.get_singleton(HouseRules).labels)
    selected = {*build.advantages, *build.old_injuries, *build.custom_trait_ids}

    def build_select(
        key: str, trait_type: TraitType, built_in: Iterable[tuple[str, str, str]], hint: str
    ) -> SelectField:
        custom = [
            (trait.name, trait.id, trait.effect)
            for trait in list_custom_traits(context.state, trait_type)
        ]
        options = [
            SelectOption(label, value, effect, value in selected)
            for label, value, effect in (*built_in, *custom)
        ]
        return SelectField(key, key.title(), options, hint, 0, len(options))

    advantages = [(name, advantage, effect) for advantage, (name, effect) in ADVANTAGES.items()]
    injuries = [(f"{injury_label}: {part}", part, INJURY_DESCRIPTION) for part in Location]
    cost_hint = f"Each costs {ADVANTAGE_COST} points."
    refund_hint = f"Each gives {DISADVANTAGE_REFUND} points back."
    fields: list[SelectField | TextInput] = [
        build_select("advantages", TraitType.ADVANTAGE, advantages, cost_hint),
        build_select("disadvantages", TraitType.DISADVANTAGE, injuries, refund_hint),
    ]
    for key, (label, advantage) in DETAIL_FIELDS.items():
        hint = f"For {ADVANTAGES[advantage][0]}"
        fields.append(TextInput(key, label, getattr(build, key) or "", hint, required=False))
    title = f"Advantages: {format_remaining_points(context, plan)}"
    return Modal(title, ("gutter.advantages.sent", plan.punk_id), fields)


def format_remaining_points(context: ReadContext, plan: BuildPlan) -> str:
    remaining = get_budget(context.state, plan) - plan.build.cost
    return f"{format_count(abs(remaining), 'point')} {'over' if remaining < 0 else 'left'}"


def _build_bonus_modal(
    title: str, plan: BuildPlan, stats: Iterable[str], costs: dict[int, int]
) -> Modal:
    labels = {bonus: _format_bonus_cost(bonus, cost) for bonus, cost in costs.items()}
    fields = []
    for stat in stats:
        current_bonus = plan.build.get_bonus(stat)
        options = [
            SelectOption(label, str(bonus), is_selected=bonus == current_bonus)
            for bonus, label in labels.items()
        ]
        fields.append(SelectField(stat, stat.title(), options))
    return Modal(title, ("gutter.bonuses.sent", plan.punk_id), fields)


def _format_bonus_cost(bonus: int, cost: int) -> str:
    cost_text = f"costs {cost}" if cost >= 0 else f"gives {-cost} back"
    return f"{format_signed(bonus)} · {cost_text}"
