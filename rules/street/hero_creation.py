"""Hero creation: builds, archetypes and drafts."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta, field

from rules import resources
from rules.documents import Draft
from rules.errors import ActionError
from rules.formatting import format_count, format_list
from rules.names import find_free_name, fold_name
from rules.state import StateReader, StateTransaction
from rules.street.areas import Level, RatedArea, Ratings
from rules.street.gimmicks import Gimmick
from rules.street.heroes import CIVILIAN_LIMIT, Hero, Obsession
from rules.types import Count, Id, Name, Note, StoredStruct, replace

STARTING_GIMMICK_COUNT = 2
FREE_BUMP_COUNT = 1
MAX_ARCHIVED_DRAFTS = 10


class HeroBuild(StoredStruct):
    """The choices that define a new hero."""

    great: RatedArea
    good: Annotated[tuple[RatedArea, ...], Meta(max_length=2)]
    lousy: RatedArea
    gimmicks: Annotated[tuple[Gimmick, ...], Meta(max_length=STARTING_GIMMICK_COUNT)] = ()
    obsession: Name | None = None
    civilians: Annotated[tuple[Name, ...], Meta(max_length=CIVILIAN_LIMIT)] = ()
    day_to_day: Note = ""

    @property
    def ratings(self) -> Ratings:
        ratings = Ratings().with_level(self.lousy, Level.LOUSY)
        for area in self.good:
            ratings = ratings.with_level(area, Level.GOOD)
        return ratings.with_level(self.great, Level.GREAT)

    @property
    def civilian_limit(self) -> int:
        return self.ratings.normal - 1

    @property
    def free_bumps_used(self) -> int:
        """The sum of the positive bump costs. A drawback's bump applies only to its own gimmick."""
        return sum(max(gimmick.bump_cost, 0) for gimmick in self.gimmicks)

    def find_gimmick(self, gimmick_id: str) -> Gimmick | None:
        return next((gimmick for gimmick in self.gimmicks if gimmick.id == gimmick_id), None)

    def list_errors(self) -> list[str]:
        """Return a message for each creation rule that the build violates."""
        areas = [self.great, *self.good, self.lousy]
        errors = []
        if len(set(areas)) != 4:
            error = "Pick four different areas: one GREAT, two GOOD and one lousy."
            if duplicates := dict.fromkeys(a.get_label() for a in areas if areas.count(a) > 1):
                error += f" You have {format_list(duplicates)} more than once."
            errors.append(error)
        if len(self.gimmicks) < STARTING_GIMMICK_COUNT:
            errors.append(f"A hero starts with {STARTING_GIMMICK_COUNT} gimmicks.")
        elif len({fold_name(gimmick.name) for gimmick in self.gimmicks}) < STARTING_GIMMICK_COUNT:
            errors.append("Give the two gimmicks different names.")
        if self.free_bumps_used > FREE_BUMP_COUNT:
            costs = format_list(
                f"{g.name} needs {g.bump_cost}" for g in self.gimmicks if g.bump_cost > 0
            )
            errors.append(
                f"There is one free bump, but {costs}. "
                "Lower a rating, drop an area or take a drawback."
            )
        if len(self.civilians) > self.civilian_limit:
            limit_text = format_count(self.civilian_limit, "civilian")
            errors.append(
                f"That rating in acting normal gives {limit_text}, not {len(self.civilians)}."
            )
        return errors

    def list_warnings(self) -> list[str]:
        """Return a message for each allowance that the build leaves unused."""
        warnings = [
            f"{g.name} has not used its drawback's bump." for g in self.gimmicks if g.bump_cost < 0
        ]
        if len(self.gimmicks) == STARTING_GIMMICK_COUNT and not self.free_bumps_used:
            warnings.append("The free bump is unspent.")
        if (unused_count := self.civilian_limit - len(self.civilians)) > 0:
            warnings.append(f"There is room for {format_count(unused_count, 'more civilian')}.")
        return warnings

    def apply_to(self, hero: Hero) -> Hero:
        if errors := self.list_errors():
            raise ActionError(" ".join(errors))
        return replace(
            hero,
            ratings=self.ratings,
            gimmicks=self.gimmicks,
            obsessions=(Obsession(name=self.obsession),) if self.obsession else (),
            civilians=self.civilians,
            day_to_day=self.day_to_day,
        )


class Archetype(HeroBuild):
    description: str
    names: tuple[Name, ...]

    def __post_init__(self) -> None:
        if problems := self.list_errors() + self.list_warnings():
            raise ValueError(" ".join(problems))


class HeroDraft(Draft):
    KIND: ClassVar[str] = "hero_draft"
    NOUN: ClassVar[str] = "unfinished hero"

    token: Id
    name: Name
    build: HeroBuild
    rebuilt_hero_id: Id | None = field(name="rebuilds", default=None)
    """The hero whose build the draft replaces, or None for a new hero."""
    base_name: Name | None = None
    base_build: HeroBuild | None = None
    """With `base_name`, the hero as the draft last read it: the base of a three-way merge."""
    closing_entry_number: Count | None = field(name="closing_entry", default=None)
    """The journal entry that last finished or discarded the draft."""


