"""/spy roll, /spy last, and the components that start a roll."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.options import CharacterOption, PlayableCharacterOption
from bot.cogs.spy.options import (
    AGENT_DESCRIPTION,
    suggest_difficulties,
    suggest_npcs,
    suggest_opponents,
    suggest_trait_lists,
)
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import Autocomplete, EnumValues, TextOption
from bot.services.context import ActionContext
from bot.services.spy import opponents, rolls
from bot.services.spy.rolls import DEFAULT_DIFFICULTY, RollOptions
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.spy.attempts import render_attempt, render_attempt_or_prompt
from bot.views.spy.rolls import render_roll
from rules.spy.agents import Archetype
from rules.spy.attempts import DIFFICULTY_LIMIT, Tactic
from rules.spy.sheet import TRAIT_LIMIT
from rules.spy.traits import MAX_LIST_LENGTH

MAX_POOL_SIZE = TRAIT_LIMIT + 1


class RollsCog(CampaignCog):
    @app_commands.command(
        name="roll", description="Roll the luck die, plus a die for each trait that applies"
    )
    @app_commands.describe(
        difficulty="5 routine, 10 challenging (the default), 15 daunting, or any other",
        traits="The traits that apply, with commas between",
        enhancement="Spend or hide the luck die; a trait in the roll must allow it",
        opponent="Competitive: who takes +5 on their next roll",
        dice="Faces rolled at a real table, luck die first, like 4 6 3",
        agent=AGENT_DESCRIPTION,
        npc="GM: roll for someone with no sheet, using any traits",
        pool="GM: this many dice, luck die included, with no traits",
    )
    @app_commands.autocomplete(difficulty=suggest_difficulties)
    async def declare_roll(
        self,
        interaction: Interaction,
        difficulty: Range[int, 1, DIFFICULTY_LIMIT] = DEFAULT_DIFFICULTY,
        traits: Transform[str, Autocomplete(suggest_trait_lists, MAX_LIST_LENGTH)] | None = None,
        enhancement: Transform[Tactic, EnumValues(Tactic)] | None = None,
        opponent: Transform[str, Autocomplete(suggest_opponents)] | None = None,
        dice: TextOption | None = None,
        agent: PlayableCharacterOption | None = None,
        npc: Transform[str, Autocomplete(suggest_npcs)] | None = None,
        pool: Range[int, 1, MAX_POOL_SIZE] | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            options = RollOptions(difficulty, enhancement, opponent, dice)
            result = rolls.declare_roll(
                context, options, trait_list=traits, agent_name=agent, npc_name=npc, pool_size=pool
            )
            context.set_response(
                render_attempt_or_prompt(context.reader, result, has_dice_option=dice is not None)
            )

    @app_commands.command(name="last", description="Post your latest roll again, with its buttons")
    @app_commands.describe(agent="Someone else's")
    async def show_latest_roll(
        self, interaction: Interaction, agent: CharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            roll = rolls.get_latest_roll(context, agent)
            context.set_response(render_roll(context.reader, roll, is_undoable=False))

    @route("spy.first")
    def roll_first_agent(
        self, context: ActionContext, difficulty: int, archetype: Archetype
    ) -> Card:
        result = rolls.roll_first_agent(context, archetype, difficulty)
        return render_attempt(context.reader, result)

    @route("spy.pool")
    def roll_pool(
        self, context: ActionContext, penalty_id: str | None, difficulty: int, pool_size: int
    ) -> Card:
        result = rolls.roll_pool(context, penalty_id, difficulty, pool_size)
        return render_attempt(context.reader, result)

    @route("spy.again")
    def repeat_roll(self, context: ActionContext, roll_id: str) -> Card | Modal:
        result = rolls.repeat_roll(context, roll_id)
        return render_attempt_or_prompt(context.reader, result)

    @route("spy.pick")
    def start_sheet_roll(
        self, context: ActionContext, agent_id: str, difficulty: int
    ) -> Card | Modal:
        result = rolls.start_sheet_roll(context, agent_id, difficulty)
        return render_attempt_or_prompt(context.reader, result)

    @route("spy.picked")
    def submit_roll_modal(
        self, context: ActionContext, values: ModalValues, agent_id: str, difficulty: int
    ) -> Card:
        tactic = next(map(Tactic, values.get_selections("enhancement")), None)
        opponent_id, opponent_name = values.get_selection("rival"), values.get_text("opponent")
        opponent = opponents.resolve_opponent_name(context, opponent_id, opponent_name)
        difficulty = int(values.get_selection("difficulty") or difficulty)
        options = RollOptions(difficulty, tactic, opponent)
        result = rolls.roll_from_sheet(context, agent_id, values.get_selections("traits"), options)
        return render_attempt(context.reader, result)
