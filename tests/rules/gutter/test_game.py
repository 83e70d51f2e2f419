import pytest

from rules.document_index import DocumentIndex
from rules.errors import ActionError
from rules.gutter.build import Build
from rules.gutter.custom_traits import CustomTrait
from rules.gutter.fighters import Debt, Foe, Punk
from rules.gutter.finds import FindsTable
from rules.gutter.game import GUTTER
from rules.state import StateReader
from rules.tables import parse_table

CUSTOM_DISADVANTAGE = CustomTrait(id="w", name="Wanted", trait_type="disadvantage")


def build_punk(**fields):
    return Punk(id="a", name="Moth", **fields)


@pytest.mark.parametrize(
    ("documents", "expected_error"),
    [
        ([build_punk(build=Build(brawn=7))], "3 points over"),
        ([build_punk(), Foe(id="b", name="MOTH")], "share a name or an id"),
        ([build_punk(), Foe(id="a", name="Rat")], "share a name or an id"),
        ([build_punk(build=Build(custom_disadvantage_ids=["w"]))], "the campaign lacks"),
        (
            [build_punk(build=Build(custom_advantage_ids=["w"])), CUSTOM_DISADVANTAGE],
            "the campaign lacks",
        ),
        ([build_punk(build=Build(advantages=["unknown demons"]))], "not how many"),
        ([build_punk(debts=[Debt(id="d", task="Kneel")] * 2)], "tasks share an id"),
        ([build_punk(owner=1, is_active=True, is_retired=True)], "is retired"),
        (
            [build_punk(owner=1, is_active=True), Punk(id="b", name="B", owner=1, is_active=True)],
            "only active punk",
        ),
        (
            [CustomTrait(id=f"a{n}", name=f"A{n}", trait_type="advantage") for n in range(19)],
            "at most 18",
        ),
    ],
)
def test_inconsistent_documents_fail_state_validation(documents, expected_error):
    with pytest.raises(ActionError, match=expected_error):
        GUTTER.validate_state(StateReader(DocumentIndex(documents)))


@pytest.mark.parametrize(
    ("build_document", "expected_error"),
    [
        (lambda: build_punk(is_dead=True), "marked dead"),
        (lambda: build_punk(hits=["head"] * 4), "cannot have 4"),
        (lambda: Foe(id="a", name="Rat", is_tough=True, hits=["head"] * 5), "cannot have 5"),
        (lambda: FindsTable(custom_table=parse_table("1-6 Mud", 6)), "on a d20"),
    ],
)
def test_an_invalid_document_cannot_be_constructed(build_document, expected_error):
    with pytest.raises(ActionError, match=expected_error):
        build_document()
