"""The options of each prompt that follows a roll."""

from collections.abc import Callable, Sequence

from rules.errors import ActionError
from rules.state import StateTransaction
from rules.street import ambushes, defeats, healing, hero_effects
from rules.street.areas import Area, RatedArea
from rules.street.bad_guys import Fate
from rules.street.effects import (
    Effect,
    MoveContext,
    Outcome,
    OutcomeOption,
    RequiredInput,
    build_option,
    build_prompt_effect,
)
from rules.street.gimmicks import Drawback, Gimmick, OneUseGimmick, normalize_scope
from rules.street.heroes import MAX_OBSESSION_RATING, OBSESSION_LIMIT, Hero
from rules.street.modifiers import Modifier, ModifierSource, Target
from rules.street.moves import MOVES
from rules.street.odds import RollResult
from rules.street.pool import BOOST_COST
from rules.street.roll_documents import RollPrompt
from rules.types import FrozenStruct, replace

BOOST_KEY = "boost"
RETRY_KEY = "again"
ABORT_KEY = "abort"
BACK_KEY = "back"
SUBDUE_KEY = "subdued"

_COMBAT_AREAS = (RatedArea.SNEAK, RatedArea.VIOLENCE, RatedArea.BEATING)
_MAX_LOSS_OPTIONS = 5

type _OptionBuilder = Callable[[MoveContext, OptionInput | None], list[OutcomeOption]]


class OptionInput(FrozenStruct):
    """The modal values for an option that has a `required_input`."""

    name: str
    scope: Sequence[RatedArea] = ()


def get_outcome(move: MoveContext) -> Outcome:
    parameters = move.roll.parameters
    if parameters.healing_column:
        return healing.resolve_healing_roll(move)
    if parameters.is_notice:
        return ambushes.get_notice_outcome(move)
    outcome = MOVES[parameters.area](move)
    return healing.resolve_doctor_search(move, outcome) if parameters.patient_id else outcome


def list_options(
    move: MoveContext, option_input: OptionInput | None = None
) -> Sequence[OutcomeOption]:
    """List the current prompt's options. Those that require input have no effects without it."""
    prompt = move.roll.prompt
    return _OPTION_BUILDERS[prompt](move, option_input) if prompt else ()


def _list_boost_options(move: MoveContext, _input: OptionInput | None) -> list[OutcomeOption]:
    total = move.roll.total
    boost = Effect(
        f"make it {total + 1}",
        lambda state, hero: hero_effects.add_xp(state, hero, -BOOST_COST),
        is_available=move.hero.xp >= BOOST_COST,
    )
    return [
        build_option(BOOST_KEY, f"Spend {BOOST_COST} XP", boost),
        build_option("keep", f"Keep the {total}"),
    ]


def _list_outcome_options(move: MoveContext, _input: OptionInput | None) -> list[OutcomeOption]:
    def build_loss_option(gimmick: Gimmick) -> OutcomeOption:
        lost = replace(gimmick, is_lost=True)
        effect = Effect(apply=lambda state, hero: hero_effects.set_gimmick(state, hero, lost))
        title = f"GM: lose {gimmick.name}"
        return OutcomeOption(f"lose{gimmick.id}", title, [effect], is_gm_only=True)

    losable_ids = move.roll.gimmick_ids if move.result is RollResult.MIXED else ()
    loss_options = [
        build_loss_option(gimmick)
        for gimmick in move.hero.gimmicks
        if gimmick.id in losable_ids
        and gimmick.drawback is Drawback.EASILY_LOST
        and not gimmick.is_lost
    ]
    return [*get_outcome(move).options, *loss_options[:_MAX_LOSS_OPTIONS]]


def _list_confirmation_options(
    move: MoveContext, _input: OptionInput | None
) -> list[OutcomeOption]:
    option = next(o for o in get_outcome(move).options if o.key == move.roll.unconfirmed_option_key)
    return [
        option._replace(title="Yes, for good"),
        build_option(BACK_KEY, "Go back", build_prompt_effect(RollPrompt.OUTCOME)),
    ]


def _list_retry_options(move: MoveContext, _input: OptionInput | None) -> list[OutcomeOption]:
    is_available = move.hero.scene_state.scene_id == move.roll.scene_id and not move.is_target_gone
    penalty = Effect(f"−{move.roll.parameters.retry_count + 1}", is_available=is_available)
    return [build_option(RETRY_KEY, "Roll again", penalty), build_option(ABORT_KEY, "Give it up")]


