"""A punk's point-buy build and its cost."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from msgspec import Meta, field

from rules.errors import ActionError
from rules.formatting import format_count
from rules.gutter.skills import SKILL_LIMIT, Skill
from rules.house_rules import LabelStyle
from rules.names import fold_name
from rules.types import Id, Name, StoredStruct

ABILITY_COST = 4
PENALTY_REFUND = 2
SKILL_COST = 2
COMBAT_COST = 3
ADVANTAGE_COST = 5
DISADVANTAGE_REFUND = 3

# Refunds past these thresholds require the GM's approval.
MIN_UNAPPROVED_BONUS = -3
MAX_UNAPPROVED_DISADVANTAGES = 3

ABILITY_RANGE = range(-6, 19)  # 25 values, the option limit of a Discord select
COMBAT_RANGE = range(25)
MAX_CUSTOM_TRAITS = 8

type AbilityBonus = Annotated[int, Meta(ge=ABILITY_RANGE[0], le=ABILITY_RANGE[-1])]
type CombatBonus = Annotated[int, Meta(ge=0, le=COMBAT_RANGE[-1])]
type CustomTraitIds = Annotated[tuple[Id, ...], Meta(max_length=MAX_CUSTOM_TRAITS)]


class Ability(StrEnum):
    CUNNING = "cunning"
    BRAWN = "brawn"
    DEXTERITY = "dexterity"
    CHARISMA = "charisma"


class Weapon(StrEnum):
    """The three combat stats that attack."""

    ARMED = "armed"
    UNARMED = "unarmed"
    RANGED = "ranged"


class Location(StrEnum):
    HEAD = "head"
    TORSO = "torso"
    LEFT_ARM = "left arm"
    RIGHT_ARM = "right arm"
    LEFT_LEG = "left leg"
    RIGHT_LEG = "right leg"


class Advantage(StrEnum):
    MAGE = "mage"
    DIVINE = "divine"
    TOUGH = "tough"
    KNOWN_DEMON = "known demon"
    UNKNOWN_DEMONS = "unknown demons"
    FORBIDDEN_KNOWLEDGE = "forbidden knowledge"


ADVANTAGE_NAMES = {
    Advantage.MAGE: "Mage",
    Advantage.DIVINE: "Connection to the Divine",
    Advantage.TOUGH: "Tough",
    Advantage.KNOWN_DEMON: "Demon Name: one known",
    Advantage.UNKNOWN_DEMONS: "Demon Names: 2d4 unknown",
    Advantage.FORBIDDEN_KNOWLEDGE: "Forbidden Knowledge",
}
COMBAT_STATS = ("dodge", *Weapon)


class PointCost(NamedTuple):
    description: str
    points: int


class Build(StoredStruct):
    cunning: AbilityBonus = 0
    brawn: AbilityBonus = 0
    dexterity: AbilityBonus = 0
    charisma: AbilityBonus = 0
    dodge: CombatBonus = 0
    armed: CombatBonus = 0
    unarmed: CombatBonus = 0
    ranged: CombatBonus = 0
    skills: Annotated[tuple[Skill, ...], Meta(max_length=SKILL_LIMIT)] = ()
    advantages: tuple[Advantage, ...] = ()
    old_injuries: tuple[Location, ...] = ()
    custom_advantage_ids: CustomTraitIds = field(name="added_advantages", default=())
    custom_disadvantage_ids: CustomTraitIds = field(name="added_disadvantages", default=())
    god: Name | None = None
    demon: Name | None = None
    """The true name, for `Advantage.KNOWN_DEMON`."""
    knowledge: Name | None = None
    """The subject, for `Advantage.FORBIDDEN_KNOWLEDGE`."""

    def __post_init__(self) -> None:
        traits = (*self.advantages, *self.old_injuries, *self.custom_trait_ids)
        if len(set(traits)) < len(traits):
            raise ActionError("An advantage or a disadvantage can be taken only once.")
        if {Advantage.KNOWN_DEMON, Advantage.UNKNOWN_DEMONS} <= {*self.advantages}:
            raise ActionError("Demon Name gives one known demon or 2d4 unknown ones. Pick one.")
        names = {*map(str, Ability)}
        for skill in self.skills:
            if fold_name(skill.name) in names:
                raise ActionError(
                    f"{skill.name} is on the sheet already. Give each skill its own name."
                )
            names.add(fold_name(skill.name))

    @property
    def custom_trait_ids(self) -> tuple[str, ...]:
        return (*self.custom_advantage_ids, *self.custom_disadvantage_ids)

    @property
    def disadvantage_count(self) -> int:
        return len(self.old_injuries) + len(self.custom_disadvantage_ids)

    @property
    def cost(self) -> int:
        return sum(cost.points for cost in self.list_costs())

    def get_bonus(self, stat: str) -> int:
        """Return the bonus of `stat`, which names an ability or a combat stat."""
        return int(getattr(self, stat))

    def list_costs(self) -> list[PointCost]:
        advantage_count = len(self.advantages) + len(self.custom_advantage_ids)
        bonuses = [self.get_bonus(ability) for ability in Ability]
        rates = (
            ("abilities", sum(bonus for bonus in bonuses if bonus > 0), ABILITY_COST),
            ("combat", sum(map(self.get_bonus, COMBAT_STATS)), COMBAT_COST),
            ("skills", sum(skill.bonus for skill in self.skills), SKILL_COST),
            ("advantages", advantage_count, ADVANTAGE_COST),
            ("penalties", -sum(bonus for bonus in bonuses if bonus < 0), -PENALTY_REFUND),
            ("disadvantages", self.disadvantage_count, -DISADVANTAGE_REFUND),
        )
        return [
            PointCost(f"{label} {count} × {abs(rate)}", count * rate)
            for label, count, rate in rates
            if count
        ]

    def require_within_budget(self, budget: int, name: str) -> None:
        if (excess := self.cost - budget) > 0:
            parts = (
                f"{'+' if cost.points > 0 else '−'} {abs(cost.points)} ({cost.description})"
                for cost in self.list_costs()
            )
            raise ActionError(
                f"{name} is {format_count(excess, 'point')} over: "
                f"{' '.join(parts).removeprefix('+ ')} = {self.cost}, on a budget of {budget}."
            )

    def list_approval_reasons(self, approved_build: Build | None = None) -> list[str]:
        """List the refunds that require the GM's approval and exceed those of `approved_build`."""
        baseline = approved_build or Build()
        reasons = [
            f"{ability.title()} {self.get_bonus(ability)}"
            for ability in Ability
            if self.get_bonus(ability) < min(MIN_UNAPPROVED_BONUS, baseline.get_bonus(ability))
        ]
        if self.disadvantage_count > max(MAX_UNAPPROVED_DISADVANTAGES, baseline.disadvantage_count):
            reasons.append(f"{self.disadvantage_count} disadvantages")
        return reasons


def get_ability_cost(bonus: int) -> int:
    return bonus * (ABILITY_COST if bonus > 0 else PENALTY_REFUND)


def get_injury_label(labels: LabelStyle) -> str:
    return "Cripple" if labels is LabelStyle.AS_PRINTED else "Old Injury"
