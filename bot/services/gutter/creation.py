"""Creating, editing, switching and retiring punks."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.services import characters, journal
from bot.services.context import ActionContext, Caller, ReadContext
from bot.services.gutter.fighters import get_playable_punk
from bot.store.models import EntryStatus, JournalEntry
from rules.errors import ActionError
from rules.events import EventType
from rules.gutter import archetypes, creation, fighters, plans, wounds
from rules.gutter.choices import get_open_choice, list_open_choices
from rules.gutter.creation import BuildApprovalRequest, NewPunkDraft, PunkEditDraft
from rules.gutter.event_types import GutterEventType
from rules.gutter.fighters import Punk
from rules.gutter.plans import BuildPlan
from rules.gutter.rolls import PendingHit
from rules.names import clean_name
from rules.types import FrozenStruct

MAX_SCANNED_ENTRIES = 50  # a punk with more journal entries than this counts as having played


class UnsavedEdit(FrozenStruct):
    """The caller's open edit, which starting an edit of `next_punk` would overwrite."""

    plan: BuildPlan
    next_punk: Punk


def create_from_archetype(context: ActionContext, archetype: str | None, name: str | None) -> Punk:
    characters.require_character_quota(context)
    plan = archetypes.build_archetype_plan(context.transaction, archetype, name)
    return creation.apply_plan(context.transaction, context.caller.user_id, plan)


def create_first_punk(context: ActionContext, archetype: str) -> Punk:
    characters.require_newcomer(context, Punk, "/gutter quick")
    return create_from_archetype(context, archetype, None)


def start_creation(context: ActionContext) -> BuildPlan | None:
    """Return the caller's unfinished plan. If there is none, check their character quota."""
    if draft := creation.find_creation_draft(context.transaction, context.caller.user_id):
        return draft.plan
    characters.require_character_quota(context)
    return None


def start_edit(
    context: ActionContext, punk: Punk, discarded_id: str | None = None
) -> BuildPlan | UnsavedEdit:
    """Resume or start an edit. `discarded_id` is the punk whose open edit may be overwritten."""
    _require_editable(context, punk)
    if draft := context.find_draft(PunkEditDraft):
        plan = plans.rebase_plan(context.transaction, draft.plan)
        if plan.punk_id == punk.id:
            return _save_draft(context, plan)
        if plan.punk_id != discarded_id and _has_unsaved_work(context, plan):
            return UnsavedEdit(plan, punk)
        creation.withdraw_request(context.transaction, context.caller.user_id, plan)
    return _save_draft(context, plans.start_edit(punk))


def get_draft_plan(context: ActionContext, punk_id: str) -> BuildPlan:
    """Return the caller's draft, merged with any later changes to the punk's sheet."""
    return plans.rebase_plan(context.transaction, _get_draft(context, punk_id).plan)


def set_basics(
    context: ActionContext, punk_id: str | None, name: str, skills: str, gear: Sequence[str]
) -> BuildPlan:
    """Set a draft's name, skills and gear. If `punk_id` is None, create the draft."""
    name = clean_name(name)
    if punk_id:
        plan = get_draft_plan(context, punk_id)
    elif open_plan := start_creation(context):
        raise ActionError(
            f"{open_plan.name} is unfinished. Finish or discard them with /gutter create first."
        )
    else:
        plan = BuildPlan(punk_id=context.transaction.dice.generate_id(), name=name)
    fighters.require_free_name(context.state, name, plan.punk_id)
    return _update_draft(context, plan, plans.set_basics(plan, name, skills, gear))


def update_build(context: ActionContext, punk_id: str, changes: Mapping[str, Any]) -> BuildPlan:
    plan = get_draft_plan(context, punk_id)
    return _update_draft(context, plan, plans.update_build(plan, changes))


def set_traits(
    context: ActionContext,
    punk_id: str,
    advantages: Sequence[str],
    disadvantages: Sequence[str],
    details: Mapping[str, str],
) -> BuildPlan:
    changes = plans.parse_trait_fields(advantages, disadvantages, details)
    return update_build(context, punk_id, changes)


def resolve_conflicts(context: ActionContext, punk_id: str, *, keep_planned: bool) -> BuildPlan:
    plan = get_draft_plan(context, punk_id)
    resolved = plans.resolve_conflicts(context.transaction, plan, keep_planned=keep_planned)
    return _update_draft(context, plan, resolved)


def discard_draft(context: ActionContext, punk_id: str, *, is_confirmed: bool) -> BuildPlan | None:
    """Delete a draft. If it has unsaved work and `is_confirmed` is false, return it instead."""
    plan = get_draft_plan(context, punk_id)
    if not is_confirmed and _has_unsaved_work(context, plan):
        return plan
    creation.discard_draft(context.transaction, _get_draft(context, punk_id))
    return None