def _list_one_use_options(
    move: MoveContext, option_input: OptionInput | None
) -> list[OutcomeOption]:
    """Offer +2 in one area or +1 in three on a hit, and +1 in one area otherwise."""
    is_hit, is_tell = move.result is RollResult.HIT, move.roll.parameters.area is Area.TELL

    def build_effect(name: str, areas: Sequence[RatedArea]) -> Effect:
        scope = normalize_scope(areas)
        if len(scope) not in ((1, 3) if is_hit else (1,)):
            sizes = "one area at +2, or three at +1" if is_hit else "one area"
            raise ActionError(f"This one-use gimmick covers {sizes}. You picked {len(scope)}.")
        rating = 2 if is_hit and len(scope) == 1 else 1

        def apply(state: StateTransaction, hero: Hero) -> None:
            if is_tell or not move.is_target_gone:
                gimmick = OneUseGimmick(
                    id=state.dice.generate_id(),
                    name=name,
                    rating=rating,
                    scope=scope,
                    target=None if is_tell else move.target,
                    heat_cost=2 if is_tell and not is_hit else 0,
                    is_shareable=not is_tell,
                )
                hero_effects.add_one_use_gimmick(state, hero, gimmick)

        return Effect(f"+{rating} {', '.join(scope)}", apply)

    name = "leverage" if is_tell else "inside dope"
    options = [
        build_option(area, "One use", build_effect(name, [area]))
        for area in (RatedArea.VIOLENCE, RatedArea.TELL)
    ]
    if is_hit:
        options.append(build_option("wide", "One use", build_effect(name, _COMBAT_AREAS)))
    custom_effects = [build_effect(option_input.name, option_input.scope)] if option_input else []
    return [*options, OutcomeOption("own", "Make up my own", custom_effects, RequiredInput.ONE_USE)]


def _list_group_options(move: MoveContext, option_input: OptionInput | None) -> list[OutcomeOption]:
    def build_effect(group: Target) -> Effect:
        modifier = Modifier(amount=-1, source=ModifierSource.WATCHED, target=group)
        return Effect(apply=lambda state, hero: hero_effects.add_modifier(state, hero, modifier))

    default = move.target if move.target and not move.is_target_gone else Target(name="the locals")
    custom_effects = [build_effect(Target(name=option_input.name))] if option_input else []
    return [
        build_option("known", f"It's {default.name}", build_effect(default)),
        OutcomeOption("own", "Name them", custom_effects, RequiredInput.NAME),
    ]


def _list_obsession_options(
    move: MoveContext, option_input: OptionInput | None
) -> list[OutcomeOption]:
    def build_effect(name: str) -> Effect:
        return Effect(apply=lambda state, hero: hero_effects.add_obsession(state, hero, name))

    if len(move.hero.obsessions) >= OBSESSION_LIMIT:
        return [build_option("none", "No room for another")]
    names = (
        *([move.target.name] if move.target else []),
        "revenge",
        "the streets",
        "never losing again",
    )
    unused = [name for name in names if not hero_effects.find_obsession(move.hero, name)]
    options = [
        build_option("ready", f"Obsessed with {name}", build_effect(name)) for name in unused[:1]
    ]
    custom_effects = [build_effect(option_input.name)] if option_input else []
    return [*options, OutcomeOption("own", "Name it", custom_effects, RequiredInput.NAME)]


def _list_broken_options(move: MoveContext, _input: OptionInput | None) -> list[OutcomeOption]:
    def build_raise_option(index: int, name: str, rating: int) -> OutcomeOption:
        def apply(state: StateTransaction, hero: Hero) -> None:
            hero_effects.set_obsession(state, hero, name, rating)

        return build_option(f"raise{index}", f"Raise {name}", Effect(f"to {rating}", apply))

    return [
        build_option("new", "A new obsession", build_prompt_effect(RollPrompt.OBSESSION)),
        *(
            build_raise_option(index, obsession.name, obsession.rating + 1)
            for index, obsession in enumerate(move.hero.obsessions)
            if obsession.rating < MAX_OBSESSION_RATING
        ),
    ]


def _build_fate_option(
    move: MoveContext, key: str, title: str, fate: Fate, description: str = ""
) -> OutcomeOption:
    defeat = move.update_foe_in_scene(
        lambda state, foe: defeats.apply_defeat(state, foe, fate), description
    )
    return build_option(key, title, defeat)


def _list_sway_options(move: MoveContext, _input: OptionInput | None) -> list[OutcomeOption]:
    return [
        _build_fate_option(move, "scared", "Scared straight", Fate.SCARED_STRAIGHT),
        _build_fate_option(move, "turned", "Turned informant", Fate.TURNED),
        build_option("no", "Not yet"),
    ]


def _list_finish_options(move: MoveContext, _input: OptionInput | None) -> list[OutcomeOption]:
    return [
        _build_fate_option(move, SUBDUE_KEY, "Subdued", Fate.SUBDUED, "comes back"),
        _build_fate_option(move, "killed", "Killed", Fate.KILLED, "gone for good"),
    ]


_OPTION_BUILDERS: dict[RollPrompt, _OptionBuilder] = {
    RollPrompt.BOOST: _list_boost_options,
    RollPrompt.OUTCOME: _list_outcome_options,
    RollPrompt.CONFIRM: _list_confirmation_options,
    RollPrompt.RETRY: _list_retry_options,
    RollPrompt.ONE_USE: _list_one_use_options,
    RollPrompt.GROUP: _list_group_options,
    RollPrompt.OBSESSION: _list_obsession_options,
    RollPrompt.BROKEN: _list_broken_options,
    RollPrompt.SWAY: _list_sway_options,
    RollPrompt.FINISH: _list_finish_options,
}
