"""Roll dice notation, independently of any game."""

from rules.dice import Term, parse_notation
from rules.state import StateTransaction
from rules.types import FrozenStruct


class DiceResult(FrozenStruct):
    terms: tuple[tuple[Term, tuple[int, ...]], ...]
    """Each term of the notation, with the faces that it rolled."""

    @property
    def notation(self) -> str:
        signed = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term, _ in self.terms)
        return signed.removeprefix("+")

    @property
    def total(self) -> int:
        return sum(t.sign * (sum(faces) if t.sides else t.count) for t, faces in self.terms)


def roll_notation(state: StateTransaction, notation: str, *, is_secret: bool) -> DiceResult:
    """Roll `notation` and record the result. If `is_secret`, only the GM can read the event."""
    terms = parse_notation(notation)
    result = DiceResult(
        tuple((t, state.roll_dice(t.count, t.sides) if t.sides else ()) for t in terms)
    )
    faces = " ".join(str(face) for _, faces in result.terms for face in faces)
    state.record_event(
        f"{faces} = {result.total}", heading=f"Dice, {result.notation}", is_secret=is_secret
    )
    return result
