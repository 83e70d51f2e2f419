"""Declare a roll from a command, the roll modal or a button."""

from collections.abc import Collection, Iterable, Sequence

from bot.services import characters
from bot.services.characters import get_playable_character_by_id
from bot.services.context import ActionContext, ReadContext
from bot.services.spy import agents, choices
from rules.characters import find_active_character
from rules.dice import parse_faces
from rules.errors import ActionError
from rules.formatting import format_list
from rules.names import clean_name
from rules.spy import attempts, bluffs, opponents, rolls, traits
from rules.spy.agents import Archetype, get_primary_trait_names
from rules.spy.attempts import STRANGER_NAME, Attempt, Tactic
from rules.spy.bluffs import Bluff
from rules.spy.opponents import RollDraft
from rules.spy.roll_state import Roll
from rules.spy.sheet import Agent, Trait
from rules.types import FrozenStruct, replace

SHEETLESS_ROLL_DESCRIPTION = "roll for someone with no sheet"
DEFAULT_DIFFICULTY = 10

type AttemptResult = Roll | Bluff | RollDraft


class RollOptions(FrozenStruct):
    """The parameters of a roll, other than its roller and traits."""

    difficulty: int
    tactic: Tactic | None = None
    opponent: str | None = None
    dice: str | None = None


class TraitPrompt(FrozenStruct):
    """The caller must select the traits of `agent` before the roll."""

    agent: Agent
    difficulty: int
    previous_roll: Roll | None = None


class AgentPrompt(FrozenStruct):
    """The caller has no agent, and must select one before the roll."""

    difficulty: int


def declare_roll(
    context: ActionContext,
    options: RollOptions,
    *,
    trait_list: str | None = None,
    agent_name: str | None = None,
    npc_name: str | None = None,
    pool_size: int | None = None,
) -> AttemptResult | TraitPrompt | AgentPrompt:
    """Roll for an agent or for someone with no sheet. Prompt if only a difficulty is given."""
    if npc_name is not None or pool_size is not None:
        if agent_name is not None:
            raise ActionError(
                "An agent rolls from their sheet. Leave out npc and pool, or leave out agent."
            )
        context.require_referee(SHEETLESS_ROLL_DESCRIPTION)
        return _roll_without_sheet(context, options, trait_list or "", npc_name, pool_size)

    needs_prompt = trait_list is None and options == RollOptions(options.difficulty)
    trait_list, user_id = trait_list or "", context.caller.user_id
    if agent_name is None and not find_active_character(context.transaction, Agent, user_id):
        if needs_prompt:
            return AgentPrompt(options.difficulty)
        return _roll_without_sheet(context, options, trait_list)

    agent = agents.get_playable_agent(context, agent_name)
    if needs_prompt:
        return _prompt_for_traits(context, agent, options.difficulty)
    options = _infer_tactic(options, traits.parse_sheet_enhancements(agent, trait_list))
    return _declare_attempt(context, agent, traits.resolve_traits(agent, trait_list), options)


def start_sheet_roll(
    context: ActionContext, agent_id: str, difficulty: int
) -> AttemptResult | TraitPrompt:
    agent = get_playable_character_by_id(context, Agent, agent_id)
    return _prompt_for_traits(context, agent, difficulty)


def roll_from_sheet(
    context: ActionContext, agent_id: str, trait_keys: Iterable[str], options: RollOptions
) -> AttemptResult:
    agent = get_playable_character_by_id(context, Agent, agent_id)
    return _declare_attempt(context, agent, [agent.get_trait(key) for key in trait_keys], options)


def roll_first_agent(
    context: ActionContext, archetype: Archetype, difficulty: int
) -> AttemptResult:
    """Create the caller's first agent, and roll the primary traits of its `archetype`."""
    agent = agents.create_first_agent(context, archetype)
    roll_traits = traits.resolve_traits(agent, ", ".join(get_primary_trait_names(archetype)))
    return _declare_attempt(context, agent, roll_traits, RollOptions(difficulty))


def roll_pool(
    context: ActionContext, penalty_id: str | None, difficulty: int, pool_size: int
) -> AttemptResult:
    """Roll `pool_size` dice for the target of `penalty_id` or, if that is None, for a stranger."""
    npc_name = choices.get_active_penalty(context, penalty_id).target if penalty_id else None
    context.require_referee(SHEETLESS_ROLL_DESCRIPTION)
    return _roll_without_sheet(context, RollOptions(difficulty), "", npc_name, pool_size)


def repeat_roll(context: ActionContext, roll_id: str) -> AttemptResult | TraitPrompt:
    """Prompt for an agent's next roll, or repeat a roll with no sheet unchanged."""
    roll = choices.get_roll_untracked(context, roll_id)
    attempt = roll.attempt
    if attempt.agent_id is not None:
        agent = get_playable_character_by_id(context, Agent, attempt.agent_id)
        return _prompt_for_traits(context, agent, attempt.difficulty, roll)
    require_sheetless_permission(context, attempt.name)
    opponent = opponents.get_opponent_name(context.state, attempt)
    options = RollOptions(attempt.difficulty, attempt.tactic, opponent)
    next_attempt = build_attempt(context, attempt.name, [*roll.traits.values()], options)
    return roll_attempt(context, next_attempt)


