"""What a foe does: attack, run, bluff, call a friend, surrender or escape."""

from rules.state import StateReader, StateTransaction
from rules.street import defeats, encounters, scenes
from rules.street.areas import Area
from rules.street.auto_gm import cast, library, narration, scheme, tactics
from rules.street.auto_gm.documents import Encounter, SceneType, Story
from rules.street.auto_gm.scheme import Standing
from rules.street.bad_guys import BadGuy, Fate, reveal_traits
from rules.street.heroes import Hero
from rules.street.roll_documents import Roll, RollRequest
from rules.street.roll_parameters import RollParameters
from rules.street.scenes import Scene
from rules.street.traits import Trait
from rules.types import replace

DEFAULT_EXCHANGE_LIMIT = 6
BACKUP_EXCHANGE_COUNT = 1

_AMBUSH_TYPES = (SceneType.HUNTER, SceneType.TALENT, SceneType.GRUDGE)
_OPENING_CHANCES = {Standing.BEHIND: 0.35, Standing.EVEN: 0.55, Standing.AHEAD: 0.7}
_MAX_OPENING_MISS_CHANCE = {Standing.BEHIND: 0.12, Standing.EVEN: 0.3, Standing.AHEAD: 0.45}
_RESOLUTE_TRAITS = {Trait.DETERMINED, Trait.MOBBED_UP, Trait.OUT_FOR_JUSTICE}


def make_opening_move(state: StateTransaction, encounter: Encounter, hero: Hero) -> None:
    """Let the foe act first, sometimes, and only with a move that `hero` can fairly answer."""
    foe, standing = state.get(BadGuy, encounter.foe_id or ""), scheme.get_standing(state)
    is_ambush = encounter.scene_type in _AMBUSH_TYPES or _is_overlooked(state, encounter, hero)
    if not (is_ambush or state.dice.random.random() < _OPENING_CHANCES[standing]):
        return
    weights = {
        Area.BEATING: 12 if is_ambush else 4 if foe.weapon or encounter.is_boss else 2,
        Area.CHASE: 0 if is_ambush or encounter.is_boss else 6 if Trait.SPEEDY in foe.traits else 2,
        Area.TELL: 0 if Trait.MOBBED_UP in foe.traits else 1,
    }
    for area in weights:
        parameters = RollParameters(area=area, target=foe.target)
        odds = tactics.get_odds(state, hero, parameters, encounter, include_secrets=True)
        weights[area] *= odds.miss <= _MAX_OPENING_MISS_CHANCE[standing]
    if any(weights.values()):
        area = state.dice.pick_weighted(weights)
        key = {Area.BEATING: "ambush", Area.CHASE: "bolt", Area.TELL: "bluff"}[area]
        _call_for_roll(state, encounter, foe, hero, area, key)


def strike_back(state: StateTransaction, encounter: Encounter, foe: BadGuy, hero: Hero) -> None:
    _attack_hero(state, encounter, foe, hero)
    narration.record_note(state, "A miss lets the foe strike back.")


def take_turn(state: StateTransaction, encounter: Encounter, foe: BadGuy, hero: Hero) -> None:
    """Act for `foe`, who has withstood an attack by `hero`, according to traits and injuries."""
    if _is_overlooked(state, encounter, hero):
        _attack_hero(state, encounter, foe, hero)
        return
    standing, traits = scheme.get_standing(state), set(foe.traits)
    is_nearly_down = foe.injuries > 0 and foe.get_injury_limit() - foe.injuries == 1
    can_give_way = is_nearly_down and not (encounter.is_boss or traits & _RESOLUTE_TRAITS)
    has_friends = bool(traits & {Trait.GANG, Trait.MOBBED_UP}) and standing is not Standing.BEHIND
    weights = {
        "attack": 1 if standing is Standing.BEHIND else 4,
        "backup": 6 * (has_friends and not encounter.has_backup),
        "bolt": (6 if Trait.SPEEDY in traits else 2) * (can_give_way and not encounter.has_backup),
        "surrender": (6 if standing is Standing.BEHIND else 2) * can_give_way,
        "wait": 3,
    }
    match state.dice.pick_weighted(weights):
        case "attack":
            _attack_hero(state, encounter, foe, _select_victim(state, encounter, hero))
        case "backup":
            _call_backup(state, encounter, foe)
        case "bolt":
            _call_for_roll(state, encounter, foe, hero, Area.CHASE, "bolt")
        case "surrender":
            narrate_move(state, foe, "surrender")
            state.put(replace(encounter, has_foe_acted=True))
            defeats.close_scene_if_won(state, defeats.apply_defeat(state, foe, Fate.SUBDUED))


