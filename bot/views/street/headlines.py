"""Select and format the stories of the recap from journal events."""

from collections.abc import Iterator, Sequence
from random import Random

from bot.images.models import Story, StorySubject
from bot.services.street.recap import HEAT_EVENT_TYPES, ActionEvents
from rules import resources
from rules.events import Event, EventType
from rules.state import StateReader
from rules.street import heat, ladder
from rules.street.bad_guys import BadGuy, Fate
from rules.street.city import npcs
from rules.street.city.npcs import TurfHolder
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.ladder import Ladder
from rules.types import FrozenStruct, StoredStruct, replace

WEIGHT_DECAY = 0.88
"""The factor applied to a story's weight for each newer story."""


class StoryTemplate(StoredStruct):
    """The weight and the alternative texts for one type of story."""

    weight: int
    headlines: tuple[str, ...]
    reports: tuple[str, ...]
    stamp: str = ""

    @property
    def requires_foe(self) -> bool:
        return any("{foe}" in text for text in (*self.headlines, *self.reports))


class _HeadlineData(StoredStruct):
    templates: dict[str, StoryTemplate]


TEMPLATES = resources.load_toml(__package__, "headlines.toml", _HeadlineData).templates
HEAT_RISE_KEYS = {tier: f"heat {tier}" for tier in range(1, len(heat.BANDS))}
HEAT_FALL_KEY = "heat falls"
HEAT_KEYS = {*HEAT_RISE_KEYS.values(), HEAT_FALL_KEY}
_CITYWIDE_CATEGORIES = {
    StreetEventType.REVEAL.value: "reveal",
    StreetEventType.SCHEME_WON.value: "ending",
    StreetEventType.EPILOGUE.value: "ending",
}
"""The category of each event type that has no subject. Only the latest of a category is kept."""
_SCENE_EVENT_TYPES = (StreetEventType.ENCOUNTER, StreetEventType.STAKE)


class _StoryCandidate(FrozenStruct):
    template_key: str
    hero: Hero | None = None
    foe: TurfHolder | None = None
    category: str = ""
    """It defaults to `template_key`."""


def build_stories(state: StateReader, actions: Sequence[ActionEvents], limit: int) -> list[Story]:
    """Return up to `limit` stories, highest weight first.

    Only the latest story is kept for each foe, and for each hero and category.
    """
    latest: dict[str, _StoryCandidate] = {}
    for action in reversed(actions):
        for candidate in _iter_candidates(state, action):
            key = candidate.template_key
            category = "heat" if key in HEAT_KEYS else candidate.category or key
            hero, foe = candidate.hero, candidate.foe
            subject = foe.folded_name if foe else f"{hero and hero.id} {category}"
            if subject not in latest and _is_current(state, candidate):
                latest[subject] = candidate
    weights = {
        subject: _compute_weight(candidate) * WEIGHT_DECAY**age
        for age, (subject, candidate) in enumerate(latest.items())
    }
    selected = [latest[subject] for subject in sorted(weights, key=lambda s: -weights[s])[:limit]]
    used_texts: set[str] = set()
    candidates = selected or [_StoryCandidate("quiet")]
    return [_build_story(state, candidate, used_texts) for candidate in candidates]


def _compute_weight(candidate: _StoryCandidate) -> float:
    """Return the template's weight, scaled up by the tier of the foe's rung."""
    foe = candidate.foe
    rung = ladder.RUNGS.get(foe.rung or "") if isinstance(foe, BadGuy) else None
    return TEMPLATES[candidate.template_key].weight * (1 + rung.tier / 8 if rung else 1)


def _iter_candidates(state: StateReader, action: ActionEvents) -> Iterator[_StoryCandidate]:
    """Yield a candidate for each event of `action` that has a template, latest first."""
    for event in reversed(action):
        if (key := _get_template_key(event)) not in TEMPLATES:
            continue
        if event.event_type == StreetEventType.TEAM_HEAT:
            yield _StoryCandidate(key)
            continue
        if category := _CITYWIDE_CATEGORIES.get(event.event_type):
            yield _StoryCandidate(key, category=category)
            continue
        if event.event_type in _SCENE_EVENT_TYPES:
            # These omit the foe, so that they do not displace the story of the foe's fate.
            if hero := _find_credited_hero(state, action, event, None):
                category = key if event.event_type == StreetEventType.ENCOUNTER else "stake"
                yield _StoryCandidate(key, hero, category=category)
            continue
        foe = npcs.find_holder(state, event.subject_ids[0]) if event.subject_ids else None
        hero = _find_credited_hero(state, action, event, foe)
        if foe if TEMPLATES[key].requires_foe else hero:
            yield _StoryCandidate(key, hero, foe)


