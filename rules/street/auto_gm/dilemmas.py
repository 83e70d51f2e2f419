"""Downtime scenes that are a choice with no roll: recovering from injuries, and laying low."""

from rules.errors import ActionError
from rules.formatting import format_count
from rules.state import StateReader, StateTransaction
from rules.street import calendar, heat, hero_effects
from rules.street.areas import Area
from rules.street.auto_gm import cast, narration, scheme, tactics
from rules.street.auto_gm.documents import MAX_TRUST, Dilemma, DilemmaType, Person
from rules.street.event_types import StreetEventType
from rules.street.heroes import Hero
from rules.street.injuries import Injuries, InjuryColumn
from rules.street.modifiers import Expiry, Modifier, ModifierSource
from rules.street.roll_parameters import RollParameters
from rules.types import FrozenStruct

REST_PARAMETERS = RollParameters(area=Area.BEATING, healing_column=InjuryColumn.FISTS)
MAX_REST_MISS_CHANCE = 0.35


class DilemmaOption(FrozenStruct):
    key: str
    """It appears in `custom_id`s, and names the lines of `story.toml` that narrate the option."""
    title: str
    day_count: int = 0
    heat_change: int = 0
    trust_change: int = 0
    bonus: int = 0

    @property
    def label(self) -> str:
        costs = [
            format_count(self.day_count, "day") if self.day_count else "",
            f"Heat {self.heat_change:+}".replace("-", "−") if self.heat_change else "",
            f"{'more' if self.trust_change > 0 else 'less'} trust" if self.trust_change else "",
            f"+{self.bonus} next" if self.bonus else "",
        ]
        return f"{self.title}: {', '.join(filter(None, costs))}"


def needs_recovery(state: StateReader, hero: Hero) -> bool:
    """Return whether `hero` has wounds, or bruises that a rest roll is unlikely to heal."""
    if hero.injuries.is_wounded or not hero.injuries.is_bruised:
        return hero.injuries.is_wounded
    return tactics.get_odds(state, hero, REST_PARAMETERS).miss > MAX_REST_MISS_CHANCE


def open_dilemma(state: StateTransaction, hero: Hero, dilemma_type: DilemmaType) -> Dilemma:
    min_trust = 0 if dilemma_type is DilemmaType.RECOVERY else -MAX_TRUST
    friends = (p for p in cast.list_civilians(state, hero) if p.trust >= min_trust)
    friend = max(friends, key=lambda person: person.trust, default=None)
    friend = cast.change_trust(state, friend, 0) if friend else None
    key = f"{dilemma_type}.{'friend' if friend else 'alone'}"
    text = narration.draw_line(state, "story", key, person=friend.name if friend else "")
    narration.record_narration(state, text, hero)
    return state.put(
        Dilemma(
            id=hero.id,
            token=state.dice.generate_id(),
            dilemma_type=dilemma_type,
            text=text,
            person_id=friend.id if friend else None,
        )
    )


def list_options(state: StateReader, dilemma: Dilemma) -> list[DilemmaOption]:
    """Return the options of `dilemma`, with the recommended one first."""
    friend, hero = state.find(Person, dilemma.person_id), state.get(Hero, dilemma.id)
    if dilemma.dilemma_type is DilemmaType.QUIET:
        return [
            DilemmaOption("company", f"See {friend.name}", trust_change=1)
            if friend
            else DilemmaOption("work", "Keep your head down", heat_change=-1),
            DilemmaOption("listen", "Listen to the street", bonus=1),
        ]
    scale = 3 if hero.injuries.is_wounded else 1
    options = [
        DilemmaOption("waited", "Wait it out", 4 * scale),
        DilemmaOption("medic", "See the medic", 2 * scale, heat_change=2),
    ]
    if friend:
        options.insert(0, DilemmaOption("nursed", f"Let {friend.name} help", 2 * scale, 0, -1))
    return options


def apply_option(state: StateTransaction, dilemma: Dilemma, key: str) -> None:
    hero, friend = state.get(Hero, dilemma.id), state.find(Person, dilemma.person_id)
    option = next((option for option in list_options(state, dilemma) if option.key == key), None)
    if option is None or hero.scene_state.scene_id:
        raise ActionError(f"That choice no longer applies to {hero.name}. /patrol goes on.")
    state.delete(dilemma)
    state.record_event(option.title, hero, heading=hero.name, event_type=StreetEventType.CHOICE)
    text = narration.draw_line(
        state, "story", f"{dilemma.dilemma_type}.{key}", person=friend.name if friend else ""
    )
    narration.record_narration(state, text, hero)
    if friend and option.trust_change:
        cast.change_trust(state, friend, option.trust_change)
    if dilemma.dilemma_type is DilemmaType.RECOVERY:
        hero = hero_effects.set_injuries(state, hero.expire_modifiers(Expiry.REST), Injuries())
        hero = calendar.advance_days(state, hero, option.day_count)
    hero = heat.change_heat(state, hero, option.heat_change)
    if option.bonus:
        modifier = Modifier(amount=option.bonus, source=ModifierSource.CLUE)
        hero_effects.add_modifier(state, hero, modifier)
    scheme.charge_downtime(state)


def discard_dilemma(state: StateTransaction, hero: Hero) -> None:
    if dilemma := state.find(Dilemma, hero.id):
        state.delete(dilemma)
