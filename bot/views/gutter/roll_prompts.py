"""Prompts for a check's ability and skill, and for an attack's weapon and target."""

from collections.abc import Iterable
from itertools import islice

from bot.services.context import ReadContext
from bot.views.gutter.components import ADD_THUG_LABEL, render_actor_prompt
from bot.views.markdown import escape_markdown, format_percent, join_with_dots
from bot.views.message import Button, ButtonStyle, Card, Row, Select, SelectOption
from bot.views.pagination import paginate
from rules.formatting import format_signed
from rules.gutter.build import Ability, Weapon
from rules.gutter.condition import get_condition
from rules.gutter.fighters import Fighter, Punk, get_best_weapon
from rules.gutter.rolls import compute_success_chance, get_defense
from rules.gutter.skills import Skill

MAX_TARGET_BUTTONS = 3
PAGE_SIZE = 10


def render_check_prompt(punk: Punk, difficulty: int | None) -> Card:
    rows = build_check_rows(punk, difficulty)
    return Card(
        f"What does {escape_markdown(punk.name)} try?",
        _format_difficulty(difficulty),
        rows,
        ephemeral=True,
    )


def render_ability_prompt(punk: Punk, skill: Skill, difficulty: int | None) -> Card:
    """Render the prompt for an optional ability to add to `skill`."""
    skill_button = Button("Skill alone", ("gutter.check", punk.id, None, skill.key, difficulty))
    rows = [_build_ability_buttons(punk, skill, difficulty), [skill_button]]
    title = f"{escape_markdown(str(skill))}, with what?"
    return Card(title, _format_difficulty(difficulty), rows, ephemeral=True).as_edit()


def build_check_rows(punk: Punk, difficulty: int | None = None) -> list[Row]:
    options = [SelectOption(str(skill), skill.key) for skill in punk.build.skills]
    select = Select("Use a skill", ("gutter.skill", punk.id, difficulty), options)
    return [_build_ability_buttons(punk, None, difficulty), select]


def render_target_prompt(
    context: ReadContext,
    actor: Fighter,
    weapon: Weapon,
    targets: Iterable[Fighter],
    page_index: int,
) -> Card:
    """Render a page of `targets`: the first enemies as buttons, and the others in a select."""
    # One additional item tells `paginate` that there is a next page.
    loaded = list(islice(targets, (page_index + 1) * PAGE_SIZE + 1))
    page = paginate(loaded, page_index, PAGE_SIZE, ("gutter.aim.page", actor.id, weapon))
    button_targets = [
        target for target in page.items[:MAX_TARGET_BUTTONS] if type(target) is not type(actor)
    ]
    attack_route = ("gutter.attack", actor.id, weapon)
    buttons = [
        Button(
            f"{target.name}: {_format_odds(actor, weapon, target)}",
            (*attack_route, target.id),
            ButtonStyle.PRIMARY,
        )
        for target in button_targets
    ]
    options = [
        SelectOption(
            target.name,
            target.id,
            f"{get_condition(target)} · {_format_odds(actor, weapon, target)} to hit",
        )
        for target in page.items[len(button_targets) :]
    ]
    has_enemy, thug_buttons = bool(button_targets or page_index), []
    if isinstance(actor, Punk) and context.can_referee():
        style = ButtonStyle.SECONDARY if button_targets else ButtonStyle.PRIMARY
        thug_buttons = [Button(ADD_THUG_LABEL, ("gutter.aim.thug", weapon), style)]
    return Card(
        "Against whom?",
        [
            join_with_dots(
                escape_markdown(actor.name),
                f"{weapon.title()} {format_signed(actor.get_bonus(weapon))}",
            ),
            "" if has_enemy else "No enemy is standing.",
            "" if has_enemy or context.can_referee() else "The GM adds foes with /gutter foe.",
        ],
        [buttons, Select("Someone else", attack_route, options), [*page.buttons, *thug_buttons]],
        ephemeral=True,
    )


def render_attacker_prompt(
    attackers: Iterable[Fighter], weapon: Weapon | None, target: Fighter
) -> Card:
    return render_actor_prompt(
        Button(actor.name, ("gutter.attack", actor.id, weapon, target.id)) for actor in attackers
    )


def build_weapon_buttons(actor: Fighter) -> list[Button]:
    return [
        Button(
            f"{weapon.title()} {format_signed(actor.get_bonus(weapon))}",
            ("gutter.aim", actor.id, weapon),
            ButtonStyle.PRIMARY if weapon is get_best_weapon(actor) else ButtonStyle.SECONDARY,
        )
        for weapon in Weapon
    ]


def _format_odds(actor: Fighter, weapon: Weapon, target: Fighter) -> str:
    return format_percent(compute_success_chance(actor.get_bonus(weapon), get_defense(target)))


def _build_ability_buttons(punk: Punk, skill: Skill | None, difficulty: int | None) -> list[Button]:
    skill_key, skill_bonus = (skill.key, skill.bonus) if skill else (None, 0)
    return [
        Button(
            f"{ability.title()} {format_signed(punk.get_bonus(ability) + skill_bonus)}",
            ("gutter.check", punk.id, ability, skill_key, difficulty),
        )
        for ability in Ability
    ]


def _format_difficulty(difficulty: int | None) -> list[str]:
    return [] if difficulty is None else [f"It takes a total of **{difficulty}**."]