def get_latest_roll(context: ReadContext, agent_name: str | None) -> Roll:
    """Return the latest roll of the agent `agent_name` or, if that is None, of the caller."""
    tag = f"player:{context.caller.user_id}"
    if agent_name:
        tag = f"agent:{context.state.get_by_name(Agent, agent_name).id}"
    if stored_rolls := rolls.list_newest_first(context.state, tag):
        return stored_rolls[0]
    raise ActionError("No such roll is on the table. Older ones are in /journal.")


def list_trait_completions(context: ReadContext, text: str, agent_name: str | None) -> list[str]:
    agent = characters.get_character(context.state, context.caller.user_id, Agent, agent_name)
    return traits.list_completions(agent, text)


def build_attempt(
    context: ActionContext, roller: Agent | str, roll_traits: Sequence[Trait], options: RollOptions
) -> Attempt:
    """Resolve the opponent and the player. `roller` is an agent, or a name with no sheet."""
    agent = roller if isinstance(roller, Agent) else None
    opponent_name = None if options.opponent is None else clean_name(options.opponent)
    opponent = context.transaction.find_by_name(Agent, opponent_name) if opponent_name else None
    if opponent and opponent.is_retired:
        raise ActionError(
            f"{opponent.name} is retired, and has no next roll. Name another opponent."
        )
    return Attempt(
        player=agent.owner if agent and agent.owner is not None else context.caller.user_id,
        name=roller if isinstance(roller, str) else roller.name,
        agent_id=agent.id if agent else None,
        traits=traits.require_distinct(roll_traits),
        difficulty=options.difficulty,
        tactic=options.tactic or (None if options.opponent is None else Tactic.COMPETITIVE),
        opponent=opponent.name if opponent else opponent_name,
        opponent_id=opponent.id if opponent else None,
    )


def roll_attempt(
    context: ActionContext, attempt: Attempt, typed_faces: Sequence[int] | None = None
) -> Roll | Bluff:
    _validate_attempt(context, attempt)
    if attempt.tactic is Tactic.DECEPTIVE:
        return bluffs.start_bluff(context.transaction, attempt, typed_faces)
    return rolls.create_roll(context.transaction, attempt, typed_faces)


def require_sheetless_permission(context: ActionContext, name: str) -> None:
    if name != STRANGER_NAME:
        context.require_referee(SHEETLESS_ROLL_DESCRIPTION)
    _require_no_sheet(context, name)


def _prompt_for_traits(
    context: ActionContext, agent: Agent, difficulty: int, previous_roll: Roll | None = None
) -> AttemptResult | TraitPrompt:
    """Return a prompt, or roll if `agent` has no traits. Raise if it has an open bluff."""
    options = RollOptions(difficulty)
    if not agent.traits:
        return _declare_attempt(context, agent, (), options)
    bluffs.require_no_bluff(context.transaction, build_attempt(context, agent, (), options))
    return TraitPrompt(agent, difficulty, previous_roll)


def _roll_without_sheet(
    context: ActionContext,
    options: RollOptions,
    trait_list: str,
    npc_name: str | None = None,
    pool_size: int | None = None,
) -> AttemptResult:
    if npc_name is not None:
        _require_no_sheet(context, npc_name)
    if pool_size is None:
        roll_traits = traits.parse_traits(trait_list)
    elif trait_list:
        raise ActionError("Give traits or a pool, not both: each says how many dice there are.")
    else:
        roll_traits = traits.build_placeholders(pool_size - 1)
    options = _infer_tactic(options, {e for trait in roll_traits for e in trait.enhancements})
    name = STRANGER_NAME if npc_name is None else clean_name(npc_name)
    return _declare_attempt(context, name, roll_traits, options)


def _infer_tactic(options: RollOptions, enhancements: Collection[str]) -> RollOptions:
    """Set `options.tactic` from the trait list's `enhancements`, unless one is declared."""
    tactics = [tactic for tactic in Tactic if tactic in enhancements]
    if options.tactic or not tactics or (options.opponent and Tactic.COMPETITIVE in tactics):
        return options
    if len(tactics) > 1:
        raise ActionError(
            f"{format_list(tactics)} each use the luck die. Pick one with the enhancement option, "
            "or leave the others out of the parentheses."
        )
    return replace(options, tactic=tactics[0])


def _declare_attempt(
    context: ActionContext, roller: Agent | str, roll_traits: Sequence[Trait], options: RollOptions
) -> AttemptResult:
    attempt = build_attempt(context, roller, roll_traits, options)
    typed_faces = None if options.dice is None else tuple(parse_faces(options.dice))
    if not opponents.is_opponent_ambiguous(context.state, attempt):
        return roll_attempt(context, attempt, typed_faces)
    _validate_attempt(context, attempt)
    return opponents.save_draft(context.transaction, context.caller.user_id, attempt, typed_faces)


def _validate_attempt(context: ActionContext, attempt: Attempt) -> None:
    attempts.validate_attempt(attempt)
    bluffs.require_no_bluff(context.transaction, attempt)


def _require_no_sheet(context: ActionContext, name: str) -> None:
    if agent := context.transaction.find_by_name(Agent, name):
        raise ActionError(f"{agent.name} has a sheet. Name them in the agent option.")
