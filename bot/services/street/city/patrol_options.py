"""Parsing the options of /patrol."""

from bot.services.context import ReadContext
from bot.services.street.city import lookups
from rules.errors import ActionError
from rules.street.city import neighborhoods
from rules.street.city.patrol_parameters import BLOCK_LIMIT, PatrolParameters, TimeOfDay
from rules.types import FrozenStruct


class PatrolOptions(FrozenStruct):
    time: TimeOfDay | None = None
    hunt_target: str | None = None
    max_blocks: int | None = None
    has_background: bool = False
    is_detective: bool | None = None
    has_short_blocks: bool = False

    def parse_parameters(
        self, context: ReadContext, neighborhood: str | None
    ) -> PatrolParameters | None:
        """Return the parameters of a city patrol, or None if `neighborhood` is None."""
        if neighborhood is None:
            if self != PatrolOptions():
                raise ActionError(
                    "Those options are for a patrol of one neighborhood. "
                    "Name one, or a kind such as slum or waterfront."
                )
            return None
        if self.hunt_target is None and (self.has_background or self.is_detective):
            raise ActionError("That bonus is for finding clues. Say whom or what you are hunting.")
        neighborhood_id = neighborhoods.resolve_neighborhood(context.state, neighborhood).id
        target = self.hunt_target
        if target is not None:
            target = lookups.parse_hunt_target(context, target)
        return PatrolParameters(
            neighborhood_id=neighborhood_id,
            time=self.time or TimeOfDay.NIGHT,
            hunt_target=target,
            has_background=self.has_background,
            is_detective=self.is_detective,
            max_blocks=self.max_blocks or BLOCK_LIMIT,
            block_hours=1 if self.has_short_blocks else 4,
        )
