"""Prayers, karma, and the tasks that a god assigns for a miracle."""

from typing import ClassVar

from rules.errors import ActionError
from rules.gutter import fighters
from rules.gutter.build import Advantage
from rules.gutter.choices import GutterChoice, list_open_choices
from rules.gutter.event_types import GutterEventType
from rules.gutter.fighters import DEBT_LIMIT, Debt, Line, Punk
from rules.state import StateTransaction
from rules.types import replace


class Prayer(GutterChoice):
    KIND: ClassVar[str] = "gutter_prayer"
    LABEL: ClassVar[str] = "unanswered prayer"

    plea: Line


def get_god_name(punk: Punk) -> str:
    return punk.build.god or "a nameless god"


def create_prayer(state: StateTransaction, punk: Punk, plea: str = "") -> Prayer:
    fighters.require_conscious(punk)
    _require_faith(punk)
    if list_open_choices(state, Prayer, punk.id):
        raise ActionError(f"{punk.name}'s last prayer is still unanswered. See /pending.")
    plea = fighters.clean_line(plea) or "Help me"
    state.record_event(f"“{plea}”", punk, heading=f"{punk.name} prays to {get_god_name(punk)}")
    return state.put(Prayer(id=state.dice.generate_id(), subject_id=punk.id, plea=plea))


def grant_prayer(state: StateTransaction, punk: Punk, prayer: Prayer, karma: int) -> Punk:
    if karma > punk.karma:
        raise ActionError(f"{punk.name} has only {punk.karma} karma now. Set a task instead.")
    state.delete(prayer)
    _record_miracle(state, punk, prayer.plea)
    return _set_karma(state, punk, punk.karma - karma) if karma else punk


def assign_task(
    state: StateTransaction, punk: Punk, prayer: Prayer, task: str, *, is_task_first: bool
) -> Punk:
    """Add a `Debt`. If `is_task_first` is true, defer the miracle until the task is done."""
    if not (task := fighters.clean_line(task)):
        raise ActionError("Say what the god wants done.")
    if len(punk.debts) >= DEBT_LIMIT:
        raise ActionError(
            f"{punk.name} owes {DEBT_LIMIT} tasks already. Close one in /gutter faith."
        )
    state.delete(prayer)
    if is_task_first:
        state.record_event(f"{punk.name} must earn this miracle.", punk)
        state.record_event(f"“{prayer.plea}”", punk)
    else:
        _record_miracle(state, punk, prayer.plea)
    state.record_event(
        task, punk, heading="First" if is_task_first else "Owed after", is_highlighted=True
    )
    debt = Debt(id=prayer.id, task=task, miracle=prayer.plea if is_task_first else None)
    return state.put(replace(punk, debts=(*punk.debts, debt)))


def ignore_prayer(state: StateTransaction, punk: Punk, prayer: Prayer) -> None:
    state.delete(prayer)
    state.record_event(f"{punk.name}'s prayer meets silence.", punk)


def close_debt(state: StateTransaction, punk: Punk, debt_id: str, *, is_done: bool) -> Punk:
    """Remove the debt `debt_id`. If `is_done` is true, grant its deferred miracle, if any."""
    debt = next((debt for debt in punk.debts if debt.id == debt_id), None)
    if debt is None:
        raise ActionError("That task is settled already. See /gutter faith.")
    if is_done:
        fighters.require_in_play(punk)
    state.record_event(f"{punk.name}'s task is {'done' if is_done else 'struck off'}.", punk)
    state.record_event(debt.task, punk)
    if is_done and debt.miracle:
        _record_miracle(state, punk, debt.miracle)
    return state.put(replace(punk, debts=tuple(other for other in punk.debts if other is not debt)))


def award_karma(state: StateTransaction, punk: Punk, karma: int, description: str = "") -> Punk:
    fighters.require_in_play(punk)
    _require_faith(punk)
    state.record_event(f"{punk.name} honors {get_god_name(punk)}.", punk)
    if description := fighters.clean_line(description):
        state.record_event(description, punk)
    return _set_karma(state, punk, punk.karma + karma)


def _record_miracle(state: StateTransaction, punk: Punk, plea: str) -> None:
    state.record_event(
        f"A miracle for {punk.name}!", punk, event_type=GutterEventType.MIRACLE, is_highlighted=True
    )
    state.record_event(f"“{plea}”", punk)


def _set_karma(state: StateTransaction, punk: Punk, karma: int) -> Punk:
    state.record_event(f"Karma {punk.karma} → {karma}.", punk)
    return state.put(replace(punk, karma=karma))


def _require_faith(punk: Punk) -> None:
    if not punk.has_advantage(Advantage.DIVINE):
        raise ActionError(
            f"No god listens to {punk.name}. Buy Connection to the Divine with /gutter edit."
        )
