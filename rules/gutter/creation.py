"""Drafts, approval requests, and applying a `BuildPlan` to create or update a punk."""

from typing import ClassVar

from rules import characters
from rules.documents import Draft
from rules.errors import ActionError
from rules.formatting import format_list
from rules.gutter import custom_traits, fighters, finds, plans
from rules.gutter.build import Advantage
from rules.gutter.change_descriptions import describe_changes
from rules.gutter.choices import GutterChoice, close_choices, list_open_choices
from rules.gutter.event_types import GutterEventType
from rules.gutter.faith import Prayer
from rules.gutter.fighters import HITS_TO_KILL, Punk
from rules.gutter.magic import SpellConfirmation
from rules.gutter.plans import BuildPlan
from rules.gutter.rolls import BonusRequest
from rules.house_rules import HouseRules
from rules.state import StateReader, StateTransaction
from rules.types import Snowflake, replace


class NewPunkDraft(Draft):
    """The draft of a punk that has not been created."""

    KIND: ClassVar[str] = "gutter_sketch"
    NOUN: ClassVar[str] = "unfinished character"

    plan: BuildPlan


class FinishedPunkDraft(NewPunkDraft):
    """The draft of its author's most recently created punk. Undoing the creation reopens it."""

    KIND: ClassVar[str] = "gutter_finished_sketch"
    IS_UNFINISHED: ClassVar[bool] = False
    NOUN: ClassVar[str] = "saved character build"


class PunkEditDraft(NewPunkDraft):
    """The draft of an edit. It has its own `KIND`, so it never overwrites a `NewPunkDraft`."""

    KIND: ClassVar[str] = "gutter_rework"


class BuildApprovalRequest(GutterChoice):
    """A plan that awaits the GM's approval, for excess refunds or an edit after play begins."""

    KIND: ClassVar[str] = "gutter_proposal"
    LABEL: ClassVar[str] = "proposed build"

    author: Snowflake
    plan: BuildPlan

    @property
    def user_id(self) -> int | None:
        return self.author


def get_budget(state: StateReader, plan: BuildPlan) -> int:
    if plan.base_build is None:
        return state.get_singleton(HouseRules).gutterpunk_points
    return state.get(Punk, plan.punk_id).budget


def find_creation_draft(state: StateReader, author: int) -> NewPunkDraft | None:
    """Return `author`'s draft of a punk that is not in the campaign, if any."""
    drafts = (
        state.find(document_type, str(author))
        for document_type in (NewPunkDraft, FinishedPunkDraft)
    )
    return next(
        (draft for draft in drafts if draft and not state.find(Punk, draft.plan.punk_id)), None
    )


def find_punk_draft(state: StateReader, author: int, punk_id: str) -> NewPunkDraft | None:
    drafts = (find_creation_draft(state, author), state.find(PunkEditDraft, str(author)))
    return next((draft for draft in drafts if draft and draft.plan.punk_id == punk_id), None)


def delete_creation_drafts(state: StateTransaction, author: int | None, punk_id: str) -> None:
    """Delete `author`'s open or finished creation draft of the punk `punk_id`."""
    for document_type in (NewPunkDraft, FinishedPunkDraft):
        draft = state.find(document_type, str(author))
        if draft and draft.plan.punk_id == punk_id:
            state.delete(draft)


def save_draft(state: StateTransaction, author: int, plan: BuildPlan) -> BuildPlan:
    """Save `plan` as `author`'s draft, without checking its budget."""
    plan = replace(plan, build=custom_traits.prune_build(state, plan.build))
    document_type = NewPunkDraft if plan.base_build is None else PunkEditDraft
    if document_type is NewPunkDraft:
        delete_creation_drafts(state, author, plan.punk_id)
    return state.put(document_type(id=str(author), author=author, plan=plan)).plan


def discard_draft(state: StateTransaction, draft: NewPunkDraft) -> None:
    """Delete `draft`, and withdraw any approval request that was made from it."""
    withdraw_request(state, draft.author, draft.plan)
    state.delete(draft)


def request_approval(state: StateTransaction, author: int, plan: BuildPlan) -> BuildApprovalRequest:
    # A separate reader keeps `plan.name` out of the entry's read set, which erasure does not scan.
    _validate_plan(StateReader(state.index, state.changes), plan)
    _delete_requests(state, author, plan)
    approval_reasons = plan.build.list_approval_reasons(plan.base_build)
    reason = f", with {format_list(approval_reasons)}" if approval_reasons else ""
    _record_request_event(state, plan, f"goes to the GM{reason}")
    id_ = state.dice.generate_id()
    return state.put(
        BuildApprovalRequest(id=id_, subject_id=plan.punk_id, author=author, plan=plan)
    )


def reject_request(state: StateTransaction, request: BuildApprovalRequest) -> None:
    state.delete(request)
    author, plan = request.author, request.plan
    draft = (
        find_creation_draft(state, author)
        if plan.base_build is None
        else state.find(PunkEditDraft, str(author))
    )
    if draft is None:  # an approval deleted it, and undo does not restore drafts
        save_draft(state, author, plan)
    _record_request_event(state, plan, "is sent back")