def _find_credited_hero(
    state: StateReader, action: ActionEvents, event: Event, foe: TurfHolder | None
) -> Hero | None:
    """Return the hero that `event` is about, else the acting hero, else the foe's last opponent.

    An erased or removed hero is never replaced by a bystander or a teammate.
    """
    hero = next(filter(None, (state.find(Hero, id_) for id_ in event.subject_ids)), None)
    if hero or foe is None:
        return hero
    for other in action:
        if other.event_type in (StreetEventType.ROLL, StreetEventType.CHOICE) and other.subject_ids:
            return state.find(Hero, other.subject_ids[0])
    opponent_ids = foe.opponent_ids if isinstance(foe, BadGuy) else ()
    opponents = [state.find(Hero, hero_id) for hero_id in opponent_ids]
    return opponents[-1] if opponents and all(opponents) else None


def _get_template_key(event: Event) -> str:
    """Return the key in `TEMPLATES` for `event`. A key that is not in it means no story."""
    if event.event_type == StreetEventType.DEFEAT:
        return event.outcome
    if event.event_type in (*_SCENE_EVENT_TYPES, StreetEventType.EPILOGUE):
        return f"{event.event_type} {event.outcome}"
    if event.event_type == StreetEventType.REVEAL:
        return f"{event.event_type} {event.number}"
    if event.event_type in HEAT_EVENT_TYPES and event.number:
        old_tier, new_tier = (
            heat.get_tier(event.before or event.number),
            heat.get_tier(event.number),
        )
        if new_tier > old_tier:
            return HEAT_RISE_KEYS[new_tier]
        return HEAT_FALL_KEY if new_tier < old_tier else ""
    return event.event_type


def _is_current(state: StateReader, candidate: _StoryCandidate) -> bool:
    """Return whether `candidate` matches `state`. An adjusted roll's events stay in the journal."""
    key, hero, foe = candidate.template_key, candidate.hero, candidate.foe
    if key == StreetEventType.VICTORY:
        return state.get_singleton(Ladder).victory_day is not None
    if isinstance(foe, BadGuy):
        expected_fate = key if key in tuple(Fate) else None
        return key == StreetEventType.CASE_CLOSED or foe.fate == expected_fate
    if foe:
        return foe.is_known
    if key in HEAT_RISE_KEYS.values():
        tier = heat.get_tier(heat.get_max_heat(state, [hero] if hero else []))
        return key == HEAT_RISE_KEYS.get(tier)
    if hero and key in (StreetEventType.DEATH, EventType.RETIRED):
        return hero.is_dead if key == StreetEventType.DEATH else hero.is_retired
    return True


def _build_story(state: StateReader, candidate: _StoryCandidate, used_texts: set[str]) -> Story:
    """Choose texts deterministically, preferring those not in `used_texts`, and add them to it."""
    template, hero, foe = TEMPLATES[candidate.template_key], candidate.hero, candidate.foe
    subject = foe or hero
    rng = Random(f"{candidate.template_key} {subject and subject.id}")
    headline, report = (
        min(rng.sample(texts, len(texts)), key=used_texts.__contains__)
        for texts in (template.headlines, template.reports)
    )
    used_texts |= {headline, report}
    story = Story(headline, report, template.stamp)
    if hero:
        story = replace(story, hero=StorySubject(hero.name, "Masked Hero", hero.id))
    elif not foe:
        story = replace(story, hero=StorySubject("Vigilantes", "Vigilantes"))
    if not foe:
        return story
    foe_subject = StorySubject(foe.name, "Local Crook")
    if isinstance(foe, BadGuy):
        foe_subject = replace(foe_subject, id=foe.id, is_kingpin=foe.is_kingpin)
    trade = StorySubject(npcs.describe_holder(state, foe), "crook")
    return replace(story, foe=foe_subject, trade=trade)