def narrate_move(state: StateTransaction, foe: BadGuy, key: str, **slots: str) -> None:
    """Record a line for `key`, from the list of the highest rank that `foe` has."""
    encounter = state.find(Encounter, foe.scene)
    is_boss = bool(encounter and encounter.is_boss and encounter.foe_id == foe.id)
    ranks = {"kingpin.": foe.is_kingpin, "boss.": is_boss, "": True}
    keys = (prefix + key for prefix, has_rank in ranks.items() if has_rank)
    key = next(key for key in keys if key in library.load_lines("foes"))
    line = narration.draw_line(state, "foes", key, foe=foe.name, **slots)
    narration.record_narration(state, line, foe)


def _attack_hero(state: StateTransaction, encounter: Encounter, foe: BadGuy, hero: Hero) -> None:
    party_ids = (*(id_ for id_ in encounter.party_ids if id_ != hero.id), hero.id)
    encounter = replace(encounter, party_ids=party_ids)
    _call_for_roll(state, encounter, foe, hero, Area.BEATING, f"attack.{foe.injury_column}")
    reveal_traits(state, state.get(BadGuy, foe.id), foe.weapon)


def _is_overlooked(state: StateReader, encounter: Encounter, hero: Hero) -> bool:
    """Return whether foes have attacked a recent teammate in this chapter, but never `hero`."""
    story = state.get_singleton(Story)
    attacked_ids = set(story.attacked_hero_ids)
    is_teammate_attacked = not attacked_ids.isdisjoint((*story.party_ids, *encounter.party_ids))
    return is_teammate_attacked and hero.id not in attacked_ids


def _select_victim(state: StateReader, encounter: Encounter, attacker: Hero) -> Hero:
    """Return the least recently attacked hero in the scene who is free to roll."""
    for hero in filter(None, (state.find(Hero, id_) for id_ in encounter.party_ids)):
        roll = state.find(Roll, hero.id)
        is_busy = (roll and roll.is_blocking) or state.find(RollRequest, hero.id)
        if hero.scene_state.scene_id == encounter.id and not (is_busy or hero.is_incapacitated):
            return hero
    return attacker


def _call_for_roll(
    state: StateTransaction, encounter: Encounter, foe: BadGuy, hero: Hero, area: Area, key: str
) -> None:
    narrate_move(state, foe, key)
    story = state.get_singleton(Story)
    if area is Area.BEATING and hero.id not in story.attacked_hero_ids:
        attacked_ids = (id_ for id_ in story.attacked_hero_ids if state.find(Hero, id_))
        state.put(replace(story, attacked_hero_ids=(*attacked_ids, hero.id)))
    state.put(RollRequest(id=hero.id, area=area, target=foe.target))
    state.put(replace(encounter, has_foe_acted=True))
    narration.record_tip(state, hero, "called_roll")


def _call_backup(state: StateTransaction, encounter: Encounter, foe: BadGuy) -> None:
    friend = cast.generate_henchman(state, "hired muscle", 1)
    narrate_move(state, foe, "backup", friend=friend.name)
    encounters.add_foe_to_scene(state, state.get(Scene, encounter.id), friend)
    exchanges_left = encounter.exchanges_left + BACKUP_EXCHANGE_COUNT
    state.put(
        replace(encounter, has_backup=True, has_foe_acted=True, exchanges_left=exchanges_left)
    )


def find_main_foe(state: StateReader, scene_id: str | None) -> BadGuy | None:
    """Return the encounter's own foe while it is in the scene, and after that any other."""
    foes, encounter = scenes.list_foes(state, scene_id), state.find(Encounter, scene_id)
    main_id = encounter.foe_id if encounter else None
    return min(foes, key=lambda foe: foe.id != main_id, default=None)
