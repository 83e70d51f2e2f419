"""Street Level's modals."""

from collections.abc import Collection, Iterable

from bot.views.message import Route, SelectOption
from bot.views.modal import Modal, SelectField, TextInput
from rules.formatting import capitalize_first, format_count
from rules.street.areas import Area, RatedArea
from rules.street.bad_guys import MAX_RATING, BadGuy
from rules.street.effects import OutcomeOption, RequiredInput
from rules.street.gimmicks import Drawback, Gimmick
from rules.street.hero_creation import FREE_BUMP_COUNT, HeroDraft
from rules.street.heroes import Hero
from rules.street.injuries import InjuryColumn
from rules.street.odds import RollResult
from rules.street.roll_documents import Roll, RollPrompt
from rules.street.traits import Trait
from rules.types import NOTE_LIMIT

NO_DRAWBACK = "none"
_DRAWBACK_LABELS: dict[str, str] = {
    NO_DRAWBACK: "No drawback",
    Drawback.EASILY_LOST: "Easily lost: the GM can take it on a 6-9",
    Drawback.IMMOBILE: "Immobile: it stays at home",
    Drawback.LARGE: "Large: it stays outdoors",
    **{area.value: f"Awkward: −1 to {area.get_label()}" for area in RatedArea},
}


def build_area_options(
    selected: Collection[RatedArea] = (), areas: Iterable[RatedArea] = RatedArea
) -> list[SelectOption]:
    return [
        SelectOption(capitalize_first(area.get_label()), area, is_selected=area in selected)
        for area in areas
    ]


def build_ratings_modal(draft: HeroDraft | None) -> Modal:
    build = draft.build if draft else None
    return Modal(
        "Name and ratings" if draft else "A new hero",
        ("hero.sketch", draft.token if draft else None),
        [
            TextInput("name", "Hero's name", draft.name if draft else ""),
            SelectField(
                "great", "GREAT at: 4 dice", build_area_options([build.great] if build else [])
            ),
            SelectField(
                "good",
                "GOOD at two: 3 dice",
                build_area_options(build.good if build else []),
                min_values=2,
                max_values=2,
            ),
            SelectField(
                "lousy",
                "Lousy at: 1 die",
                build_area_options([build.lousy] if build else []),
                description="The other four are OK: 2 dice.",
            ),
        ],
    )


def build_gimmick_modal(
    title: str, route: Route, current: Gimmick | None, *, free_bump_count: int
) -> Modal:
    """Build a modal filled from `current`. A drawback adds one bump to `free_bump_count`."""
    max_bumps = free_bump_count + 1
    bump_hint = "A drawback pays for it."
    if free_bump_count:
        bump_hint = f"A hero gets {free_bump_count} free."
    drawback = (
        (current.hampered_area or current.drawback or NO_DRAWBACK) if current else NO_DRAWBACK
    )
    drawback_options = [
        SelectOption(label, key, is_selected=key == drawback)
        for key, label in _DRAWBACK_LABELS.items()
    ]
    rating, is_weapon = current.rating if current else 1, bool(current and current.is_weapon)
    rating_options = [
        SelectOption(f"+{value}", str(value), is_selected=value == rating)
        for value in range(1, 2 + max_bumps)
    ]
    return Modal(
        title,
        route,
        [
            TextInput(
                "name",
                "Name",
                current.name if current else "",
                "A weapon, a power, a style, a gadget",
            ),
            SelectField(
                "scope",
                "Helps with",
                build_area_options(current.scope if current else ()),
                description=f"Each area past the first takes a bump. {bump_hint}",
                max_values=1 + max_bumps,
            ),
            SelectField("rating", "Rating", rating_options, "Each point past +1 takes a bump."),
            SelectField("drawback", "Drawback", drawback_options, "A drawback pays for one bump."),
            _build_boolean_field(
                "weapon", "Is it a weapon?", "Only weapons injure a tough foe.", default=is_weapon
            ),
        ],
    )


def build_draft_gimmick_modal(draft: HeroDraft, gimmick_id: str) -> Modal:
    route, current = ("hero.equip", draft.token, gimmick_id), draft.build.find_gimmick(gimmick_id)
    return build_gimmick_modal(
        f"The {gimmick_id} gimmick", route, current, free_bump_count=FREE_BUMP_COUNT
    )


def build_gimmick_purchase_modal(hero: Hero) -> Modal:
    route = ("xp.buy", hero.id, hero.xp)
    return build_gimmick_modal("A new gimmick", route, None, free_bump_count=0)


def build_background_modal(draft: HeroDraft) -> Modal:
    build = draft.build
    description = "Optional. It can help or hinder."
    fields = [
        TextInput("obsession", "Obsession", build.obsession or "", description, required=False)
    ]
    if build.civilian_limit or build.civilians:
        limit_text = format_count(build.civilian_limit, "ordinary person", "ordinary people")
        fields.append(_build_civilians_input(build.civilians, f"{limit_text}, one to a line"))
    fields.append(_build_day_to_day_input(build.day_to_day))
    return Modal("Life without the mask", ("hero.life", draft.token), fields)


