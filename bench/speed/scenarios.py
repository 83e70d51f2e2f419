"""The commands that the crawler runs. It discovers components, and reports unvisited routes."""

from collections.abc import Sequence
from dataclasses import dataclass

from bench.speed.user import Step
from rules.street.areas import Area


@dataclass(frozen=True, slots=True)
class Scenario:
    setup: Sequence[Step]
    """Steps that are not timed."""
    commands: Sequence[Step]
    """Each runs on the state after `setup`. If there are none, the last setup card is crawled."""
    user_index: int = 0
    expects_error: bool = False
    """Whether the commands are expected to fail, so that the error's buttons are crawled."""
    revisited_routes: tuple[str, ...] = ()
    """Prefixes of routes to visit again, because they lead to different cards in this scenario."""
    option_index: int = -1
    """The index of the option that is chosen in each select."""
    has_gm: bool = True
    """If false, the GM resigns for the scenario, so that the automatic GM runs it."""


def build_steps(*commands: str) -> list[Step]:
    return [(command, {}) for command in commands]


def build_step(command: str, /, **options: object) -> Step:
    return command, options


MODAL_VALUES: dict[str, dict[str, str | list[str]]] = {
    "hero.life": {"life": "Drives a cab."},
    "spy.edited": {"dossier": "Owes the house."},
    "spy.enhanced": {"custom": "on Tuesdays"},
    "spy.overruled": {"difficulty": "9"},
    "gutter.finds.sent": {"table": "1-20 A rat"},
    "spy.created": {"skills": "Driving (Master), Disguise"},
}
"""The values for modal fields that reject arbitrary text, by route."""

SKIPPED_ROUTES = {
    "journal.archived": "needs two archived bad guys of the same name",
    "story.page": "needs nine people whom the heroes have met, which takes a long campaign",
    "gutter.resolve": "needs two users' conflicting drafts, which /undo does not reset",
}
"""The routes that no scenario reaches, each with the reason."""

NEW_USER_INDEX = 3
_ADD_BAD_GUY_STEP = build_step("badguy add", name="Eddie", rating=2, traits="speedy", here=True)
_EDIT_PREVIEW_STEPS = [
    build_step("patrol", preview=True),
    build_step("Edit the crook", name="Lefty"),
]
_DICE_BY_AREA = {
    Area.VIOLENCE: "4 2 1 1",
    Area.NORMAL: "6",
    Area.CHASE: "4 4 2",
    Area.FLEE: "6 6 6",
}

SHARED_SCENARIO = Scenario(
    [],
    [
        *build_steps("sheet", "journal", "pending", "help", "campaign list", "campaign gm"),
        build_step("journal", hero="Ace"),
        build_step("dice", dice="2d6+1"),
        build_step("oracle", question="Is the door locked?", likelihood="likely"),
        build_step("campaign settings", labels="as printed"),
        build_step("campaign assign", character="Cy"),
        build_step("campaign use", name="Bench"),
    ],
)

