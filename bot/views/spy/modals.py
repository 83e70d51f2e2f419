"""The modals of the Simple Spy System."""

from collections.abc import Container, Iterable

from bot.services.context import ReadContext
from bot.views.markdown import join_with_dots
from bot.views.message import MAX_SELECT_OPTIONS, SelectOption
from bot.views.modal import Modal, SelectField, TextInput
from rules.spy.attempts import DIFFICULTIES, DIFFICULTY_LIMIT, Attempt, Tactic
from rules.spy.roll_state import EFFECT_LIMIT, Roll
from rules.spy.sheet import (
    CUSTOM_LIMIT,
    TRAIT_LIMIT,
    Agent,
    Enhancement,
    Trait,
    TraitType,
    has_enhancement,
)
from rules.spy.traits import MAX_LIST_LENGTH, format_trait_list
from rules.types import NOTE_LIMIT

type Field = TextInput | SelectField

_TRAIT_TYPE_DESCRIPTIONS = {
    TraitType.TALENT: "Born with it. Like: Dexterity, Looks",
    TraitType.SKILL: (
        "Trained. Enhancements go in parentheses. Like: Marksmanship (Master), Disguise"
    ),
    TraitType.SPECIALTY: "Places, circles and things known well. Like: Rifles, Casinos (Lucky)",
}
_ENHANCEMENT_DESCRIPTIONS: dict[str, str] = {
    Enhancement.MASTER: "Reroll a die that is no lower than the luck die",
    Enhancement.EFFICIENT: "Do something else too, with no luck die",
    Enhancement.LUCKY: "Each 6 on a luck die adds another",
    Enhancement.COMPETITIVE: "Trade the luck die for +5 on an opponent",
    Enhancement.DECEPTIVE: "Hide the luck die and name any number",
}


def build_agent_modal(agent: Agent | None = None) -> Modal:
    fields = [TextInput("name", "Name", agent.name if agent else "")]
    for trait_type, description in _TRAIT_TYPE_DESCRIPTIONS.items():
        key, text = trait_type.lower(), format_trait_list(agent, trait_type) if agent else ""
        fields.append(TextInput(key, trait_type, text, description, False, MAX_LIST_LENGTH))
    dossier, description = agent.dossier if agent else "", "Cover, gear, old debts"
    fields.append(TextInput("dossier", "Dossier", dossier, description, False, NOTE_LIMIT))
    if agent:
        return Modal(f"Edit {agent.name}", ("spy.edited", agent.id), fields)
    return Modal("A new agent", ("spy.created",), fields)


def build_trait_modal(agent: Agent, trait: Trait) -> Modal:
    options = [_build_enhancement_option(e, trait.enhancements) for e in Enhancement]
    description = "A note that shows on rolls, for the GM to apply"
    fields: list[Field] = [
        TextInput("name", "Trait", trait.name),
        SelectField("enhancements", "Enhancements", options, min_values=0, max_values=len(options)),
        TextInput("custom", "Custom enhancements", trait.custom, description, False, CUSTOM_LIMIT),
    ]
    return Modal(f"Enhance {trait.name}", ("spy.enhanced", agent.id, trait.key), fields)


def build_trait_options(agent: Agent, selected: Iterable[Trait] = ()) -> list[SelectOption]:
    selected_keys = {trait.key for trait in selected}
    return [
        SelectOption(
            trait.name, trait.key, ", ".join(trait.enhancements), trait.key in selected_keys
        )
        for trait in agent.traits
    ]


def build_roll_modal(
    context: ReadContext, agent: Agent, difficulty: int, previous_roll: Roll | None
) -> Modal:
    """Build the roll modal, prefilled with the traits, tactic and opponent of `previous_roll`."""
    traits = build_trait_options(agent, previous_roll.traits.values() if previous_roll else ())
    previous_attempt = previous_roll.attempt if previous_roll else None
    difficulties = [
        SelectOption(join_with_dots(str(n), DIFFICULTIES.get(n, "")), str(n), None, n == difficulty)
        for n in sorted({*DIFFICULTIES, difficulty})
    ]
    fields: list[Field] = [
        SelectField("traits", "Traits that apply", traits, "A die each, plus luck", 0, TRAIT_LIMIT),
        SelectField("difficulty", "Difficulty", difficulties),
    ]
    if tactics := [tactic for tactic in Tactic if has_enhancement(agent.traits, tactic)]:
        selected = [previous_attempt.tactic] if previous_attempt else []
        options = [_build_enhancement_option(tactic, selected) for tactic in tactics]
        description = "Its trait must be in the roll"
        fields.append(SelectField("enhancement", "Use an enhancement?", options, description, 0))
    if Tactic.COMPETITIVE in tactics:
        fields.extend(_build_opponent_fields(context, agent, previous_attempt))
    return Modal(f"{agent.name} rolls", ("spy.picked", agent.id, difficulty), fields)


def build_effect_modal(roll: Roll) -> Modal:
    example = "Like: the tail hits a fruit cart."
    field = TextInput("effect", "What else happens?", roll.effect, example, max_length=EFFECT_LIMIT)
    return Modal("A dramatic success", ("spy.proposed", roll.id), [field])


def build_overrule_modal(roll: Roll) -> Modal:
    attempt, faces = roll.attempt, roll.trait_dice
    penalty = attempt.target - attempt.difficulty
    description = f"Before Competitive's +{penalty}" if penalty else "The dice stay as they fell"
    value, max_length = str(attempt.difficulty), len(str(DIFFICULTY_LIMIT))
    fields: list[Field] = [
        TextInput("difficulty", "Difficulty", value, description, max_length=max_length)
    ]
    if traits := roll.traits.items():
        options = [SelectOption(trait.name, str(i), f"Rolled {faces[i]}") for i, trait in traits]
        description = "Each loses its die and its enhancements"
        fields.append(SelectField("veto", "Veto traits", options, description, 0, TRAIT_LIMIT))
    return Modal(f"Overrule {attempt.name}", ("spy.overruled", roll.id), fields)


def build_opponent_modal(nonce: str) -> Modal:
    field = TextInput("opponent", "Who takes +5?")
    return Modal("Competitive", ("spy.opponent.named", nonce), [field])


def _build_enhancement_option(name: str, selected: Container[str | None]) -> SelectOption:
    return SelectOption(name, name, _ENHANCEMENT_DESCRIPTIONS[name], name in selected)


def _build_opponent_fields(
    context: ReadContext, agent: Agent, previous_attempt: Attempt | None
) -> Iterable[Field]:
    opponent_id = previous_attempt.opponent_id if previous_attempt else None
    agents = context.state.get_name_index(Agent).values()
    candidates = [other for other in agents if other.id != agent.id and not other.is_retired]
    candidates.sort(key=lambda other: other.id != opponent_id)
    if options := [
        SelectOption(other.name, other.id, is_selected=other.id == opponent_id)
        for other in candidates[:MAX_SELECT_OPTIONS]
    ]:
        yield SelectField("rival", "Competitive: against an agent", options, min_values=0)
    name = previous_attempt.opponent if previous_attempt and not opponent_id else None
    yield TextInput("opponent", "Competitive: against anyone, by name", name or "", required=False)
