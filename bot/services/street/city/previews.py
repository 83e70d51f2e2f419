"""Creating, editing and posting the GM's preview of a patrol."""

from bot.services.context import ActionContext
from bot.services.street import patrols
from bot.services.street.city import lookups
from bot.services.street.heroes import find_active_hero
from rules.errors import ActionError
from rules.state import RestrictedSecretError
from rules.street.bad_guy_edits import BadGuyUpdate, apply_update
from rules.street.bad_guys import BadGuy
from rules.street.city import neighborhoods, npcs, previews
from rules.street.city.patrol_parameters import PatrolParameters
from rules.street.city.previews import PatrolPreview
from rules.street.heroes import Hero
from rules.street.ladder import RUNGS
from rules.street.patrols import ActiveSceneError, PatrolResult, apply_patrol


class UnsavedEditsError(ActionError):
    """An action would discard the edits to the preview with `token`."""

    def __init__(self, token: str, *, is_reroll: bool = False) -> None:
        super().__init__("You have edited a preview and not posted it. Your edits would be lost.")
        self.token, self.is_reroll = token, is_reroll


def run_or_preview_patrol(
    context: ActionContext,
    parameters: PatrolParameters | None,
    hero_name: str | None,
    *,
    is_preview: bool,
) -> patrols.PatrolOutcome | PatrolPreview:
    """Force a preview for a secret hunt target: Discord shows options under a public response."""
    if is_preview or (parameters and lookups.is_secret_target(context, parameters.hunt_target)):
        return _create_preview(context, parameters, find_active_hero(context, hero_name))
    return patrols.run_patrol(context, parameters, hero_name)


def get_preview(context: ActionContext, token: str) -> PatrolPreview:
    """Return the caller's preview, unless it was generated with rights that they have lost."""
    preview = _get_own_preview(context, token)
    if incident := preview.patrol.incident:
        context.require_secret_access("use that preview", incident)
    elif not context.state.find(BadGuy, (foe := preview.patrol.get_encounter_roll().foe).id):
        context.require_secret_access("use that preview", foe)
    return preview


def get_editable_preview(context: ActionContext, token: str) -> PatrolPreview:
    """Return the caller's preview if its foe is not stored in the campaign yet."""
    preview = get_preview(context, token)
    if foe := context.transaction.find(BadGuy, preview.patrol.get_encounter_roll().foe.id):
        context.require_secret_access(f"edit {foe.name}", foe)
        raise ActionError(f"{foe.name} is on the streets already. Use /badguy edit.")
    return preview


def reroll_preview(context: ActionContext, token: str, *, is_confirmed: bool) -> PatrolPreview:
    old = get_preview(context, token)
    if old.edited_fields and not is_confirmed:
        raise UnsavedEditsError(token, is_reroll=True)
    previews.delete_preview(context.transaction, old)
    parameters = old.patrol.incident.parameters if old.patrol.incident else None
    return _create_preview(context, parameters, patrols.find_leader(context, old.hero_id))


def swap_slot(context: ActionContext, token: str, rung_id: str) -> PatrolPreview:
    return previews.swap_slot(context.transaction, get_preview(context, token), RUNGS[rung_id])


def update_foe(context: ActionContext, token: str, update: BadGuyUpdate) -> PatrolPreview:
    preview = get_editable_preview(context, token)
    foe = apply_update(preview.patrol.get_encounter_roll().foe, update)
    return previews.update_foe(context.transaction, preview, foe)


def update_story(context: ActionContext, token: str, hook: str, truth: str) -> PatrolPreview:
    return previews.update_story(context.transaction, get_preview(context, token), hook, truth)


def post_preview(context: ActionContext, token: str) -> PatrolResult:
    preview = get_preview(context, token)
    previews.consume_preview(context.transaction, preview)
    heroes = patrols.list_party(context, patrols.find_leader(context, preview.hero_id))
    return apply_patrol(context.transaction, context.caller.channel_id, heroes, preview.patrol)


def discard_preview(context: ActionContext, token: str, *, is_confirmed: bool) -> None:
    preview = _get_own_preview(context, token)
    if preview.edited_fields and not is_confirmed:
        raise UnsavedEditsError(token)
    previews.delete_preview(context.transaction, preview)


def _create_preview(
    context: ActionContext, parameters: PatrolParameters | None, hero: Hero | None
) -> PatrolPreview:
    state, user_id = context.transaction, context.caller.user_id
    context.require_referee("preview a patrol", hero)
    if parameters:
        neighborhood = neighborhoods.get_neighborhood(context.state, parameters.neighborhood_id)
        action_description = f"preview a patrol of {neighborhood.name}"
        lookups.require_neighborhood_access(context, neighborhood, action_description)
    for old in previews.list_previews(state, user_id):
        is_replaced = (old.patrol.incident is None) == (parameters is None)
        if is_replaced and old.edited_fields:
            raise UnsavedEditsError(old.token)
    try:
        heroes = patrols.list_party(context, hero)
    except ActiveSceneError:  # The next patrol can be prepared during a scene.
        heroes = [hero] if hero else []
    patrol = patrols.generate_patrol(context, parameters, heroes)
    holder = npcs.find_holder(state, patrol.incident.holder_id) if patrol.incident else None
    if holder and not npcs.can_read_name(context.state, holder):
        raise RestrictedSecretError("preview that patrol")
    return previews.create_preview(state, user_id, hero.id if hero else None, patrol)


def _get_own_preview(context: ActionContext, token: str) -> PatrolPreview:
    context.require_referee("preview a patrol")
    for preview in previews.list_previews(context.transaction, context.caller.user_id):
        if preview.token == token:
            return preview
    raise ActionError("That preview has been posted, discarded or rerolled. Run /patrol again.")