class HeroDraftArchive(Draft):
    """One author's closed drafts, newest first. Undoing a draft's closing entry reopens it."""

    KIND: ClassVar[str] = "hero_draft_archive"
    IS_UNFINISHED: ClassVar[bool] = False
    NOUN: ClassVar[str] = "draft archive"
    LIMIT: ClassVar[int] = 10_000

    drafts: Annotated[tuple[HeroDraft, ...], Meta(max_length=MAX_ARCHIVED_DRAFTS)]


ARCHETYPES = resources.load_toml(__package__, "archetypes.toml", dict[str, Archetype])


def create_from_archetype(state: StateTransaction, archetype: str, name: str | None = None) -> Hero:
    """Return a new hero of `archetype`, without adding it to `state`."""
    build = ARCHETYPES[archetype]
    name = name or find_free_name(
        build.names, lambda candidate: state.find_by_name(Hero, candidate)
    )
    return build.apply_to(Hero(id=state.dice.generate_id(), name=name))


def extract_build(hero: Hero) -> HeroBuild:
    """Return the build of `hero`. Raise `ActionError` if it is no longer a starting build."""
    great, good, lousy = (
        hero.ratings.list_areas_at(level) for level in (Level.GREAT, Level.GOOD, Level.LOUSY)
    )
    counts = (len(great), len(good), len(lousy), len(hero.gimmicks))
    if (
        hero.is_build_locked
        or counts != (1, 2, 1, STARTING_GIMMICK_COUNT)
        or sum(o.rating for o in hero.obsessions) > 1
    ):
        raise ActionError(f"{hero.name} is past rebuilding. /xp spend and /gm change ratings now.")
    first, second = hero.gimmicks
    return HeroBuild(
        great=great[0],
        good=tuple(good),
        lousy=lousy[0],
        gimmicks=(replace(first, id="first"), replace(second, id="second")),
        obsession=hero.obsessions[0].name if hero.obsessions else None,
        civilians=hero.civilians,
        day_to_day=hero.day_to_day,
    )


def list_closed_drafts(state: StateReader, draft_id: str) -> Sequence[HeroDraft]:
    archive = state.find(HeroDraftArchive, draft_id)
    return archive.drafts if archive else ()


def create_draft(
    state: StateTransaction, author: int, name: str, build: HeroBuild, base: Hero | None = None
) -> HeroDraft:
    """Add the draft of a new hero, or of a rebuild of `base`, whose current build is `build`."""
    token = state.dice.generate_id()
    draft = HeroDraft(id=str(author), author=author, token=token, name=name, build=build)
    if base:
        draft = replace(draft, rebuilt_hero_id=base.id, base_name=base.name, base_build=build)
    return state.put(draft)


def set_name_and_ratings(
    state: StateTransaction, draft: HeroDraft, name: str, ratings: HeroBuild
) -> HeroDraft:
    """Set the name of `draft`, and copy only the rated areas from `ratings`."""
    build = replace(draft.build, great=ratings.great, good=ratings.good, lousy=ratings.lousy)
    return state.put(replace(draft, name=name, build=build))


def set_draft_gimmick(state: StateTransaction, draft: HeroDraft, gimmick: Gimmick) -> HeroDraft:
    """Add or replace `gimmick`, keeping the previous `is_equipped` and `is_lost`."""
    if existing := draft.build.find_gimmick(gimmick.id):
        gimmick = replace(gimmick, is_equipped=existing.is_equipped, is_lost=existing.is_lost)
    by_id = {item.id: item for item in (*draft.build.gimmicks, gimmick)}
    gimmicks = tuple(by_id[gimmick_id] for gimmick_id in sorted(by_id))
    return state.put(replace(draft, build=replace(draft.build, gimmicks=gimmicks)))


def set_background(
    state: StateTransaction,
    draft: HeroDraft,
    obsession: str | None,
    civilians: tuple[str, ...],
    day_to_day: str,
) -> HeroDraft:
    build = replace(draft.build, obsession=obsession, civilians=civilians, day_to_day=day_to_day)
    return state.put(replace(draft, build=build))


def finish_draft(state: StateTransaction, draft: HeroDraft) -> Hero:
    """Close `draft` and return its new hero, without adding the hero to `state`."""
    close_draft(state, draft)
    return draft.build.apply_to(Hero(id=state.dice.generate_id(), name=draft.name))


def discard_draft(state: StateTransaction, draft: HeroDraft) -> None:
    """Close `draft` with a journal entry, so that the next undo reopens it."""
    state.record_event("An unfinished hero is discarded.")
    close_draft(state, draft)


def close_draft(state: StateTransaction, draft: HeroDraft) -> None:
    """Move `draft` to the archive, replacing the archived copy that it was reopened from."""
    if stored_draft := state.find(HeroDraft, draft.id):
        state.delete(stored_draft)
    archived = list_closed_drafts(state, draft.id)
    others = [d for d in archived if d.closing_entry_number != draft.closing_entry_number]
    closed = replace(draft, closing_entry_number=state.entry_number)
    drafts = (closed, *others)[:MAX_ARCHIVED_DRAFTS]
    state.put(HeroDraftArchive(id=draft.id, author=draft.author, drafts=drafts))
