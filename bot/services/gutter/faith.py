"""Creating and resolving prayers, closing tasks, and awarding karma."""

from bot.services.context import ActionContext
from rules.gutter import faith
from rules.gutter.choices import get_open_choice
from rules.gutter.faith import Prayer
from rules.gutter.fighters import Punk


def create_prayer(context: ActionContext, punk: Punk, plea: str = "") -> Prayer:
    context.require_player(punk)
    return faith.create_prayer(context.transaction, punk, plea)


def get_refereed_prayer(context: ActionContext, prayer_id: str) -> tuple[Punk, Prayer]:
    prayer = get_open_choice(context.transaction, Prayer, prayer_id)
    punk = context.transaction.get(Punk, prayer.subject_id)
    context.require_referee("speak for the gods", punk)
    return punk, prayer


def grant_prayer(context: ActionContext, prayer_id: str, karma: int) -> Punk:
    return faith.grant_prayer(context.transaction, *get_refereed_prayer(context, prayer_id), karma)


def assign_task(context: ActionContext, prayer_id: str, task: str, *, is_task_first: bool) -> Punk:
    punk, prayer = get_refereed_prayer(context, prayer_id)
    return faith.assign_task(context.transaction, punk, prayer, task, is_task_first=is_task_first)


def ignore_prayer(context: ActionContext, prayer_id: str) -> None:
    faith.ignore_prayer(context.transaction, *get_refereed_prayer(context, prayer_id))


def close_debt(context: ActionContext, punk: Punk, debt_id: str, *, is_done: bool) -> Punk:
    context.require_referee("close a god's task", punk)
    return faith.close_debt(context.transaction, punk, debt_id, is_done=is_done)


def award_karma(context: ActionContext, punk: Punk, karma: int, description: str = "") -> Punk:
    context.require_referee("award karma", punk)
    return faith.award_karma(context.transaction, punk, karma, description)
