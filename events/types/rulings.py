"""Events of a game's officiating: corrections, disputes, rulings and notes."""

from typing import Literal

from tablescribe.events.entry import Event

Remedy = Literal["none", "warning", "rewind", "amendment", "adjustment", "forfeit"]


class Amended(Event, frozen=True):
    """`moves` leave the line, and follow judged again. `guess`: the referee revised its own guesses."""

    how: Literal["replace", "insert_after", "delete", "guess"]
    target: int
    moves: tuple[int, ...]
    seen: tuple[str, ...]
    reason: str

    def story(self) -> str:
        done = {"replace": "is replaced", "insert_after": "gets a move after it", "delete": "is deleted"}
        return f"Move {self.target} {done.get(self.how, 'is guessed again')}: {self.reason}"


class Disputed(Event, frozen=True):
    move: int
    claim: str

    def story(self) -> str:
        return f"Move {self.move} is disputed: {self.claim}"


class Ruled(Event, frozen=True):
    """`seat` and `points` belong to the remedy. `dispute` and `supersedes` are seqs of earlier entries."""

    move: int
    rule: str
    reasons: str
    judge: str
    remedy: Remedy
    seat: str | None = None
    points: int = 0
    dispute: int | None = None
    supersedes: int | None = None

    def story(self) -> str:
        seat = f" for {self.seat}" if self.seat else ""
        points = f" of {self.points:+}" if self.points else ""
        remedy = f"{self.remedy}{seat}{points}"
        again = f", superseding ruling {self.supersedes}" if self.supersedes else ""
        return f"{self.judge} rules on move {self.move} under {self.rule}{again} (remedy: {remedy}): {self.reasons}"


class Noted(Event, frozen=True):
    move: int
    text: str

    def story(self) -> str:
        return f"A note on move {self.move}: {self.text}"


class Held(Event, frozen=True):
    reason: str = ""

    def story(self) -> str:
        return "A judge holds the game."


class Resumed(Event, frozen=True):
    reason: str = ""

    def story(self) -> str:
        return "The game resumes."


class Confirmed(Event, frozen=True):
    reason: str = ""

    def story(self) -> str:
        return "A judge confirms the result."


class Ignored(Event, frozen=True):
    """A needless `end` in a batch. It is on record so that sending it again cannot end a later turn."""

    seat: str

    def story(self) -> str:
        return f"{self.seat}'s turn had already ended."


JUDGING_EVENTS: tuple[type[Event], ...] = (Amended, Disputed, Ruled, Noted, Held, Resumed, Confirmed, Ignored)
