"""/gutter check and /gutter attack, and the buttons that resolve their pending choices."""

from discord import Interaction, app_commands
from discord.app_commands import Range, Transform

from bot.cogs.gutter.options import (
    DIE_DESCRIPTION,
    PUNK_DESCRIPTION,
    ExtrasOption,
    FighterOption,
    SkillOption,
    TargetOption,
)
from bot.cogs.options import PlayableCharacterOption
from bot.interactions.cog import CampaignCog
from bot.interactions.component_router import route
from bot.interactions.transformers import EnumValues, TextOption
from bot.services.characters import get_playable_character_by_id
from bot.services.context import ActionContext
from bot.services.gutter import rolls
from bot.services.gutter.fighters import (
    get_fighter_by_id,
    get_fighter_by_name,
    iter_attackers,
    needs_actor,
)
from bot.views.components import render_report
from bot.views.gutter import roll_prompts
from bot.views.gutter import rolls as views
from bot.views.gutter.creation import render_newcomer
from bot.views.message import Card
from rules.gutter.build import Ability, Location, Weapon
from rules.gutter.fighters import Foe, Punk

EXTRA_DESCRIPTION = "More abilities or skills, if the GM agrees"
MODIFIER_DESCRIPTION = "Added to the roll"

ModifierOption = Range[int, -100, 100]


class RollsCog(CampaignCog):
    @app_commands.command(
        name="check", description="Roll a d20 and add an ability, a skill or both"
    )
    @app_commands.describe(
        ability="The ability that helps",
        skill="The skill that helps",
        difficulty="The total to meet",
        extra=EXTRA_DESCRIPTION,
        modifier=MODIFIER_DESCRIPTION,
        dice=DIE_DESCRIPTION,
        character=PUNK_DESCRIPTION,
    )
    async def roll_check(
        self,
        interaction: Interaction,
        ability: Transform[Ability, EnumValues(Ability)] | None = None,
        skill: SkillOption | None = None,
        difficulty: Range[int, -100, 1_000] | None = None,
        extra: ExtrasOption = "",
        modifier: ModifierOption = 0,
        dice: TextOption | None = None,
        character: PlayableCharacterOption | None = None,
    ) -> None:
        # A button's custom_id stores only `ability` and `difficulty`.
        fits_custom_id = not (skill or extra or modifier or dice)
        async with self.begin_action(interaction) as context:
            punk = rolls.find_check_punk(context, character)
            if punk is None:
                next_route = ("gutter.first", ability, difficulty) if fits_custom_id else None
                card = render_newcomer(context.reader, next_route)
            elif fits_custom_id and ability is None:
                rolls.require_ready(context, punk)
                card = roll_prompts.render_check_prompt(punk, difficulty)
            else:
                result = rolls.roll_check(
                    context,
                    punk,
                    ability,
                    skill,
                    extra=extra,
                    modifier=modifier,
                    difficulty=difficulty,
                    dice=dice,
                )
                card = views.render_attempt_result(context.reader, result)
            context.set_response(card)

    @route("gutter.first")
    def roll_first_check(
        self,
        context: ActionContext,
        ability: Ability | None,
        difficulty: int | None,
        archetype: str,
    ) -> Card:
        result = rolls.roll_first_check(context, archetype, ability, difficulty)
        return views.render_attempt_result(context.reader, result)

    @route("gutter.skill")
    def select_skill(
        self, context: ActionContext, punk_id: str, difficulty: int | None, skill_key: str
    ) -> Card:
        punk = get_playable_character_by_id(context, Punk, punk_id)
        skill = rolls.get_skill_by_key(punk, skill_key)
        return roll_prompts.render_ability_prompt(punk, skill, difficulty)

    @route("gutter.check")
    def roll_check_by_id(
        self,
        context: ActionContext,
        punk_id: str,
        ability: Ability | None,
        skill_key: str | None,
        difficulty: int | None,
    ) -> Card:
        punk = get_playable_character_by_id(context, Punk, punk_id)
        skill_name = rolls.get_skill_by_key(punk, skill_key).name if skill_key else None
        result = rolls.roll_check(context, punk, ability, skill_name, difficulty=difficulty)
        return views.render_attempt_result(context.reader, result)

    @app_commands.command(
        name="attack", description="Roll a d20 and a combat stat against 10 plus Dodge"
    )
    @app_commands.describe(
        target="A foe or a punk",
        stat="How, if not with your best",
        extra=EXTRA_DESCRIPTION,
        modifier=MODIFIER_DESCRIPTION,
        dice=DIE_DESCRIPTION,
        character="Who attacks",
    )
    async def roll_attack(
        self,
        interaction: Interaction,
        target: TargetOption,
        stat: Transform[Weapon, EnumValues(Weapon)] | None = None,
        extra: ExtrasOption = "",
        modifier: ModifierOption = 0,
        dice: TextOption | None = None,
        character: FighterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            if needs_actor(context, character, Punk, Foe):
                defender = get_fighter_by_name(context, target)
                # A button's custom_id stores only `stat` and `target`.
                attackers = () if extra or modifier or dice else iter_attackers(context, defender)
                card = roll_prompts.render_attacker_prompt(attackers, stat, defender)
            else:
                actor = get_fighter_by_name(context, character)
                defender = get_fighter_by_name(context, target)
                result = rolls.roll_attack(
                    context, actor, defender, stat, extra=extra, modifier=modifier, dice=dice
                )
                card = views.render_attempt_result(context.reader, result)
            context.set_response(card)

    @route("gutter.aim")
    def show_targets(self, context: ActionContext, actor_id: str, weapon: Weapon) -> Card:
        actor = get_fighter_by_id(context, actor_id)
        targets = rolls.iter_attack_targets(context, actor)
        return roll_prompts.render_target_prompt(context.reader, actor, weapon, targets, 0)

    @route("gutter.aim.page")
    def show_targets_page(
        self, context: ActionContext, actor_id: str, weapon: Weapon, page: int
    ) -> Card:
        actor = get_fighter_by_id(context, actor_id)
        targets = rolls.iter_attack_targets(context, actor)
        return roll_prompts.render_target_prompt(
            context.reader, actor, weapon, targets, page
        ).as_edit()

    @route("gutter.attack")
    def roll_attack_by_id(
        self, context: ActionContext, actor_id: str | None, weapon: Weapon | None, target_id: str
    ) -> Card:
        target = get_fighter_by_id(context, target_id)
        if needs_actor(context, actor_id, Punk):
            attackers = iter_attackers(context, target)
            return roll_prompts.render_attacker_prompt(attackers, weapon, target)
        result = rolls.roll_attack(context, get_fighter_by_id(context, actor_id), target, weapon)
        return views.render_attempt_result(context.reader, result)

    @route("gutter.land")
    def resolve_pending_hit(
        self, context: ActionContext, hit_id: str, location: Location | None
    ) -> Card:
        hit = rolls.resolve_pending_hit(context, hit_id, location)
        return views.render_resolved_hit(context.reader, hit).as_edit()

    @route("gutter.argument")
    def resolve_bonus_request(
        self, context: ActionContext, request_id: str, is_allowed: bool
    ) -> Card:
        result = rolls.resolve_bonus_request(context, request_id, is_allowed=is_allowed)
        return views.render_attempt_result(context.reader, result).as_edit()

    @route("gutter.withdraw")
    def withdraw_bonus_request(self, context: ActionContext, request_id: str) -> Card:
        rolls.withdraw_bonus_request(context, request_id)
        return render_report(context.reader).as_edit()
