"""The layer duties that import-linter cannot check, because they concern names and not modules."""

import ast
import graphlib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
WRITE_METHODS = {"put", "delete", "record_event", "restrict_secrets"}


def find_identifiers(directory, identifiers):
    """Return the location of each attribute access or imported name that is in `identifiers`."""
    paths = sorted((ROOT / directory).rglob("*.py"))
    assert paths
    return [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in paths
        for node in ast.walk(ast.parse(path.read_bytes()))
        if (isinstance(node, ast.Attribute) and node.attr in identifiers)
        or (isinstance(node, ast.alias) and node.name in identifiers)
    ]


@pytest.mark.parametrize("directory", ["bot/cogs", "bot/views", "bot/services"])
def test_only_the_rules_change_documents(directory):
    assert find_identifiers("rules", WRITE_METHODS)
    assert not find_identifiers(directory, WRITE_METHODS)


def test_views_receive_no_writable_context():
    assert not find_identifiers("bot/views", {"ActionContext", "StateTransaction", "transaction"})


def test_cogs_check_no_permissions():
    checks = {"require_gm", "require_referee", "require_player", "require_manager"}
    checks |= {"require_secret_access", "can_referee", "can_play", "is_gm"}
    assert find_identifiers("bot/services", checks)
    assert not find_identifiers("bot/cogs", checks)


@pytest.mark.parametrize("package", ["bot.services.street", "bot.views.street"])
def test_modules_form_no_import_cycle(package):
    imports = {}
    for path in (ROOT / package.replace(".", "/")).rglob("*.py"):
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        imports[module] = {
            imported
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
            for imported in (node.module, f"{node.module}.{alias.name}")
        }
    assert any(imports.keys() & imported for imported in imports.values())
    graphlib.TopologicalSorter(imports).prepare()  # raises CycleError