STREET_SCENARIOS = [
    SHARED_SCENARIO,
    Scenario([], [build_step("roll violence")], user_index=NEW_USER_INDEX),
    Scenario(
        [],
        [
            *build_steps(
                "hero create", "hero create", "hero edit", "hero list", "hero retire", "hero quick"
            )
        ],
    ),
    Scenario(
        [],
        [
            build_step("hero switch", hero="Cy"),
            build_step("scene join"),
            build_step("badguy add", traits="gang"),
        ],
    ),
    Scenario(
        [],
        [
            build_step("patrol", preview=True),
            build_step("patrol", preview=True),
            *build_steps("patrol", "badguy list"),
        ],
    ),
    # The GM has an unfinished draft by now, which blocks a rebuild.
    Scenario([], build_steps("hero edit"), user_index=1),
    Scenario([*_EDIT_PREVIEW_STEPS, build_step("Reroll")], []),
    Scenario([*_EDIT_PREVIEW_STEPS, build_step("Discard")], []),
    Scenario(
        [build_step("hero retire", hero="Cy")], [build_step("campaign remove", character="Cy")]
    ),
    Scenario(
        [_ADD_BAD_GUY_STEP, build_step("gm xp", to=12), build_step("scene join")],
        [
            *(
                build_step(f"roll {area}", gimmicks="none", dice=_DICE_BY_AREA[area])
                for area in _DICE_BY_AREA
            ),
            *(
                build_step(f"roll {area}", gimmicks="none", dice="4 3")
                for area in ("sneak", "tell", "together", "figure")
            ),
            build_step("roll beating", gimmicks="none", dice="4 3 2"),
            build_step("roll normal", modifier=-9),
            build_step("roll sneak", rating="good"),
            *build_steps("odds", "scene show", "scene end"),
            *(build_step(f"badguy {verb}", name="Eddie") for verb in ("show", "defeat", "remove")),
            build_step("badguy edit", name="Eddie", rating=3),
            build_step("journal", badguy="Eddie"),
        ],
    ),
    Scenario(
        [_ADD_BAD_GUY_STEP, build_step("gm upperhand", has_it=False, lock="violence")],
        build_steps("roll sneak", "patrol"),
        expects_error=True,
    ),
    Scenario(
        [build_step("gm upperhand", hero="Bo", has_it=False)],
        build_steps("roll figure"),
        user_index=1,
        expects_error=True,
    ),
    Scenario(
        [build_step("roll violence", dice="6 6 6 6", gimmicks="none")],
        build_steps("roll sneak"),
        expects_error=True,
    ),
    Scenario(
        [build_step("gm call", area="sneak", hero=hero) for hero in ("Ace", "Bo")],
        build_steps("pending"),
    ),
    Scenario(
        [build_step("badguy add", name="Vic")],
        [build_step("scene add", badguy="Vic"), build_step("badguy edit", name="Vic")],
    ),
    Scenario([build_step("scene join")], build_steps("scene leave")),
    Scenario(
        [build_step("badguy add", name="Mr. Big", rung="Kingpin", traits="none")],
        [build_step("badguy defeat", name="Mr. Big")],
    ),
    Scenario(
        [
            build_step("gm injury", column="Knives", to=4),
            build_step("gm injury", column="Fists", to=2),
        ],
        build_steps("heal"),
    ),
    Scenario(
        [build_step("gm injury", column="Fists", to=1), build_step("gm heat", to=20)],
        build_steps("badguy list"),
        revisited_routes=("roll.lead",),
    ),
    Scenario([build_step("gm xp", to=30)], build_steps("xp spend")),
    Scenario(
        [
            build_step("badguy add", name="Mo", rung="arsonist"),
            build_step("badguy defeat", name="Mo"),
        ],
        [build_step("laylow", weeks=2), build_step("gm slot", badguy="Mo")],
    ),
    Scenario(
        [
            build_step("gm gimmick", name="a tip", areas="sneak", one_use=True),
            *(build_step("gm modifier", amount=1, note=f"luck {n}") for n in range(12)),
        ],
        [
            build_step("hero give", one_use="a tip", to="Bo"),
            *build_steps("gm modifier", "sheet"),
            build_step("gm heat", to=9),
            build_step("gm xp", to=9),
            build_step("gm injury", column="Fists", to=2),
            build_step("gm level", area="tell", to="good"),
            build_step("gm upperhand", has_it=False),
            build_step("gm call", area="beating"),
            build_step("gm gimmick", name="kung-fu", rating=2),
            build_step("gm obsession", name="Vic", to=2),
            build_step("gm status", exposed=True),
            build_step("gm fate", to="retire"),
            build_step("gm unlock", rung="heister (Heat 25+, 1)"),
            build_step("gm rename", rung="vandal", to="tagger"),
            build_step("gm calendar", day=9),
        ],
    ),
    Scenario([build_step("gm upperhand", has_it=False)], [build_step("gm allow", area="figure")]),
]

