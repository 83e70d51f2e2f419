"""Create or rebuild a hero in several steps, through the caller's draft."""

from bot.services import characters, journal
from bot.services.context import ActionContext
from bot.services.street.heroes import get_playable_hero_by_id, parse_civilians
from bot.store.models import EntryStatus
from rules.errors import ActionError
from rules.names import clean_name, clean_note
from rules.street import hero_creation, hero_rebuilds
from rules.street.gimmicks import Gimmick
from rules.street.hero_creation import HeroBuild, HeroDraft
from rules.street.hero_rebuilds import RebasedDraft
from rules.street.heroes import Hero


async def find_open_draft(context: ActionContext) -> HeroDraft | None:
    """Return the caller's open draft, else the newest closed draft that an undo has reopened."""
    if open_draft := context.find_draft(HeroDraft):
        return open_draft
    for draft in hero_creation.list_closed_drafts(context.transaction, str(context.caller.user_id)):
        if draft.closing_entry_number and await _is_undone(context, draft.closing_entry_number):
            return draft
    return None


async def get_draft(context: ActionContext, token: str) -> HeroDraft:
    draft = await find_open_draft(context)
    if draft is None or draft.token != token:
        raise ActionError(
            "That draft has been finished or discarded, or this card is out of date. "
            "/hero create opens your unfinished hero, or starts another."
        )
    return draft


async def set_name_and_ratings(
    context: ActionContext, draft: HeroDraft | None, name: str, ratings: HeroBuild
) -> HeroDraft:
    """Update `draft`, or create one if it is None. An invalid build is saved for correction."""
    name = clean_name(name)
    if draft:
        return hero_creation.set_name_and_ratings(context.transaction, draft, name, ratings)
    return await _create_draft(context, name, ratings)


async def start_rebuild(context: ActionContext, hero_id: str) -> HeroDraft:
    """Start a draft from a hero's build, or resume the open draft of that hero."""
    hero = get_playable_hero_by_id(context, hero_id)
    build, draft = hero_creation.extract_build(hero), await find_open_draft(context)
    if draft and draft.rebuilt_hero_id == hero.id:
        return draft
    return await _create_draft(context, hero.name, build, hero)


def set_draft_gimmick(context: ActionContext, draft: HeroDraft, gimmick: Gimmick) -> HeroDraft:
    return hero_creation.set_draft_gimmick(context.transaction, draft, gimmick)


def set_background(
    context: ActionContext, draft: HeroDraft, obsession: str, civilians: str, day_to_day: str
) -> HeroDraft:
    return hero_creation.set_background(
        context.transaction,
        draft,
        clean_name(obsession) if obsession else None,
        parse_civilians(civilians),
        clean_note(day_to_day),
    )


async def finish_draft(context: ActionContext, token: str) -> Hero | RebasedDraft:
    """Apply the draft, or return it for review if later edits to its hero conflict with it."""
    state, draft = context.transaction, await get_draft(context, token)
    if draft.rebuilt_hero_id is None:
        return characters.add_character(context, hero_creation.finish_draft(state, draft))
    hero = get_playable_hero_by_id(context, draft.rebuilt_hero_id)
    return hero_rebuilds.finish_rebuild(state, draft, hero)


async def discard_draft(context: ActionContext, token: str) -> None:
    hero_creation.discard_draft(context.transaction, await get_draft(context, token))


async def _create_draft(
    context: ActionContext, name: str, build: HeroBuild, base: Hero | None = None
) -> HeroDraft:
    if draft := await find_open_draft(context):
        raise ActionError(
            f"{draft.name} is unfinished. Finish or discard that first, in /hero create."
        )
    return hero_creation.create_draft(
        context.transaction, context.caller.user_id, name, build, base
    )


async def _is_undone(context: ActionContext, entry_number: int) -> bool:
    page = await journal.read_page(context, cursor=entry_number + 1, size=1)
    return any(
        entry.number == entry_number and entry.status is EntryStatus.UNDONE
        for entry in page.entries
    )