def build_story_modal(hero: Hero) -> Modal:
    fields = [
        TextInput("name", "Hero's name", hero.name),
        _build_civilians_input(hero.civilians, "One to a line"),
        _build_day_to_day_input(hero.day_to_day),
    ]
    return Modal("Name and story", ("hero.retell", hero.id), fields)


def build_gimmick_edit_modal(hero: Hero, gimmick: Gimmick) -> Modal:
    description = "Put away, it neither helps nor hampers."
    fields: list[TextInput | SelectField] = [
        TextInput("name", "Name", gimmick.name),
        _build_boolean_field("equipped", "Equipped?", description, default=gimmick.is_equipped),
    ]
    return Modal(f"Edit {gimmick.name}", ("hero.gear.set", hero.id, gimmick.id), fields)


def build_option_input_modal(roll: Roll, option: OutcomeOption) -> Modal:
    """Build the modal for the `required_input` of `option`."""
    route = ("roll.write", roll.id, roll.token, roll.step, option.key)
    if option.required_input is RequiredInput.NAME:
        is_group = roll.prompt is RollPrompt.GROUP
        label = "Who is watching?" if is_group else "Obsessed with what, or whom?"
        return Modal(
            "Suspicion" if is_group else "A new obsession", route, [TextInput("name", label)]
        )
    is_hit = roll.result is RollResult.HIT
    description = "One area at +2, or three at +1." if is_hit else "One area, at +1."
    scope = SelectField(
        "scope", "Helps with", build_area_options(), description, max_values=3 if is_hit else 1
    )
    return Modal("A one-use gimmick", route, [TextInput("name", "What is it?"), scope])


def build_adjustment_modal(hero: Hero, roll: Roll) -> Modal:
    parameters = roll.parameters
    gimmick_names = ", ".join(g.name for g in hero.gimmicks if g.id in roll.gimmick_ids)
    areas = [
        SelectOption(capitalize_first(area.get_label()), area, is_selected=area is parameters.area)
        for area in Area
    ]
    columns = [
        SelectOption(column, column, is_selected=column is parameters.injury_column)
        for column in InjuryColumn
    ]
    return Modal(
        "Redo with the same dice",
        ("roll.redo", hero.id, roll.token),
        [
            SelectField("area", "Area", areas),
            TextInput(
                "target",
                "Target",
                parameters.target.name if parameters.target else "",
                required=False,
            ),
            TextInput(
                "gimmicks",
                "Gimmicks in play",
                gimmick_names,
                "Parted by commas, or none",
                required=False,
                max_length=2_000,
            ),
            TextInput(
                "modifier",
                "Extra modifier",
                str(parameters.modifier or ""),
                required=False,
                max_length=4,
            ),
            SelectField(
                "column",
                "The hero's injuries go in",
                columns,
                "Leave it empty for the usual.",
                min_values=0,
            ),
        ],
    )


def build_bad_guy_modal(route: Route, foe: BadGuy) -> Modal:
    def build_trait_options(selected: Collection[Trait]) -> list[SelectOption]:
        return [
            SelectOption(trait, trait, trait.format_effect(foe.rating), trait in selected)
            for trait in Trait
        ]

    rating_options = [
        SelectOption(str(value), str(value), is_selected=value == foe.rating)
        for value in range(1, MAX_RATING + 1)
    ]
    return Modal(
        f"Edit {foe.name}",
        route,
        [
            TextInput("name", "Name", foe.name),
            SelectField("rating", "Rating", rating_options),
            SelectField(
                "traits",
                "Traits",
                build_trait_options(foe.traits),
                min_values=0,
                max_values=len(Trait),
            ),
            SelectField(
                "revealed",
                "Traits that the players know",
                build_trait_options(foe.revealed),
                min_values=0,
                max_values=len(Trait),
            ),
            TextInput("notes", "GM's notes", foe.notes, required=False, max_length=NOTE_LIMIT),
        ],
    )


def _build_boolean_field(key: str, label: str, description: str, *, default: bool) -> SelectField:
    options = [
        SelectOption("Yes", "yes", is_selected=default),
        SelectOption("No", "no", is_selected=not default),
    ]
    return SelectField(key, label, options, description)


def _build_civilians_input(civilians: Iterable[str], description: str) -> TextInput:
    return TextInput(
        "civilians",
        "Civilians",
        "\n".join(civilians),
        description,
        required=False,
        max_length=NOTE_LIMIT,
    )


def _build_day_to_day_input(text: str) -> TextInput:
    return TextInput(
        "life", "Day to day", text, "How the rent gets paid", required=False, max_length=NOTE_LIMIT
    )