_BLUFF_STEP = build_step("spy roll", traits="Cards", enhancement="Deceptive", user_index=1)
_RIVAL_OPTIONS = {"npc": "Rival", "traits": "Cars (Competitive)", "enhancement": "Competitive"}
_LONG_SKILL_LIST = ", ".join(f"{'*' * 50} {n} ({'*' * 90})" for n in range(14))
SPY_SCENARIOS = [
    SHARED_SCENARIO,
    Scenario([], build_steps("sheet", "spy roll"), user_index=NEW_USER_INDEX),
    Scenario(
        [], [build_step("spy roll", npc="Rival", traits="Cars (Competitive)", opponent="Goon")]
    ),
    Scenario(
        [],
        [
            *build_steps("spy quick", "spy create", "spy edit", "spy retire", "spy list"),
            build_step("spy switch", agent="Cy"),
        ],
    ),
    Scenario(
        [],
        [
            build_step("spy roll", traits="Nerve, Cards", dice="4 6 3"),
            build_step("spy roll", traits="Nerve, Cards", enhancement="Deceptive"),
            build_step("spy roll", npc="Sniper", traits="Rifles (Master), Nerve", dice="1 2 3"),
            build_step("spy roll", npc="Mob", pool=26, difficulty=80),
        ],
    ),
    # Each answer to the opponent prompt consumes its draft, so the command is repeated.
    Scenario([], [build_step("spy roll", npc="Rival", traits="Cars (Competitive)")] * 3),
    Scenario(
        [build_step("spy quick", name="Rosa Marchetti", user_index=NEW_USER_INDEX)],
        [build_step("spy roll", npc="Rival", traits="Cars (Competitive)", opponent="Rosa")] * 2,
    ),
    Scenario([_BLUFF_STEP], build_steps("pending")),
    Scenario(
        [build_step("spy roll", traits="Cards", enhancement="Deceptive"), build_step("Claim 3")],
        build_steps("pending"),
    ),
    Scenario(
        [build_step("spy roll", **_RIVAL_OPTIONS, opponent=f"Goon {n}") for n in range(16)],
        build_steps("pending"),
    ),
    Scenario(
        [_BLUFF_STEP, build_step("Claim 3", user_index=1), build_step("Call"), build_step("undo")],
        build_steps("pending"),
        user_index=1,
    ),
    Scenario(
        [
            build_step("spy roll", traits="Nerve", dice="4 6", user_index=1),
            build_step("Propose", effect="Boom", user_index=1),
        ],
        build_steps("pending"),
    ),
    Scenario(
        [build_step("spy edit", skills=_LONG_SKILL_LIST)],
        build_steps("journal", "sheet"),
        revisited_routes=("journal.entry",),
        option_index=0,
    ),
    Scenario([build_step("spy roll", traits="Nerve", dice="1 1")], build_steps("spy last")),
    Scenario(
        [build_step("spy roll", traits="Cards", enhancement="Deceptive")], build_steps("pending")
    ),
    Scenario(
        [build_step("spy roll", **_RIVAL_OPTIONS, opponent="Ace")],
        build_steps("pending"),
    ),
]

_ADD_FOE_STEP = build_step("gutter foe", name="Knuckles")
_BUILD_APPROVAL_STEPS = [
    build_step("gutter edit", user_index=1),
    build_step("Abilities", brawn=["-5"], cunning=["0"], user_index=1),
    build_step("Finish", user_index=1),
]
_EDIT_PUNK_STEPS = [build_step("gutter edit"), build_step("Abilities", brawn=["-4"])]
GUTTER_SCENARIOS = [
    SHARED_SCENARIO,
    Scenario(
        [],
        [build_step("gutter check", ability="brawn"), *build_steps("sheet", "gutter create")],
        user_index=NEW_USER_INDEX,
    ),
    Scenario(
        [],
        [
            *build_steps(
                "gutter quick",
                "gutter create",
                "gutter create",
                "gutter edit",
                "gutter retire",
                "gutter list",
            ),
            build_step("gutter switch", character="Cy"),
        ],
    ),
    Scenario(
        [_ADD_FOE_STEP, build_step("gutter pockets", copper=9, food=2)],
        [
            build_step("gutter check", ability="brawn", difficulty=12),
            build_step("gutter attack", target="Knuckles", dice="20"),
            build_step("gutter cast", magic="high"),
            build_step("gutter give", to="Bo", copper=1),
            build_step("gutter hit", target="Ace", location="head"),
            build_step("gutter set", target="Ace", hits=3),
            build_step("gutter foe", name="Knuckles", dodge=2),
            *build_steps("gutter rest", "gutter pockets", "gutter scrounge", "gutter foes"),
            *build_steps("gutter traits", "gutter finds", "sheet"),
        ],
    ),
    Scenario(
        [build_step("gutter set", target="Ace", hits=1)],
        [build_step("gutter heal", target="Ace"), build_step("sheet")],
    ),
    Scenario(
        [build_step("gutter hit", target="Ace", location="head")],
        build_steps("sheet"),
        revisited_routes=("gutter.wounds",),
    ),
    Scenario(
        [build_step("gutter check", ability="brawn", extra="cunning", user_index=1)],
        build_steps("pending"),
    ),
    Scenario(_EDIT_PUNK_STEPS, [build_step("gutter edit", character="Cy")]),
    Scenario([*_EDIT_PUNK_STEPS, build_step("Discard")], []),
    Scenario(_BUILD_APPROVAL_STEPS, []),
    Scenario([*_BUILD_APPROVAL_STEPS, build_step("Send it back")], [], user_index=1),
    Scenario(
        [build_step("gutter finds"), build_step("Rewrite it", table="1-20 A cat")],
        build_steps("gutter finds"),
    ),
    Scenario(
        [build_step("gutter traits"), build_step("Add advantage", name="Lucky")],
        build_steps("gutter traits"),
    ),
    Scenario([build_step("gutter cast", magic="high")], [build_step("gutter cast", magic="high")]),
    Scenario(
        [build_step("gutter quick", archetype="preacher", name="Di")],
        build_steps("gutter pray", "gutter honor", "gutter faith", "sheet"),
        revisited_routes=("gutter.task",),
    ),
]

