"""/hero: create, edit, switch and retire heroes."""

from collections.abc import Iterable

from discord import Interaction, app_commands
from discord.app_commands import Transform

from bot.cogs.options import (
    CharacterOption,
    PlayableCharacterOption,
    SwitchableCharacterOption,
    suggest_matches,
)
from bot.cogs.street.hero_creation import HeroCreationCog
from bot.cogs.street.options import (
    HERO_DESCRIPTION,
    suggest_one_use_gimmicks,
)
from bot.interactions.cog import CampaignGroupCog
from bot.interactions.component_router import route
from bot.interactions.transformers import Autocomplete, AutocompleteContext, TextOption
from bot.services import characters
from bot.services.context import ActionContext
from bot.services.street import heroes, patrols, rolls, scenes
from bot.views.characters import render_roster
from bot.views.components import render_report
from bot.views.message import Card
from bot.views.modal import Modal, ModalValues
from bot.views.street import modals
from bot.views.street.hero_sheet import render_details, render_sheet
from bot.views.street.heroes import render_hero_editor
from bot.views.street.patrols import render_patrol_outcome
from bot.views.street.rolls import render_roll_or_prompt
from bot.views.street.scenes import render_scene_update
from rules.street.areas import Area
from rules.street.game import STREET
from rules.street.hero_creation import ARCHETYPES
from rules.street.heroes import Hero


def suggest_archetypes(context: AutocompleteContext) -> Iterable[str]:
    return suggest_matches(context, ARCHETYPES)


class HeroesCog(
    CampaignGroupCog,
    HeroCreationCog,
    group_name="hero",
    group_description="Make, change and pick your heroes",
):
    game = STREET

    @app_commands.command(name="quick", description="Take a ready-made hero")
    @app_commands.describe(archetype="Leave out for a surprise", name="Leave out to be given one")
    async def create_from_archetype(
        self,
        interaction: Interaction,
        archetype: Transform[str, Autocomplete(suggest_archetypes)] | None = None,
        name: TextOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            hero = heroes.create_from_archetype(context, archetype, name)
            context.set_response(render_sheet(context.reader, hero))

    @route("hero.take")
    def create_first_hero(
        self, context: ActionContext, next_action: str, target_id: str | None, archetype: str
    ) -> Card:
        """Create the caller's first hero, then run the action that required one."""
        hero = heroes.create_first_hero(context, archetype)
        match next_action:
            case "sheet":
                return render_sheet(context.reader, hero)
            case "patrol":
                return render_patrol_outcome(context.reader, patrols.resume_patrol(context))
            case "join":
                scene = scenes.join_scene(context, hero, target_id)
                return render_scene_update(context.reader, scene)
            case area:
                result = rolls.roll_from_button(context, hero, Area(area), target_id, None)
                return render_roll_or_prompt(context.reader, result)

    @app_commands.command(name="edit", description="Change a hero's name, story or gear")
    @app_commands.describe(hero=HERO_DESCRIPTION)
    async def edit_hero(
        self, interaction: Interaction, hero: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(render_hero_editor(heroes.get_playable_hero(context, hero)))

    @route("hero.edit")
    def show_editor(self, context: ActionContext, hero_id: str) -> Card:
        return render_hero_editor(heroes.get_playable_hero_by_id(context, hero_id))

    @route("hero.story")
    def open_story_modal(self, context: ActionContext, hero_id: str) -> Modal:
        return modals.build_story_modal(heroes.get_playable_hero_by_id(context, hero_id))

    @route("hero.retell")
    def submit_story(self, context: ActionContext, values: ModalValues, hero_id: str) -> Card:
        hero = heroes.get_playable_hero_by_id(context, hero_id)
        values = values.merge_with(modals.build_story_modal(hero))
        heroes.update_story(context, hero_id, *map(values.get_text, ("name", "civilians", "life")))
        return render_report(context.reader)

    @route("hero.gear")
    def open_gimmick_modal(
        self, context: ActionContext, hero_id: str, _select_index: int, gimmick_id: str
    ) -> Modal:
        hero, gimmick = heroes.get_hero_gimmick(context, hero_id, gimmick_id)
        return modals.build_gimmick_edit_modal(hero, gimmick)

    @route("hero.gear.set")
    def submit_gimmick(
        self, context: ActionContext, values: ModalValues, hero_id: str, gimmick_id: str
    ) -> Card:
        hero, gimmick = heroes.get_hero_gimmick(context, hero_id, gimmick_id)
        values = values.merge_with(modals.build_gimmick_edit_modal(hero, gimmick))
        name, is_equipped = values.get_text("name"), values.get_selection("equipped") == "yes"
        heroes.update_gimmick(context, hero_id, gimmick_id, name, is_equipped=is_equipped)
        return render_report(context.reader)

    @route("hero.details")
    def show_details(self, context: ActionContext, hero_id: str, page_index: int) -> Card:
        return render_details(context.state.get(Hero, hero_id), page_index)

    @app_commands.command(name="give", description="Hand what you dug up to a teammate")
    @app_commands.describe(
        one_use="A one-use gimmick from figuring",
        to="The teammate who gets it",
        hero=HERO_DESCRIPTION,
    )
    async def transfer_gimmick(
        self,
        interaction: Interaction,
        one_use: Transform[str, Autocomplete(suggest_one_use_gimmicks)],
        to: CharacterOption,
        hero: PlayableCharacterOption | None = None,
    ) -> None:
        async with self.begin_action(interaction) as context:
            heroes.transfer_one_use_gimmick(context, hero, one_use, to)
            context.set_response(render_report(context.reader))

    @app_commands.command(
        name="switch",
        description="Play another of your heroes, bring one back, or claim one that nobody plays",
    )
    @app_commands.describe(hero="Which hero")
    async def switch_hero(self, interaction: Interaction, hero: SwitchableCharacterOption) -> None:
        async with self.begin_action(interaction) as context:
            active_hero = heroes.switch_hero(context, hero)
            context.set_response(render_sheet(context.reader, active_hero))

    @app_commands.command(
        name="retire", description="Hang up a hero's mask. /hero switch brings them back"
    )
    @app_commands.describe(hero=HERO_DESCRIPTION)
    async def retire_hero(
        self, interaction: Interaction, hero: PlayableCharacterOption | None = None
    ) -> None:
        async with self.begin_action(interaction) as context:
            heroes.retire_hero(context, hero)
            context.set_response(render_report(context.reader))

    @app_commands.command(name="list", description="See every hero in the campaign")
    async def list_heroes(self, interaction: Interaction) -> None:
        async with self.begin_action(interaction) as context:
            context.set_response(render_roster(characters.list_roster(context), 0))
