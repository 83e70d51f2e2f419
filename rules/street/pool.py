"""Build a roll's pool: its dice count and its labeled modifiers."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from rules.dice import DICE_LIMIT
from rules.errors import ActionError
from rules.formatting import format_list, format_signed
from rules.house_rules import HouseRules, is_auto_gm_running
from rules.state import StateReader
from rules.street import bad_guys, difficulty, heat, odds
from rules.street.areas import Area, Level
from rules.street.bad_guys import BadGuy
from rules.street.gimmicks import Drawback, Gimmick, OneUseGimmick
from rules.street.heroes import Hero, TreatmentType
from rules.street.injuries import InjuryPenalty
from rules.street.modifiers import Modifier, ModifierSource
from rules.street.roll_parameters import RollParameters
from rules.types import Amount, Name, StoredStruct

BOOST_COST = 2


class PoolTerm(StoredStruct):
    label: Name
    amount: Amount
    is_dice: bool = False

    def __str__(self) -> str:
        unit = "" if not self.is_dice else " die" if abs(self.amount) == 1 else " dice"
        return f"{format_signed(self.amount)}{unit} {self.label}"


class Pool(StoredStruct):
    rating: Name
    """The label of the base level, in the campaign's label style."""
    dice_count: Annotated[int, Meta(ge=1, le=DICE_LIMIT)] = field(name="dice")
    modifier: Amount
    terms: Annotated[tuple[PoolTerm, ...], Meta(max_length=250)] = field(name="parts")

    @property
    def odds(self) -> odds.Odds:
        return odds.calculate_odds(self.dice_count, self.modifier)

    @property
    def max_total(self) -> int:
        return 6 * min(self.dice_count, odds.KEPT_DICE_COUNT) + self.modifier

    @property
    def dice_explanation(self) -> str:
        return format_list([self.rating, *(str(term) for term in self.terms if term.is_dice)])


def build_pool_from_terms(state: StateReader, level: Level, terms: list[PoolTerm]) -> Pool:
    """Sum `terms` onto `level`. Below one die, roll one at -1 for each missing die."""
    dice_count = level + sum(term.amount for term in terms if term.is_dice)
    if dice_count > DICE_LIMIT:
        raise ActionError(
            f"A roll takes at most {DICE_LIMIT} dice, and that comes to {dice_count}."
        )
    if dice_count < 1:
        terms = [*terms, PoolTerm(label="out of dice", amount=dice_count - 1)]
    return Pool(
        rating=level.get_label(state.get_singleton(HouseRules).labels),
        dice_count=max(dice_count, 1),
        modifier=sum(term.amount for term in terms if not term.is_dice),
        terms=tuple(terms),
    )


def build_pool(
    state: StateReader, hero: Hero, parameters: RollParameters, *, include_secrets: bool
) -> Pool:
    """Build the pool of `hero`. Unless `include_secrets` is true, omit the foe's hidden traits."""
    terms = [
        PoolTerm(label=g.name, amount=g.rating) for g in list_active_gimmicks(hero, parameters)
    ]
    if terms and is_auto_gm_running(state):
        excess = sum(t.amount for t in terms) - difficulty.get_parameters(state).gimmick_bonus_limit
        terms += [PoolTerm(label="gimmick limit", amount=-excess)] if excess > 0 else []
    if parameters.healing_column:
        terms += _list_healing_terms(hero, parameters)
    else:
        modifiers = list_applicable_modifiers(hero, parameters)
        terms += _list_declared_terms(hero, parameters)
        terms += (PoolTerm(label=modifier.label, amount=modifier.amount) for modifier in modifiers)
        terms += _list_penalty_terms(state, hero, parameters)
        if foe := bad_guys.find_by_target(state, parameters.target):
            terms += _list_trait_terms(state, foe, parameters.area, include_secrets=include_secrets)
    terms += list_manual_terms(parameters)
    return build_pool_from_terms(state, hero.ratings[parameters.area.rated_area], terms)


def list_manual_terms(parameters: RollParameters) -> Iterator[PoolTerm]:
    if parameters.modifier:
        yield PoolTerm(label="by hand", amount=parameters.modifier)
    if parameters.extra_dice:
        yield PoolTerm(label="by hand", amount=parameters.extra_dice, is_dice=True)


def is_certain_miss(pool: Pool, hero: Hero) -> bool:
    boost = 1 if hero.xp >= BOOST_COST else 0
    return pool.max_total + boost < odds.MIXED_THRESHOLD


def calculate_success_chance(
    state: StateReader, hero: Hero, parameters: RollParameters
) -> Fraction:
    """Return the probability of a 6 or more, counting an XP boost and omitting hidden traits."""
    pool = build_pool(state, hero, parameters, include_secrets=False)
    boost = 1 if hero.xp >= BOOST_COST else 0
    return 1 - odds.calculate_odds(pool.dice_count, pool.modifier + boost).miss


def list_active_gimmicks(hero: Hero, parameters: RollParameters) -> list[Gimmick]:
    def is_active(gimmick: Gimmick) -> bool:
        if gimmick.id in parameters.included_gimmick_ids:
            return True
        is_excluded = gimmick.id in parameters.excluded_gimmick_ids
        return not (is_excluded or gimmick.is_cumbersome or parameters.healing_column)

    return list(filter(is_active, _list_applicable_gimmicks(hero, parameters)))