_ADD_NEIGHBORHOOD_STEP = build_step("city add", name="Alley", kind="slum")


def _build_patrol_scenario(
    encounter: str, revisited_routes: tuple[str, ...] = (), **options: object
) -> Scenario:
    """Build a scenario with one possible encounter, which 42 deadly blocks almost surely find."""
    table = build_step("city table", neighborhood="Alley", lines=f"1-20 {encounter}")
    return Scenario(
        [_ADD_NEIGHBORHOOD_STEP, table],
        [build_step("patrol", neighborhood="Alley", **options)] * 2,
        revisited_routes=revisited_routes,
    )


def _build_turf_step(role: str, **options: object) -> Step:
    return build_step("city turf", who="The Moth", role=role, neighborhood="Alley", **options)


_LOWER_DANGER_STEP = build_step("city edit", neighborhood="Alley", danger="sleepy")
CITY_SCENARIOS = [
    Scenario(
        [], [*build_steps("city show", "recap"), build_step("city generate", start_over=True)]
    ),
    Scenario(
        [
            _ADD_NEIGHBORHOOD_STEP,
            _build_turf_step("villain", case="the lamp job"),
            *(
                build_step("city cast", name=f"Gang {n}", role="gang", known=True)
                for n in range(16)
            ),
        ],
        [
            *build_steps("city show", "city leads", "city who"),
            build_step("city show", neighborhood="Alley"),
            build_step("city name", name="Port Mercy"),
            build_step("city add", name="The Docks", kind="waterfront"),
            build_step("city edit", neighborhood="Alley", danger="quiet"),
            build_step("city table", neighborhood="Alley"),
            build_step("city remove", neighborhood="Alley"),
            build_step("city cast", name="The Moth", rating=3),
            build_step("city turf", who="The Moth", neighborhood="Alley", hours="night"),
        ],
    ),
    *map(_build_patrol_scenario, ("Assault", "Citizens", "Observation")),
    _build_patrol_scenario("Assault", revisited_routes=("patrol.",), preview=True),
    Scenario(
        [*_build_patrol_scenario("Observation").setup, build_step("patrol", neighborhood="Alley")],
        build_steps("city leads"),
        user_index=1,
        revisited_routes=("incident.follow",),
    ),
    Scenario(
        [_ADD_NEIGHBORHOOD_STEP, _LOWER_DANGER_STEP, _build_turf_step("villain")],
        [build_step("patrol", neighborhood="Alley")] * 4,
    ),
    Scenario(
        [_ADD_NEIGHBORHOOD_STEP, _ADD_BAD_GUY_STEP],
        [build_step("patrol", neighborhood="Alley")],
        expects_error=True,
    ),
    Scenario(
        [_ADD_NEIGHBORHOOD_STEP, _ADD_BAD_GUY_STEP],
        [build_step("badguy defeat", name="Eddie", fate="escaped")],
    ),
]

_START_STORY_STEPS = build_steps("scene join", "Suggest", "Do it")
AUTO_GM_SCENARIOS = [
    Scenario([], build_steps("patrol"), revisited_routes=("roll", "patrol"), has_gm=False),
    Scenario([build_step("gm injury", column="Knives", to=2)], build_steps("patrol"), has_gm=False),
    Scenario(
        [_ADD_BAD_GUY_STEP, build_step("badguy defeat", name="Eddie", fate="turned informant")],
        build_steps("story"),
        has_gm=False,
    ),
    *(
        Scenario(
            _START_STORY_STEPS,
            build_steps("story"),
            revisited_routes=("story.edit",),
            option_index=option_index,
        )
        for option_index in (0, -1)  # a clock, and the unrevealed names
    ),
    Scenario(
        [
            *_START_STORY_STEPS,
            build_step("scene end"),
            build_step("badguy add", name="Mr. Big", rung="Kingpin", traits="none"),
            build_step("badguy defeat", name="Mr. Big"),
        ],
        build_steps("story"),
        revisited_routes=("suggest",),
    ),
]

SCENARIOS_BY_GAME = {
    "street": STREET_SCENARIOS + CITY_SCENARIOS + AUTO_GM_SCENARIOS,
    "spy": SPY_SCENARIOS,
    "gutter": GUTTER_SCENARIOS,
}
