"""Checks and attacks: a d20 plus bonuses."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules import names
from rules.dice import parse_faces, require_pool_size
from rules.errors import ActionError
from rules.formatting import format_list, format_signed
from rules.gutter import fighters
from rules.gutter.build import Ability, Weapon
from rules.gutter.choices import GutterChoice, discard_choices
from rules.gutter.event_types import GutterEventType
from rules.gutter.fighters import Fighter, Line, Punk
from rules.gutter.skills import Skill
from rules.state import StateTransaction
from rules.types import Amount, Id, Name, StoredStruct, replace

SIDES = 20
BASE_DEFENSE = 10  # the bot's rule; the game does not define attack resolution

_MODIFIER_NAME = "modifier"
_VERBS = {Weapon.ARMED: "swings at", Weapon.UNARMED: "goes for", Weapon.RANGED: "shoots at"}

type Face = Annotated[int, Meta(ge=1, le=SIDES)]


class Bonus(StoredStruct):
    name: Name
    amount: Amount

    def __str__(self) -> str:
        return f"{format_signed(self.amount)} {self.name}"


type Bonuses = Annotated[tuple[Bonus, ...], Meta(max_length=20)]


class Attempt(StoredStruct):
    """The parameters of a roll. It is an attack if `target_id` is set."""

    actor_id: Id
    description: Line = field(name="deed")
    bonuses: Bonuses
    extras: Bonuses = ()
    """Additional bonuses, which require the GM's approval."""
    difficulty: Amount | None = None
    target_id: Id | None = None
    weapon: Weapon | None = None
    typed_face: Face | None = field(name="typed", default=None)


class Roll(StoredStruct):
    attempt: Attempt
    face: Face
    target_number: Amount | None = field(name="need")

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        return self.attempt.bonuses + self.attempt.extras

    @property
    def total(self) -> int:
        return self.face + sum(bonus.amount for bonus in self.bonuses)

    @property
    def is_success(self) -> bool:
        """Whether `total` is at least `target_number`. Faces 1 and 20 have no special effect."""
        return self.target_number is not None and self.total >= self.target_number

    @property
    def result_label(self) -> str:
        if self.target_number is None:
            return ""
        miss, hit = ("Miss", "Hit") if self.attempt.target_id else ("Failure", "Success")
        return hit if self.is_success else miss

    @property
    def odds(self) -> Fraction | None:
        if self.target_number is None:
            return None
        return compute_success_chance(self.total - self.face, self.target_number)


class BonusRequest(GutterChoice):
    """An attempt whose `extras` await the GM's approval."""

    KIND: ClassVar[str] = "gutter_argument"
    LABEL: ClassVar[str] = "pending roll"

    attempt: Attempt

    def list_tags(self) -> Iterable[str]:
        yield from GutterChoice.list_tags(self)
        if self.attempt.target_id:
            yield f"target:{self.attempt.target_id}"


class PendingHit(GutterChoice):
    """A successful attack that awaits a hit location."""

    KIND: ClassVar[str] = "gutter_blow"
    LABEL: ClassVar[str] = "unanswered hit"

    roll: Roll
    entry_number: Annotated[int, Meta(ge=0)] = 0
    """The journal entry that rolled it, which orders pending hits by age."""


def compute_success_chance(bonus: int, target_number: int) -> Fraction:
    return Fraction(min(max(SIDES + 1 + bonus - target_number, 0), SIDES), SIDES)


def get_defense(fighter: Fighter) -> int:
    return BASE_DEFENSE + fighter.get_bonus("dodge")


def parse_typed_face(text: str | None) -> int | None:
    if text is None:
        return None
    faces = parse_faces(text, SIDES)
    require_pool_size(faces, 1, "a d20")
    return faces[0]


def get_skill_by_name(punk: Punk, name: str) -> Skill:
    return names.resolve_name(name, {skill.name: skill for skill in punk.build.skills}, "skill")


def build_check(
    punk: Punk,
    ability: Ability | None,
    skill: Skill | None = None,
    *,
    extra: str = "",
    modifier: int = 0,
    difficulty: int | None = None,
    typed_face: int | None = None,
) -> Attempt:
    """Build a check from `ability` and `skill`. The bonuses named in `extra` require approval."""
    bonuses = [Bonus(name=ability.title(), amount=punk.get_bonus(ability))] if ability else []
    if skill:
        bonuses.append(Bonus(name=skill.name, amount=skill.bonus))
    if not bonuses:
        raise ActionError("Pick an ability, a skill or one of each. /sheet has a button for each.")
    return Attempt(
        actor_id=punk.id,
        description=_describe_check(punk, bonuses),
        bonuses=(*bonuses, *_build_modifier_bonuses(modifier)),
        extras=_parse_extras(punk, extra, bonuses),
        difficulty=difficulty,
        typed_face=typed_face,
    )


def build_attack(
    actor: Fighter,
    target: Fighter,
    weapon: Weapon | None = None,
    *,
    extra: str = "",
    modifier: int = 0,
    typed_face: int | None = None,
) -> Attempt:
    """Build an attack from a combat stat.

    Every ability or skill is an extra, because skills cost fewer points than combat stats.
    """
    if actor.id == target.id:
        raise ActionError(f"{actor.name} needs someone else to attack.")
    weapon = weapon or fighters.get_best_weapon(actor)
    return Attempt(
        actor_id=actor.id,
        description=_describe_attack(actor, weapon, target),
        bonuses=(
            Bonus(name=weapon.title(), amount=actor.get_bonus(weapon)),
            *_build_modifier_bonuses(modifier),
        ),
        extras=_parse_extras(actor, extra, ()),
        target_id=target.id,
        weapon=weapon,
        typed_face=typed_face,
    )