async def finish_draft(context: ActionContext, punk_id: str) -> Punk | BuildApprovalRequest:
    plan, author = get_draft_plan(context, punk_id), context.caller.user_id
    if plan.base_build is None:
        characters.require_character_quota(context)
    else:
        _require_editable(context, context.transaction.get(Punk, punk_id))
    if await _needs_approval(context, plan):
        return creation.request_approval(context.transaction, author, plan)
    return creation.apply_plan(context.transaction, author, plan)


def approve_request(context: ActionContext, request_id: str) -> Punk:
    request = _get_refereed_request(context, request_id)
    plan = plans.rebase_plan(context.transaction, request.plan)
    if plan.base_build is None:
        _require_author_quota(context, request)
    else:
        _require_editable(context, context.transaction.get(Punk, plan.punk_id))
    return creation.apply_plan(context.transaction, request.author, plan)


def reject_request(context: ActionContext, request_id: str) -> BuildApprovalRequest:
    request = _get_refereed_request(context, request_id)
    creation.reject_request(context.transaction, request)
    return request


def switch_punk(context: ActionContext, name: str) -> Punk:
    """Activate a punk. A dead one can be claimed, to heal it with no GM, but not resumed."""
    punk = context.transaction.get_by_name(Punk, name)
    if punk.is_dead and punk.owner == context.caller.user_id:
        fighters.require_alive(punk)
    return characters.switch_character(context, Punk, name)


def retire_punk(context: ActionContext, name: str | None) -> None:
    punk = get_playable_punk(context, name)
    state = context.transaction
    if not context.can_referee(punk) and list_open_choices(state, PendingHit, punk.id):
        raise ActionError(
            f"{punk.name} has an unanswered hit. The GM settles it first: see /pending."
        )
    punk = characters.retire_character(context, punk)
    wounds.close_all_choices(state, punk)
    # Removing the punk later would otherwise reopen these drafts.
    creation.delete_creation_drafts(state, punk.author, punk.id)


def _require_editable(context: ActionContext, punk: Punk) -> None:
    context.require_player(punk)
    if not context.is_gm:
        fighters.require_in_play(punk)


def _require_author_quota(context: ActionContext, request: BuildApprovalRequest) -> None:
    author = context.caller
    if author.user_id != request.author:
        author = Caller(author.server_id, author.channel_id, request.author)
    try:
        characters.require_character_quota(
            ReadContext(author, context.campaign, context.state, context.entry_number)
        )
    except ActionError as error:
        raise ActionError(
            f"{request.plan.name}'s player has made {characters.CHARACTERS_PER_AUTHOR} "
            "characters, the limit for each player. Retire one and use /campaign remove first."
        ) from error


def _has_unsaved_work(context: ActionContext, plan: BuildPlan) -> bool:
    if plan.base_build is None:
        return True
    return bool(context.transaction.find(Punk, plan.punk_id) and plans.list_changes(plan))


async def _needs_approval(context: ActionContext, plan: BuildPlan) -> bool:
    if context.can_referee():
        return False
    if plan.build.list_approval_reasons(plan.base_build):
        return True
    if not plans.has_build_changes(plan):
        return False
    punk = context.transaction.get(Punk, plan.punk_id)
    if punk.hits or punk.strain:  # an imported or partly erased journal may not record these
        return True
    page = await journal.read_page(context, subject=punk, size=MAX_SCANNED_ENTRIES)
    return page.next_cursor is not None or any(map(_is_play_entry, page.entries))


def _is_play_entry(entry: JournalEntry) -> bool:
    """Return whether `entry` is in effect and does more than create or edit a punk."""
    event_types = {event.event_type for event in entry.events}
    if entry.status is EntryStatus.UNDONE or event_types & {EventType.UNDO, EventType.REDO}:
        return False
    setup_types = {EventType.DEBUT, GutterEventType.EDIT}
    return GutterEventType.ROLL in event_types or event_types.isdisjoint(setup_types)


def _get_refereed_request(context: ActionContext, request_id: str) -> BuildApprovalRequest:
    """Return a request that the caller may resolve. With no GM, its author may resolve it."""
    request = get_open_choice(context.transaction, BuildApprovalRequest, request_id)
    if request.author == context.caller.user_id:
        context.require_referee("rule on that build")
    else:
        context.require_gm("rule on that build")
    return request


def _get_draft(context: ActionContext, punk_id: str) -> NewPunkDraft:
    if draft := creation.find_punk_draft(context.transaction, context.caller.user_id, punk_id):
        return draft
    raise ActionError(
        "You have no such build open: it is finished, discarded or someone else's. "
        "Start one with /gutter create or /gutter edit."
    )


def _update_draft(context: ActionContext, old: BuildPlan, new: BuildPlan) -> BuildPlan:
    if new != old:
        creation.withdraw_request(context.transaction, context.caller.user_id, old)
    return _save_draft(context, new)


def _save_draft(context: ActionContext, plan: BuildPlan) -> BuildPlan:
    return creation.save_draft(context.transaction, context.caller.user_id, plan)
