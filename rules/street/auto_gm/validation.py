"""Check that imported story documents refer to text that exists."""

from rules.errors import ActionError
from rules.state import StateReader
from rules.street.auto_gm import library
from rules.street.auto_gm.documents import Case, CaseType, Encounter, Story
from rules.street.ladder import RUNGS


def validate_story(state: StateReader) -> None:
    story, case = state.get_singleton(Story), state.find(Case, Case.ID)
    if not (story.chapter or story.ending or case or state.list_all(Encounter)):
        return
    if (scheme := library.load_schemes().get(story.scheme_name or "")) is None:
        raise ActionError("The story names no scheme that this version of the bot has.")
    if case is None:
        return
    is_lieutenant_case = case.case_type is CaseType.LIEUTENANT
    templates = (
        [scheme.lieutenant_case] if is_lieutenant_case else library.load_cases()[case.case_type]
    )
    step_counts = {template.title: len(template.steps) for template in templates}
    is_valid = case.progress < case.step_count == step_counts.get(case.template_title)
    if not is_valid or case.rung_id not in (None, *RUNGS):
        raise ActionError(f"The case {case.name} matches none that this version of the bot has.")
