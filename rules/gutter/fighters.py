"""The `Punk` and `Foe` documents, with their lookups and preconditions."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules import names
from rules.characters import Character
from rules.documents import NamedDocument
from rules.errors import ActionError
from rules.gutter.build import Advantage, Build, CombatBonus, Location, Weapon
from rules.state import StateReader
from rules.types import Count, Id, Name, StoredStruct

HITS_TO_KILL = 3  # not stated in the game; inferred from Tough, which makes it four
KNOCKOUT_STRAIN = 2
GEAR_LIMIT = 30
DEBT_LIMIT = 6
LINE_LIMIT = 150
BUDGET_LIMIT = 500

type Line = Annotated[str, Meta(max_length=LINE_LIMIT, pattern=r"^[^\x00-\x1f]+\Z")]


class Debt(StoredStruct):
    """A task that a god has assigned."""

    id: Id
    task: Line
    miracle: Line | None = None
    """The miracle that is granted when the task is done, or None if it was granted already."""


class Punk(Character):
    KIND: ClassVar[str] = "gutter_punk"

    build: Build = Build()
    budget: Annotated[int, Meta(ge=0, le=BUDGET_LIMIT)] = 25
    unknown_demon_count: Annotated[int, Meta(ge=2, le=8)] | None = field(
        name="unknown_demons", default=None
    )
    """Retained when the advantage is removed, so that adding it again does not reroll the 2d4."""
    hits: tuple[Location, ...] = ()
    """Oldest first. Excludes the head hit from casting, which is derived from `strain`."""
    strain: Annotated[int, Meta(ge=0, le=KNOCKOUT_STRAIN)] = 0
    low_spell_count: Count = field(name="low_spells", default=0)
    karma: Count = 0
    debts: Annotated[tuple[Debt, ...], Meta(max_length=DEBT_LIMIT)] = ()
    copper: Count = 0
    food: Count = 0
    gear: Annotated[tuple[Name, ...], Meta(max_length=GEAR_LIMIT)] = ()

    def __post_init__(self) -> None:
        _validate_hits(self)
        if self.is_dead and not is_down(self):
            raise ActionError(
                f"{self.name} is marked dead, but it takes {get_hits_to_kill(self)} hits to kill."
            )

    def list_tags(self) -> Iterable[str]:
        yield from Character.list_tags(self)
        yield from (f"holds:{trait}" for trait in self.build.custom_trait_ids)
        if self.is_dying and not self.is_retired:
            yield "dying"

    def has_advantage(self, advantage: Advantage) -> bool:
        return advantage in self.build.advantages

    def get_bonus(self, stat: str) -> int:
        return self.build.get_bonus(stat)

    @property
    def is_tough(self) -> bool:
        return self.has_advantage(Advantage.TOUGH)

    @property
    def is_dying(self) -> bool:
        """Whether the punk has taken the fatal hit and the GM has not confirmed the death."""
        return is_down(self) and not self.is_dead

    @property
    def is_unconscious(self) -> bool:
        return self.strain >= KNOCKOUT_STRAIN


class Foe(NamedDocument):
    KIND: ClassVar[str] = "gutter_foe"
    NOUN: ClassVar[str] = "foe"
    LIMIT: ClassVar[int] = 500

    dodge: CombatBonus = 0
    armed: CombatBonus = 0
    unarmed: CombatBonus = 0
    ranged: CombatBonus = 0
    is_tough: bool = field(name="tough", default=False)
    hits: tuple[Location, ...] = ()

    def __post_init__(self) -> None:
        _validate_hits(self)

    def get_bonus(self, stat: str) -> int:
        return int(getattr(self, stat))

    @property
    def is_dead(self) -> bool:
        return is_down(self)


type Fighter = Punk | Foe


def get_hits_to_kill(fighter: Fighter) -> int:
    return HITS_TO_KILL + 1 if fighter.is_tough else HITS_TO_KILL


def is_down(fighter: Fighter) -> bool:
    return len(fighter.hits) >= get_hits_to_kill(fighter)


def get_best_weapon(fighter: Fighter) -> Weapon:
    return max(Weapon, key=fighter.get_bonus)


def require_in_play(fighter: Fighter) -> None:
    """Raise if `fighter` is retired or dead."""
    if isinstance(fighter, Punk) and fighter.is_retired:
        raise ActionError(f"{fighter.name} is retired. Switch to them to bring them back.")
    require_alive(fighter)


def require_alive(fighter: Fighter) -> None:
    if fighter.is_dead:
        raise ActionError(f"{fighter.name} is dead. Only /gutter heal brings them back.")


def require_standing(fighter: Fighter) -> None:
    require_in_play(fighter)
    if is_down(fighter):
        raise ActionError(f"{fighter.name} is at death's door. Settle that first: see /pending.")


def require_conscious(fighter: Fighter) -> None:
    require_standing(fighter)
    if isinstance(fighter, Punk) and fighter.is_unconscious:
        raise ActionError(f"{fighter.name} is out cold until a night's sleep: /gutter rest.")


def find_fighter_by_id(state: StateReader, id_: str | None) -> Fighter | None:
    return state.find(Punk, id_) or state.find(Foe, id_)


def find_fighter_by_name(state: StateReader, name: str) -> Fighter | None:
    return state.find_by_name(Punk, name) or state.find_by_name(Foe, name)


def require_free_name(state: StateReader, name: str, id_: str) -> None:
    """Raise if a punk or foe other than `id_` has `name`. They share one namespace."""
    existing = find_fighter_by_name(state, name)
    if existing and existing.id != id_:
        raise ActionError(f"The name {existing.name} is taken. Pick another.")


def find_free_name(state: StateReader, requested_name: str) -> str:
    """Return `requested_name`, with a numeric suffix if a punk or foe already has it."""
    return names.find_free_name([requested_name], lambda name: find_fighter_by_name(state, name))


def get_fighter_by_name(state: StateReader, name: str) -> Fighter:
    if fighter := state.find_by_name(Foe, name) or state.find_by_name(Punk, name):
        return fighter
    suggestions = [*state.list_near_misses(Foe, name), *state.list_near_misses(Punk, name)]
    raise names.build_unknown_name_error(
        name, "foe or character", suggestions, "The GM adds foes with /gutter foe."
    )


def get_fighter_by_id(state: StateReader, id_: str) -> Fighter:
    if fighter := find_fighter_by_id(state, id_):
        return fighter
    raise ActionError("That foe or character is gone: removed or undone since. See /journal.")


def clean_line(text: str) -> str:
    """Normalize `text` to one line, possibly empty. Raise if it exceeds `LINE_LIMIT`."""
    line = " ".join(names.clean_note(text).split())
    if len(line) > LINE_LIMIT:
        raise ActionError(f"Say it in {LINE_LIMIT} characters or fewer. That is {len(line):,}.")
    return line


def _validate_hits(fighter: Fighter) -> None:
    hit_count, max_hits = len(fighter.hits), get_hits_to_kill(fighter)
    if hit_count > max_hits:
        raise ActionError(f"{max_hits} hits kill {fighter.name}, who cannot have {hit_count}.")
