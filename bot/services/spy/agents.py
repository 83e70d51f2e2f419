"""Create, edit and retire agents."""

from collections.abc import Iterable, Mapping

from bot.services import characters
from bot.services.characters import get_playable_character_by_id
from bot.services.context import ActionContext
from bot.services.spy import permissions
from rules.characters import find_active_character
from rules.errors import ActionError
from rules.spy import agents, bluffs, rolls, traits
from rules.spy.agents import Archetype
from rules.spy.bluffs import Bluff, OpenBluffError
from rules.spy.sheet import Agent, TraitType

type TraitLists = Mapping[TraitType, str]


def get_playable_agent(context: ActionContext, name: str | None) -> Agent:
    has_agents = bool(context.state.get_name_index(Agent))
    has_own_agent = find_active_character(context.state, Agent, context.caller.user_id)
    if name is None and context.is_gm and has_agents and not has_own_agent:
        raise ActionError("You have no agent of your own. Say which one, with the agent option.")
    return characters.get_playable_character(context, Agent, name)


def create_from_template(
    context: ActionContext, archetype: Archetype | None, name: str | None
) -> Agent:
    agent = agents.build_from_template(context.transaction, archetype, name)
    return characters.add_character(context, agent)


def create_first_agent(context: ActionContext, archetype: Archetype) -> Agent:
    characters.require_newcomer(context, Agent, "/spy quick")
    return create_from_template(context, archetype, None)


def create_agent(context: ActionContext, name: str, trait_lists: TraitLists, dossier: str) -> Agent:
    agent = agents.build_agent(context.transaction.dice.generate_id(), name, trait_lists, dossier)
    return characters.add_character(context, agent)


def update_agent(
    context: ActionContext, agent_id: str, name: str, trait_lists: TraitLists, dossier: str
) -> Agent:
    agent = get_playable_character_by_id(context, Agent, agent_id)
    return agents.update_agent(context.transaction, agent, name, trait_lists, dossier)


def enhance_trait(
    context: ActionContext,
    agent_id: str,
    trait_key: str,
    *,
    name: str,
    enhancements: Iterable[str],
    custom: str,
) -> Agent:
    agent = get_playable_character_by_id(context, Agent, agent_id)
    old_trait = agent.get_trait(trait_key)
    new_trait = traits.build_trait(name, old_trait.kind, enhancements, custom)
    return agents.replace_trait(context.transaction, agent, old_trait, new_trait)


def retire_agent(context: ActionContext, name: str | None) -> None:
    """Retire an agent, cancel its open bluff and forfeit its unused Master rerolls."""
    agent, state = get_playable_agent(context, name), context.transaction
    characters.retire_character(context, agent)
    if open_bluff := state.find_by_tag(Bluff, f"agent:{agent.id}"):
        if not permissions.can_referee(context, open_bluff.attempt):
            raise OpenBluffError(open_bluff)
        bluffs.cancel_bluff(state, open_bluff)
    for roll in rolls.list_newest_first(context.state, f"agent:{agent.id}"):
        if roll.rerollable_faces:
            rolls.forfeit_rerolls(state, roll)