def withdraw_request(state: StateTransaction, author: int, plan: BuildPlan) -> None:
    """Delete `author`'s approval request for the punk of `plan`, if any, and record an event."""
    if _delete_requests(state, author, plan):
        _record_request_event(state, plan, "is withdrawn from the GM")


def apply_plan(state: StateTransaction, author: int, plan: BuildPlan) -> Punk:
    """Create or update the punk. For an edit, `plan` must come from `plans.rebase_plan`."""
    _validate_plan(state, plan)
    _delete_requests(state, author, plan)
    punk = (
        _create_punk(state, author, plan) if plan.base_build is None else _update_punk(state, plan)
    )
    draft = find_punk_draft(state, author, plan.punk_id)
    if draft and not plans.list_changes(plans.rebase_plan(state, draft.plan)):
        state.delete(draft)
    if punk.has_advantage(Advantage.UNKNOWN_DEMONS) and punk.unknown_demon_count is None:
        first, second = state.roll_dice(2, 4)
        punk = state.put(replace(punk, unknown_demon_count=first + second))
        state.record_event(
            f"{first} + {second} = {first + second}",
            punk,
            heading="True names of unknown demons (2d4)",
        )
    return punk


def _create_punk(state: StateTransaction, author: int, plan: BuildPlan) -> Punk:
    budget = get_budget(state, plan)
    if find_punk_draft(state, author, plan.punk_id):
        delete_creation_drafts(state, author, plan.punk_id)
        state.put(FinishedPunkDraft(id=str(author), author=author, plan=plan))
    punk = Punk(id=plan.punk_id, name=plan.name, build=plan.build, budget=budget, gear=plan.gear)
    return finds.roll_find(state, characters.add_character(state, punk, author))


def _update_punk(state: StateTransaction, plan: BuildPlan) -> Punk:
    punk = state.get(Punk, plan.punk_id)
    cost_change = f"{punk.build.cost} → {plan.build.cost} of {punk.budget} points"
    state.record_event(
        f"{cost_change}.",
        punk,
        heading=f"{plan.name}'s sheet is rewritten",
        event_type=GutterEventType.EDIT,
        before=punk.build.cost,
        number=plan.build.cost,
    )
    if punk.name != plan.name:
        state.record_event(f"{punk.name} now goes by {plan.name}.", punk)
    build_fields = [field for field in plans.list_changes(plan) if field != "name"]
    for line in describe_changes(state, plan, build_fields):
        state.record_event(line, punk)
    if build_fields:
        close_choices(state, punk, BonusRequest)  # it stores the bonuses of the old build
    for advantage, document_type in (
        (Advantage.MAGE, SpellConfirmation),
        (Advantage.DIVINE, Prayer),
    ):
        if advantage not in plan.build.advantages:
            close_choices(state, punk, document_type)
    return state.put(replace(punk, name=plan.name, build=plan.build))


def _delete_requests(state: StateTransaction, author: int, plan: BuildPlan) -> bool:
    """Delete `author`'s approval requests for the punk of `plan`. Return whether any existed."""
    requests = [
        request
        for request in list_open_choices(state, BuildApprovalRequest, plan.punk_id)
        if request.author == author
    ]
    for request in requests:
        state.delete(request)
    return bool(requests)


def _record_request_event(state: StateTransaction, plan: BuildPlan, predicate: str) -> None:
    """Record the event, naming the punk only if it exists: erasure finds events by subject."""
    if punk := state.find(Punk, plan.punk_id):
        state.record_event(
            f"{punk.name}'s new build {predicate}.", punk, event_type=GutterEventType.EDIT
        )
    else:
        state.record_event(f"A new punk's build {predicate}.", event_type=GutterEventType.EDIT)


def _validate_plan(state: StateReader, plan: BuildPlan) -> None:
    fighters.require_free_name(state, plan.name, plan.punk_id)
    if custom_traits.prune_build(state, plan.build) != plan.build:
        raise ActionError(
            "The GM has removed something that this build takes. Open Advantages again."
        )
    punk = state.find(Punk, plan.punk_id)
    if (punk is None) != (plan.base_build is None):
        raise ActionError(f"{plan.name} has been created or removed since. See /journal.")
    if plans.list_conflicts(state, plan):
        raise ActionError(
            f"{plan.name}'s sheet has changed since, in a part that this edit changes too. "
            "The edit is kept: its author picks a version with /gutter edit."
        )
    if punk and not plans.list_changes(plan):
        raise ActionError(
            "That changes nothing on the sheet. Change something, or discard the edit."
        )
    is_tough = Advantage.TOUGH in plan.build.advantages
    if punk and punk.is_tough != is_tough and len(punk.hits) >= HITS_TO_KILL:
        raise ActionError(f"Tough is life or death for {punk.name} just now. Heal a hit first.")
    plan.build.require_within_budget(get_budget(state, plan), plan.name)
