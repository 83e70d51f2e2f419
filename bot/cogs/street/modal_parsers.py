"""Convert Street Level's modal submissions to structs."""

from bot.views.modal import ModalValues
from rules.names import clean_name
from rules.street.areas import RatedArea
from rules.street.bad_guy_edits import BadGuyUpdate
from rules.street.gimmicks import Drawback, Gimmick, normalize_scope
from rules.street.hero_creation import HeroBuild


def parse_ratings(values: ModalValues) -> HeroBuild:
    """Return a build that has only the rated areas of a ratings modal."""
    (great,), good, (lousy,) = (
        tuple(map(RatedArea, values.get_selections(key))) for key in ("great", "good", "lousy")
    )
    return HeroBuild(great=great, good=good, lousy=lousy)


def parse_gimmick(values: ModalValues, gimmick_id: str) -> Gimmick:
    """Parse a gimmick modal. An area as the `drawback` value means awkward in that area."""
    selection = values.get_selection("drawback")
    hampered_area = next((area for area in RatedArea if area == selection), None)
    drawback = next((member for member in Drawback if member == selection), None)
    return Gimmick(
        id=gimmick_id,
        name=clean_name(values.get_text("name")),
        rating=int(values.get_selection("rating") or 1),
        scope=normalize_scope(map(RatedArea, values.get_selections("scope"))),
        drawback=Drawback.AWKWARD if hampered_area else drawback,
        hampered_area=hampered_area,
        is_weapon=values.get_selection("weapon") == "yes",
    )


def parse_bad_guy_update(values: ModalValues) -> BadGuyUpdate:
    return BadGuyUpdate(
        name=values.get_text("name"),
        rating=int(values.get_selection("rating") or 1),
        traits=",".join(values.get_selections("traits")),
        revealed=",".join(values.get_selections("revealed")),
        notes=values.get_text("notes"),
    )
