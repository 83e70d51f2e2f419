"""The ten traits of bad guys."""

from enum import StrEnum

from rules.street.areas import Area


class Trait(StrEnum):
    TOUGH = "tough"
    SPEEDY = "speedy"
    DETERMINED = "determined"
    KNIFE_FIGHTER = "knife fighter"
    WELL_ARMED = "well-armed"
    GANG = "gang"
    MOBBED_UP = "mobbed up"
    HARD_TO_KILL = "hard to kill"
    OUT_FOR_JUSTICE = "out for justice"
    UNDER_SIEGE = "under siege"

    @property
    def is_scaled(self) -> bool:
        """Whether the trait applies a modifier that scales with trait strength."""
        return self in _SIGNS

    def get_sign(self, area: Area) -> int:
        """Return the sign of this trait's modifier to a hero's roll in `area`, or 0 for none."""
        return _SIGNS.get(self, {}).get(area, 0)

    def format_effect(self, strength: int) -> str:
        signs = _SIGNS.get(self, {})
        parts = [
            f"{symbol}{strength} {', '.join(areas)}"
            for symbol, sign in (("−", -1), ("+", 1))
            if (areas := [area for area in signs if signs[area] == sign])
        ]
        return "; ".join(filter(None, (*parts, _EFFECT_NOTES.get(self))))


_SIGNS = {
    Trait.SPEEDY: {Area.CHASE: -1, Area.FLEE: -1},
    Trait.DETERMINED: {Area.TELL: -1, Area.BEATING: -1},
    Trait.KNIFE_FIGHTER: {Area.VIOLENCE: -1},
    Trait.GANG: {Area.VIOLENCE: -1, Area.FLEE: -1, Area.FIGURE: +1, Area.SNEAK: +1},
    Trait.OUT_FOR_JUSTICE: {Area.TELL: -1, Area.VIOLENCE: -1},
    Trait.UNDER_SIEGE: {Area.FIGURE: -1, Area.SNEAK: -1, Area.TELL: -1, Area.FLEE: +1},
}
_EFFECT_NOTES = {
    Trait.TOUGH: "only weapons injure",
    Trait.KNIFE_FIGHTER: "deals Knives",
    Trait.WELL_ARMED: "deals Guns",
    Trait.MOBBED_UP: "comes back unless killed",
    Trait.HARD_TO_KILL: "takes twice the injuries",
}
