"""The effects, options and outcomes that moves are built from.

An effect holds both its function and its description, which is the text of its button.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from rules.formatting import format_signed
from rules.state import StateReader, StateTransaction
from rules.street import bad_guys, defeats, heat, hero_effects, scenes
from rules.street.areas import Area, Level, RatedArea
from rules.street.bad_guys import BadGuy
from rules.street.heroes import Hero
from rules.street.injuries import InjuryColumn
from rules.street.modifiers import Modifier, ModifierSource
from rules.street.roll_documents import Roll, RollPrompt
from rules.street.traits import Trait

type Update[T] = Callable[[StateTransaction, T], object]


class Effect(NamedTuple):
    description: str = ""
    apply: Update[Hero] | None = None
    """Receives the hero as updated by the preceding effects."""
    prompt: RollPrompt | None = None
    revealed_trait: Trait | None = None
    """A trait that is revealed when this effect is offered, even if it is not chosen."""
    is_available: bool = True
    is_permanent: bool = False


class RequiredInput(Enum):
    """The modal input that an option requires."""

    NAME = auto()
    ONE_USE = auto()


class OutcomeOption(NamedTuple):
    key: str
    title: str
    effects: Sequence[Effect] = ()
    required_input: RequiredInput | None = None
    is_gm_only: bool = False

    @property
    def label(self) -> str:
        description = ", ".join(effect.description for effect in self.effects if effect.description)
        return f"{self.title}: {description}" if description else self.title

    @property
    def is_available(self) -> bool:
        return all(effect.is_available for effect in self.effects)

    @property
    def is_permanent(self) -> bool:
        return any(effect.is_permanent for effect in self.effects)


class Outcome(NamedTuple):
    caption: str
    effects: Sequence[Effect] = ()
    """Applied unconditionally."""
    options: Sequence[OutcomeOption] = ()
    """The alternatives, of which one is chosen."""


def build_option(key: str, title: str, *effects: Effect) -> OutcomeOption:
    return OutcomeOption(key, title, effects)


def build_prompt_effect(
    prompt: RollPrompt, description: str = "", *, is_available: bool = True
) -> Effect:
    return Effect(description, prompt=prompt, is_available=is_available)


class MoveContext:
    """A roll, its hero and its foe, with factory methods for the effects of a move.

    `foe` is None unless the roll's target is a bad guy who is at large.
    """

    __slots__ = ("foe", "hero", "result", "roll", "state", "target")

    def __init__(self, state: StateReader, roll: Roll) -> None:
        self.state, self.roll = state, roll
        self.result, self.target = roll.result, roll.parameters.target
        self.hero = state.get(Hero, roll.id)
        foe = bad_guys.find_by_target(state, self.target)
        self.foe = foe if foe and foe.is_at_large else None

    @property
    def is_target_gone(self) -> bool:
        """Whether the target has been defeated or removed, for example by a teammate."""
        return bad_guys.is_defeated_or_removed(self.state, self.target)

    def add_heat(self, amount: int) -> Effect:
        return Effect(f"Heat +{amount}", lambda state, hero: heat.change_heat(state, hero, amount))

    def modify_next_roll(self, amount: int, source: ModifierSource) -> Effect:
        def apply(state: StateTransaction, hero: Hero) -> None:
            if source is not ModifierSource.SURPRISE or self._is_in_scene(hero):
                hero_effects.add_modifier(state, hero, Modifier(amount=amount, source=source))

        return Effect(f"{format_signed(amount)} next", apply)

    def modify_roll_against_target(
        self, amount: int, source: ModifierSource, area: Area | None = None
    ) -> Effect:
        """Build a modifier against the roll's target, or for the next roll if there is none."""

        def apply(state: StateTransaction, hero: Hero) -> None:
            is_expired = source is ModifierSource.PRESSING and not self._is_in_scene(hero)
            if not is_expired and not bad_guys.is_defeated_or_removed(state, self.target):
                modifier = Modifier(amount=amount, source=source, target=self.target, area=area)
                hero_effects.add_modifier(state, hero, modifier)

        return Effect(f"{format_signed(amount)} {f'to {area}' if area else 'next'}", apply)

    def take_injuries(self, count: int, column: InjuryColumn | None = None) -> Effect:
        """Build an injury to the hero in the GM's column, else `column`, else the foe's column."""
        explicit_column = self.roll.parameters.injury_column or column
        foe = bad_guys.find_by_target(self.state, self.target)
        column = explicit_column or (foe.injury_column if foe else InjuryColumn.FISTS)
        injuries = self.hero.injuries.mark_boxes(column, count)
        description = f"take {column.format_count(count)}"
        if injuries.is_dying:
            description += " (dying)"
        elif injuries.penalty > self.hero.injuries.penalty:
            description += f" ({injuries.penalty})"
        return Effect(
            description,
            lambda state, hero: hero_effects.add_injuries(state, hero, column, count),
            revealed_trait=foe.weapon if foe and not explicit_column else None,
        )

    def deal_injuries(self, count: int) -> Effect:
        if self.foe and Trait.TOUGH in self.foe.traits and not self.roll.is_armed:
            return Effect("deal 0", revealed_trait=Trait.TOUGH)
        return self.update_foe_in_scene(
            lambda state, foe: defeats.apply_injuries(state, foe, count), f"deal {count}"
        )

    def update_foe(self, update: Update[BadGuy], description: str = "") -> Effect:
        def apply(state: StateTransaction, _hero: Hero) -> None:
            if self.foe:
                update(state, state.get(BadGuy, self.foe.id))

        return Effect(description, apply)

    def update_foe_in_scene(self, update: Update[BadGuy], description: str = "") -> Effect:
        """Build an effect that applies `update` only if the foe is still in the roll's scene."""
        return self.update_foe(
            lambda state, foe: foe.scene == self.roll.scene_id and update(state, foe), description
        )

    def release_foe(self) -> Effect:
        return self.update_foe_in_scene(scenes.release_foe)

    def regain_upper_hand(self) -> Effect:
        return Effect(
            "" if self.hero.scene_state.has_upper_hand else "upper hand",
            self._restrict_to_scene(hero_effects.regain_upper_hand),
        )

    def ignore_injuries(self) -> Effect:
        return Effect("ignore injuries", self._restrict_to_scene(hero_effects.ignore_injuries))

    def mark_broken(self) -> Effect:
        return Effect(apply=self._restrict_to_scene(hero_effects.mark_broken))

    def lose_upper_hand(self) -> Effect:
        def apply(state: StateTransaction, hero: Hero) -> None:
            hero_effects.lose_upper_hand(state, hero, self.roll.parameters.area)

        return Effect(apply=self._restrict_to_scene(apply))

    def drop_level(self, area: RatedArea) -> Effect:
        """Build a permanent level loss. It is unavailable at `LOUSY`, where it has no cost."""
        return Effect(
            f"{area} drops a level",
            lambda state, hero: hero_effects.decrease_level(state, hero, area),
            is_available=self.hero.ratings[area] is not Level.LOUSY,
            is_permanent=True,
        )

    def _is_in_scene(self, hero: Hero) -> bool:
        return self.roll.scene_id is not None and hero.scene_state.scene_id == self.roll.scene_id

    def _restrict_to_scene(self, update: Update[Hero]) -> Update[Hero]:
        """Wrap `update` so that it is skipped if the hero has left the roll's scene."""
        return lambda state, hero: self._is_in_scene(hero) and update(state, hero)
