"""The automatic GM's text files load, have each key that the code draws, and do not repeat."""

import ast
from itertools import product
from pathlib import Path
from random import Random

import pytest

from rules.dice import Dice
from rules.document_index import DocumentIndex
from rules.state import StateTransaction
from rules.street.areas import Area
from rules.street.auto_gm import library, narration
from rules.street.auto_gm.documents import CaseType, Ending, SceneType
from rules.street.bad_guys import KINGPIN
from rules.street.city.encounter_types import CRIMES
from rules.street.ladder import RUNGS
from rules.street.odds import RollResult

PACKAGE_DIRECTORY = Path(library.__file__).parent
LINE_FILES = ("captions", "foes", "story", "tips")
SITUATION_FILES = ("scenes", "streets")
KEY_ARGUMENTS = {
    "narrate_move": ("foes", 2),
    "_narrate_person": ("story", 1),
    "record_tip": ("tips", 2),
    "draw_situation": ("scenes", 1),
    "draw_line": (None, 2),
}
"""The file that each function draws from, and the index of its key. None means argument 1."""
COMPUTED_KEYS = {
    "captions": [
        f"{move}.{result}" for move, result in product([*Area, "rest", "treatment"], RollResult)
    ],
    "foes": ["ambush", "bolt", "bluff", "attack.Fists", "attack.Knives", "attack.Guns"],
    "tips": ["results", "upper_hand", "injuries", "case", "xp", "heat"],
    "story": [
        *(f"recovery.{key}" for key in ("friend", "alone", "nursed", "medic", "waited")),
        *(f"quiet.{key}" for key in ("friend", "alone", "company", "work", "listen")),
        *(f"detective.{key}" for key in ("misled", "evaded", "swayed", "ally")),
        *(f"obsession.{key}" for key in ("helps", "hinders")),
        *(f"epilogue.{key}" for key in ("at_large", "subdued", "killed", "scared", "turned")),
        *(f"epilogue.{key}" for key in ("commander", "detective.ally", "detective.hunting")),
        *(f"epilogue.civilian.{key}" for key in ("close", "strained", "estranged")),
        *(f"epilogue.hero.{ending}" for ending in Ending),
    ],
    "scenes": [
        *({*SceneType} - {SceneType.STREET, SceneType.CASE, SceneType.FINALE}),
        *(f"city_{crime.name.lower()}" for crime in CRIMES),
        "detective_intro",
        "rematch",
        "kingpin_rematch",
    ],
    "streets": [rung.type for rung in RUNGS.values() if rung.id != KINGPIN],
}


def load_file(file_stem):
    return (library.load_lines if file_stem in LINE_FILES else library.load_situations)(file_stem)


def list_literals(node):
    """Return the strings that `node` can evaluate to, as far as they are literals."""
    if isinstance(node, ast.IfExp):
        return [*list_literals(node.body), *list_literals(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) else []


def list_literal_keys():
    """Yield the file stem and the key of each draw that the package spells out."""
    trees = (ast.parse(path.read_text()) for path in PACKAGE_DIRECTORY.glob("*.py"))
    for call in (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)):
        function_name = ast.unparse(call.func).rpartition(".")[2]
        file_stem, index = KEY_ARGUMENTS.get(function_name, (None, len(call.args)))
        for argument in call.args[index : index + 1]:
            file_stems = [file_stem] if file_stem else list_literals(call.args[1])
            yield from product(file_stems, list_literals(argument))


def test_every_text_file_loads():
    file_stems = {path.stem for path in (PACKAGE_DIRECTORY / "text").glob("*.toml")}
    assert file_stems == {*LINE_FILES, *SITUATION_FILES, "cases", "schemes", "names"}
    assert all(load_file(file_stem) for file_stem in (*LINE_FILES, *SITUATION_FILES))
    assert {*library.load_cases()} == {*CaseType} - {CaseType.LIEUTENANT}
    assert len(library.load_schemes()) > 1


def test_every_drawn_key_exists():
    keys = {*list_literal_keys()}
    assert {("foes", "escape"), ("story", "papers"), ("scenes", "grudge")} <= keys
    keys |= {(file_stem, key) for file_stem, values in COMPUTED_KEYS.items() for key in values}
    assert not [(file_stem, key) for file_stem, key in keys if key not in load_file(file_stem)]


@pytest.mark.parametrize("file_stem", [*LINE_FILES, *SITUATION_FILES])
def test_no_item_of_a_list_repeats_until_all_are_used(file_stem):
    state = StateTransaction(DocumentIndex(), Dice(Random(0)))
    for key, items in load_file(file_stem).items():
        drawn = {narration.draw_item(state, file_stem, {key: items}) for _ in items}
        assert len(drawn) == len(items), key


@pytest.mark.parametrize("seed", range(5))
def test_no_line_repeats_while_an_unused_line_of_another_list_fits(seed):
    rng, state = Random(seed), StateTransaction(DocumentIndex(), Dice(Random(seed)))
    captions, used_lines = library.load_lines("captions"), set()
    qualified_keys = [key for key in captions if key.startswith("violence.hit.")]
    for _ in range(60):
        keys = [*rng.sample(qualified_keys, rng.randrange(len(qualified_keys))), "violence.hit"]
        unused_lines = {line for key in keys for line in captions[key]} - used_lines
        line = narration.draw_item(state, "captions", {key: captions[key] for key in keys})
        assert line in unused_lines or not unused_lines
        used_lines.add(line)
