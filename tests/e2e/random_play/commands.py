"""Choose random slash commands and modal values."""

from rules.street.areas import Area
from rules.street.bad_guys import BadGuy
from rules.street.city.neighborhoods import Neighborhood
from rules.street.city.npcs import CityNpc
from rules.street.heroes import Hero
from rules.street.traits import Trait


def choose_street_command(random, state, notes):
    """Return a command's name and options. `notes` is the value of any secret option."""
    choose = random.choice
    hero = choose([hero.name for hero in state.list_all(Hero)] or ["Nobody Special"])
    foe = choose([foe.name for foe in state.list_all(BadGuy)] or ["Nobody Special"])
    target = choose([{}, {}, {"target": foe}, {"target": "a door"}, {"target": "mugger"}])
    new_foe = {"rating": 2, "traits": choose(list(Trait)).value, "notes": notes, "here": True}
    fate = choose(["subdued", "escaped", "at large again"])
    return choose(
        [
            *[(f"roll {choose(list(Area))}", target)] * 8,
            *[("patrol", {})] * 3,
            ("patrol", {"preview": True}),
            *((name, {}) for name in ("sheet", "heal", "xp spend", "pending", "journal", "odds")),
            *((name, {}) for name in ("scene show", "scene end", "scene join", "scene leave")),
            *((name, {}) for name in ("badguy list", "undo", "hero edit", "hero retire")),
            ("hero switch", {"hero": hero}),
            ("hero quick", {}),
            ("campaign assign", {"character": hero}),
            ("campaign remove", {"character": hero}),
            ("laylow", {"weeks": choose([1, 3])}),
            ("badguy show", {"name": foe}),
            ("badguy add", new_foe),
            ("badguy defeat", {"name": foe, "fate": fate}),
            ("badguy remove", {"name": foe}),
            ("gm heat", {"hero": hero, "to": choose([6, 13, 19, 25])}),
            ("gm xp", {"hero": hero, "to": 12}),
            (
                "gm injury",
                {"hero": hero, "column": choose(["Knives", "Guns"]), "to": choose([1, 4])},
            ),
            ("gm call", {"hero": hero, "area": choose(list(Area)).value} | target),
            ("campaign settings", {"heat_scope": choose(["shared", "per hero"])}),
        ]
    )


def choose_city_command(random, state, notes):
    choose = random.choice
    location = {"neighborhood": choose([*(n.name for n in state.list_all(Neighborhood)), "slum"])}
    who = choose(
        [w.name for w in (*state.list_all(CityNpc), *state.list_all(BadGuy))] or ["Nobody"]
    )
    return choose(
        [
            *[("patrol", location), ("patrol", location | {"hunting": who, "background": True})]
            * 5,
            ("patrol", location | {"preview": True}),
            ("patrol", location | {"blocks": 1, "time": "day"}),
            *[("scene end", {})] * 3,
            *((f"city {name}", {}) for name in ("who", "leads")),
            ("city show", location),
            ("city turf", location | {"who": who}),
            ("city edit", location | {"notes": notes, "gangs": True}),
            ("city cast", {"name": who, "notes": notes}),
            ("city remove", choose([location, {"who": who}])),
        ]
    )


def list_modal_fields(captured):
    return [label["component"] for label in captured.modal["components"]] if captured.modal else []


def choose_modal_values(random, captured):
    values = {}
    for field in list_modal_fields(captured):
        key, options = field["custom_id"], field.get("options")
        if options is None:
            if field["required"] and not field.get("value"):
                values[key] = f"thing {random.randrange(99)}"
        elif random.random() < 0.7:
            values[key] = random.sample([o["value"] for o in options], field["min_values"] or 1)
        elif field["required"] and not any(option.get("default") for option in options):
            values[key] = [option["value"] for option in options[: field["min_values"]]]
    return values