def request_bonuses(state: StateTransaction, attempt: Attempt) -> BonusRequest:
    """Create a `BonusRequest` for `attempt`, replacing the actor's previous one."""
    actor, *_ = _get_participants(state, attempt)
    discard_choices(state, actor, BonusRequest)
    state.record_event(f"{actor.name} argues for {format_list(map(str, attempt.extras))}.", actor)
    return state.put(
        BonusRequest(id=state.dice.generate_id(), subject_id=actor.id, attempt=attempt)
    )


def resolve_bonus_request(
    state: StateTransaction, request: BonusRequest, *, is_allowed: bool
) -> Roll | PendingHit:
    """Roll the attempt of `request`, including its extras only if `is_allowed` is true."""
    state.delete(request)
    attempt = _refresh_names(state, request.attempt)
    return roll_attempt(state, attempt if is_allowed else replace(attempt, extras=()))


def withdraw_bonus_request(state: StateTransaction, actor: Fighter, request: BonusRequest) -> None:
    state.delete(request)
    state.record_event(f"{actor.name} thinks better of it.", actor)


def roll_attempt(state: StateTransaction, attempt: Attempt) -> Roll | PendingHit:
    actor, *targets = _get_participants(state, attempt)
    state.has_rolled = True  # a typed face also counts as a roll
    face = attempt.typed_face or state.roll_dice(1, SIDES)[0]
    target_number = get_defense(targets[0]) if targets else attempt.difficulty
    roll = Roll(attempt=attempt, face=face, target_number=target_number)
    face_text = f"{face} (typed)" if attempt.typed_face else face
    result_text = (
        "" if target_number is None else f" against {target_number}: {roll.result_label.lower()}"
    )
    bonus_text = " ".join(map(str, roll.bonuses))
    text = f"{face_text} {bonus_text} = {roll.total}{result_text}."
    state.record_event(
        text, actor, *targets, event_type=GutterEventType.ROLL, heading=attempt.description
    )
    if targets and roll.is_success:
        _evict_pending_hits(state)
        id_ = state.dice.generate_id()
        return state.put(
            PendingHit(id=id_, subject_id=targets[0].id, roll=roll, entry_number=state.entry_number)
        )
    return roll


def _refresh_names(state: StateTransaction, attempt: Attempt) -> Attempt:
    """Return `attempt` with the current names of its actor and target in `description`."""
    actor, *targets = _get_participants(state, attempt)
    if targets and attempt.weapon:
        return replace(attempt, description=_describe_attack(actor, attempt.weapon, targets[0]))
    traits = [bonus for bonus in attempt.bonuses if bonus.name != _MODIFIER_NAME]
    return replace(attempt, description=_describe_check(actor, traits or attempt.bonuses))


def _evict_pending_hits(state: StateTransaction) -> None:
    """At `PendingHit.LIMIT`, delete the oldest hit of the attacker with the most pending hits."""
    # `state.index` bypasses the read set, so an attack below the limit blocks no other undo.
    if len(state.index.get_collection(PendingHit).by_id) < PendingHit.LIMIT:
        return
    while len(hits := state.list_all(PendingHit)) >= PendingHit.LIMIT:
        counts = Counter(hit.roll.attempt.actor_id for hit in hits)
        oldest = min(hits, key=lambda hit: (-counts[hit.roll.attempt.actor_id], hit.entry_number))
        state.delete(oldest)
        text = f"/pending holds {PendingHit.LIMIT} at most."
        state.record_event(
            text, event_type=GutterEventType.EXPIRED, heading="An old unanswered hit expires"
        )


def _get_participants(state: StateTransaction, attempt: Attempt) -> list[Fighter]:
    actor = fighters.get_fighter_by_id(state, attempt.actor_id)
    fighters.require_conscious(actor)
    if attempt.target_id is None:
        return [actor]
    target = fighters.get_fighter_by_id(state, attempt.target_id)
    fighters.require_standing(target)
    return [actor, target]


def _describe_check(actor: Fighter, traits: Iterable[Bonus]) -> str:
    return f"{actor.name} tries {format_list(bonus.name for bonus in traits)}"


def _describe_attack(actor: Fighter, weapon: Weapon, target: Fighter) -> str:
    return f"{actor.name} {_VERBS[weapon]} {target.name}"


def _build_modifier_bonuses(modifier: int) -> list[Bonus]:
    return [Bonus(name=_MODIFIER_NAME, amount=modifier)] if modifier else []


def _parse_extras(actor: Fighter, text: str, applied_bonuses: Iterable[Bonus]) -> tuple[Bonus, ...]:
    if not (requested_names := names.split_list(text)):
        return ()
    if not isinstance(actor, Punk):
        raise ActionError("A foe has no abilities or skills. Use the modifier option.")
    amounts = {ability.title(): actor.get_bonus(ability) for ability in Ability}
    amounts |= {skill.name: skill.bonus for skill in actor.build.skills}
    bonuses_by_name = {name: Bonus(name=name, amount=amount) for name, amount in amounts.items()}
    extras: list[Bonus] = []
    for name in requested_names:
        bonus = names.resolve_name(name, bonuses_by_name, "ability or skill")
        if bonus in (*applied_bonuses, *extras):
            raise ActionError(f"{bonus.name} counts only once in a roll.")
        extras.append(bonus)
    return tuple(extras)