def list_unconfirmed_gimmicks(
    state: StateReader, hero: Hero, parameters: RollParameters
) -> list[Gimmick]:
    """List the cumbersome gimmicks that `parameters` neither includes nor excludes.

    Immobile gimmicks are omitted at `EXPOSURE_THRESHOLD`, where the hero cannot go home.
    """
    if parameters.healing_column:
        return []
    return [
        gimmick
        for gimmick in _list_applicable_gimmicks(hero, parameters)
        if gimmick.is_cumbersome
        and gimmick.id not in (*parameters.included_gimmick_ids, *parameters.excluded_gimmick_ids)
        and not (
            gimmick.drawback is Drawback.IMMOBILE
            and heat.get_heat(state, hero) >= heat.EXPOSURE_THRESHOLD
        )
    ]


def get_one_use_gimmick(hero: Hero, parameters: RollParameters) -> OneUseGimmick | None:
    if parameters.one_use_id is None:
        return None
    gimmick = next((g for g in hero.one_use_gimmicks if g.id == parameters.one_use_id), None)
    if gimmick is None:
        raise ActionError(f"{hero.name} no longer has that one-use gimmick. See /sheet.")
    if not gimmick.is_applicable(parameters.area.rated_area, parameters.target):
        raise ActionError(f"That one-use gimmick doesn't fit this roll: it is {gimmick}.")
    return gimmick


def list_applicable_modifiers(hero: Hero, parameters: RollParameters) -> list[Modifier]:
    return [
        modifier
        for modifier in hero.modifiers
        if modifier.applies_to(parameters.area, parameters.target, parameters.involving)
        and (parameters.follows_sneak or modifier.source is not ModifierSource.SURPRISE)
    ]


def _list_applicable_gimmicks(hero: Hero, parameters: RollParameters) -> list[Gimmick]:
    area = parameters.area.rated_area
    return [gimmick for gimmick in hero.gimmicks if area in gimmick.scope and gimmick.is_available]


def _list_declared_terms(hero: Hero, parameters: RollParameters) -> Iterator[PoolTerm]:
    if gimmick := get_one_use_gimmick(hero, parameters):
        yield PoolTerm(label=gimmick.name, amount=gimmick.rating)
    for obsession in hero.obsessions:
        if obsession.name == parameters.obsession:
            dice_count = obsession.rating if parameters.obsession_helps else -obsession.rating
            yield PoolTerm(label=obsession.name, amount=dice_count, is_dice=True)


def _list_penalty_terms(
    state: StateReader, hero: Hero, parameters: RollParameters
) -> Iterator[PoolTerm]:
    area, current_heat = parameters.area, heat.get_heat(state, hero)
    for gimmick in hero.gimmicks:
        if gimmick.hampered_area is area.rated_area and gimmick.is_available:
            yield PoolTerm(label=gimmick.name, amount=-1)
    if parameters.retry_count:
        yield PoolTerm(label="trying again", amount=-parameters.retry_count)
    penalty = InjuryPenalty.NONE if hero.scene_state.ignores_injuries else hero.injuries.penalty
    if penalty is InjuryPenalty.MINUS_ONE:
        yield PoolTerm(label="injuries", amount=-1)
    elif penalty:
        yield PoolTerm(label="injuries", amount=1 - penalty, is_dice=True)
    is_alert_relevant = parameters.alarm_override
    if is_alert_relevant is None:
        is_alert_relevant = area in (Area.FIGURE, Area.SNEAK)
    if current_heat >= heat.HUNTED_THRESHOLD and is_alert_relevant:
        yield PoolTerm(label="city on alert", amount=-1)
    if current_heat >= heat.EXPOSURE_THRESHOLD and area is Area.NORMAL:
        yield PoolTerm(label="unmasked", amount=-1, is_dice=True)


def _list_trait_terms(
    state: StateReader, foe: BadGuy, area: Area, *, include_secrets: bool
) -> Iterator[PoolTerm]:
    hidden_amount = 0
    for trait in foe.traits:
        if amount := trait.get_sign(area) * bad_guys.get_trait_strength(state, foe):
            if trait in foe.revealed:
                yield PoolTerm(label=trait.value, amount=amount)
            else:
                hidden_amount += amount
    if hidden_amount and include_secrets:
        yield PoolTerm(label="circumstances", amount=hidden_amount)


def _list_healing_terms(hero: Hero, parameters: RollParameters) -> Iterator[PoolTerm]:
    recovery = hero.recovery
    if parameters.healing_column and parameters.healing_column.is_wound:
        if recovery.treatment is TreatmentType.BACK_ALLEY:
            yield PoolTerm(label=TreatmentType.BACK_ALLEY.value, amount=-1)
        if recovery.has_treatment_penalty:
            yield PoolTerm(label="taking a bad turn", amount=-2)
    elif recovery.has_rest_penalty:
        yield PoolTerm(label="taking a bad turn", amount=-1)
