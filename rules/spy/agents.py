"""Create agents and edit their sheets."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from itertools import batched

from rules import names, resources
from rules.errors import ActionError
from rules.spy import penalties, traits
from rules.spy.sheet import Agent, Trait, TraitType
from rules.state import StateTransaction
from rules.types import Name, Note, StoredStruct, replace

CHANGES_PER_EVENT = 3  # three changes of maximum length fit in `Event.text`


class Archetype(StrEnum):
    MARKSMAN = "marksman"
    GAMBLER = "gambler"
    DRIVER = "driver"
    HACKER = "hacker"
    IMPOSTOR = "impostor"
    BRUISER = "bruiser"


class AgentTemplate(StoredStruct):
    name: Name
    dossier: Note
    talents: Note
    skills: Note
    specialties: Note

    @property
    def trait_lists(self) -> dict[TraitType, str]:
        return dict(zip(TraitType, (self.talents, self.skills, self.specialties), strict=True))


@cache
def load_templates() -> dict[Archetype, AgentTemplate]:
    return resources.load_toml("rules.spy", "agents.toml", dict[Archetype, AgentTemplate])


@cache
def get_primary_trait_names(archetype: Archetype) -> tuple[str, ...]:
    """Return the names of the first talent, skill and specialty of the `archetype` template."""
    trait_lists = load_templates()[archetype].trait_lists.values()
    return tuple(traits.parse_traits(text)[0].name for text in trait_lists)


def build_from_template(
    state: StateTransaction, archetype: Archetype | None, name: str | None
) -> Agent:
    template = load_templates()[archetype or state.dice.pick(list(Archetype))]
    if name is None:
        name = names.find_free_name(
            [template.name], lambda candidate: state.find_by_name(Agent, candidate)
        )
    return build_agent(state.dice.generate_id(), name, template.trait_lists, template.dossier)


def build_agent(
    agent_id: str, name: str, trait_lists: Mapping[TraitType, str], dossier: str
) -> Agent:
    """Parse `trait_lists` and return a new agent, without storing it."""
    agent_traits = [
        trait
        for trait_type, text in trait_lists.items()
        for trait in traits.parse_traits(text, trait_type)
    ]
    return Agent(
        id=agent_id,
        name=names.clean_name(name),
        traits=traits.require_distinct(agent_traits),
        dossier=names.clean_note(dossier),
    )


def update_agent(
    state: StateTransaction,
    agent: Agent,
    name: str,
    trait_lists: Mapping[TraitType, str],
    dossier: str,
) -> Agent:
    """Apply the edit modal, keeping unchanged lists and the notes that the modal omits."""
    hidden_notes = {trait.key: trait for trait in traits.list_hidden_notes(agent)}
    agent_traits: list[Trait] = []
    for trait_type, text in trait_lists.items():
        is_unchanged = text == traits.format_trait_list(agent, trait_type)
        stored = [trait for trait in agent.traits if trait.kind is trait_type]
        for trait in stored if is_unchanged else traits.parse_traits(text, trait_type):
            old = hidden_notes.pop(trait.key, trait)
            agent_traits.append(replace(trait, custom=trait.custom or old.custom))
    if dropped := next(iter(hidden_notes.values()), None):
        raise ActionError(
            f"{dropped.name} has a custom enhancement that this form can't show: "
            f"“{dropped.custom}”. "
            "Rename the trait, or clear that first, with Enhance a trait on the sheet."
        )
    updated = replace(
        agent,
        name=names.clean_name(name),
        traits=traits.require_distinct(agent_traits),
        dossier=names.clean_note(dossier),
    )
    return _save_changes(state, agent, updated)


def replace_trait(state: StateTransaction, agent: Agent, old: Trait, new: Trait) -> Agent:
    agent_traits = [new if trait == old else trait for trait in agent.traits]
    return _save_changes(state, agent, replace(agent, traits=traits.require_distinct(agent_traits)))


def _save_changes(state: StateTransaction, old: Agent, new: Agent) -> Agent:
    if new == old:
        raise ActionError(f"That changes nothing on {old.name}'s sheet.")
    state.record_event(f"{old.name}'s sheet is revised.", new)
    if new.name != old.name:
        penalties.update_agent_name(state, old.name, new)
        state.record_event(f"Now known as {new.name}.", new)
    if new.dossier != old.dossier:
        state.record_event("The dossier is rewritten.", new)
    before = {trait.key: trait.format_with_custom() for trait in old.traits}
    after = {trait.key: trait.format_with_custom() for trait in new.traits}
    old_types = {trait.key: trait.kind for trait in old.traits}
    changes_by_heading = {
        "Added": [text for key, text in after.items() if key not in before],
        "Changed": [
            f"{before[key]} → {text}"
            for key, text in after.items()
            if before.get(key, text) != text
        ],
        "Moved": [
            f"{trait.name} to {trait.kind}"
            for trait in new.traits
            if old_types.get(trait.key, trait.kind) != trait.kind
        ],
        "Dropped": [text for key, text in before.items() if key not in after],
    }
    for heading, changes in changes_by_heading.items():
        for batch in batched(changes, CHANGES_PER_EVENT, strict=False):
            state.record_event(f"{', '.join(batch)}.", new, heading=heading)
    return state.put(new)
