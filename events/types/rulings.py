"""Events of a game's officiating: corrections, disputes, rulings and notes."""

from typing import Annotated, Literal

from msgspec import Meta

from tablescribe.events.entry import Event

Remedy = Literal["none", "warning", "rewind", "amendment", "adjustment", "forfeit", "fix"]
_REMEDIES: dict[Remedy, str] = {
    "none": "no remedy",
    "warning": "a warning",
    "rewind": "a rewind",
    "amendment": "an amendment",
    "adjustment": "a score adjustment",
    "forfeit": "a forfeit",
    "fix": "a fix",
}

LostMove = Annotated[
    str | None,
    Meta(description="The move that it is on, if it came in a text record that lacks that move. `move` is then 1."),
]


def _move_told(move: int, lost: str | None) -> str:
    return f"a move that is not in this record ({lost})" if lost else f"move {move}"


class Amended(Event, frozen=True):
    """Moves leave the line, and follow judged again."""

    how: Annotated[
        Literal["replace", "insert_after", "delete", "edits", "guess"],
        Meta(description="What is done to the target. `edits`: several things; `guess`: the referee revised guesses."),
    ]
    target: Annotated[int, Meta(description="The seq of the move that is amended, or of the first.")]
    moves: Annotated[tuple[int, ...], Meta(description="The seqs of the moves that leave the line.")]
    seen: Annotated[tuple[str, ...], Meta(description="The cards and dice that those moves had shown.")]
    reason: str
    inserted: Annotated[int, Meta(description="With `edits`: how many of the moves that follow are new.")] = 0
    moved: Annotated[tuple[int, ...], Meta(description="The seqs of the moves that are put in another place.")] = ()
    ruling: Annotated[int | None, Meta(description="The seq of the ruling whose remedy it is.")] = None

    free_text = ("reason",)

    def story(self) -> str:
        return f"The record is amended: {self.reason}"


class Disputed(Event, frozen=True):
    move: Annotated[int, Meta(description="The seq of the move.")]
    claim: str
    settled: Annotated[bool, Meta(description="A text record gave it as settled already.")] = False
    lost_move: LostMove = None

    free_text = ("claim", "lost_move")

    def story(self) -> str:
        move = _move_told(self.move, self.lost_move)
        return f"{move[0].upper()}{move[1:]} is disputed: {self.claim}"


class CallTaken(Event, frozen=True):
    """A judge goes to the table. It holds until no dispute is open, or the call is handed back."""

    judge: Annotated[str, Meta(description="The judge's name.")]

    free_text = ("judge",)

    def story(self) -> str:
        return f"{self.judge} takes the call."


class CallHandedBack(Event, frozen=True):
    def story(self) -> str:
        return "The call waits for a judge again."


class Ruled(Event, frozen=True):
    """A judge rules on a move."""

    move: Annotated[int, Meta(description="The seq of the move.")]
    rule: Annotated[str, Meta(description="The id of the rule that is applied.")]
    reasons: str
    judge: Annotated[str, Meta(description="The judge's name.")]
    remedy: Remedy
    seat: Annotated[str | None, Meta(description="Whom the remedy is for.")] = None
    points: Annotated[int, Meta(description="What an adjustment adds to the seat's score.")] = 0
    dispute: Annotated[int | None, Meta(description="The seq of the dispute that it answers.")] = None
    supersedes: Annotated[int | None, Meta(description="The seq of the ruling that it replaces.")] = None
    fixes: Annotated[int, Meta(description="How many fixes follow it as its remedy.")] = 0
    lost_move: LostMove = None

    free_text = ("rule", "reasons", "judge", "lost_move")

    @property
    def bears_on_result(self) -> bool:
        return bool(self.seat) and (bool(self.points) or self.remedy == "forfeit")

    def story(self) -> str:
        seat = f" for {self.seat}" if self.seat else ""
        points = f" of {self.points:+}" if self.points else ""
        remedy = f"{_REMEDIES[self.remedy]}{points}{seat}"
        again = f", superseding ruling {self.supersedes}" if self.supersedes else ""
        move = _move_told(self.move, self.lost_move)
        return f"{self.judge} rules on {move} under {self.rule}{again}, with {remedy}: {self.reasons}"


class Noted(Event, frozen=True):
    move: Annotated[int, Meta(description="The seq of the move.")]
    text: str
    lost_move: LostMove = None

    free_text = ("text", "lost_move")

    def story(self) -> str:
        return f"A note on {_move_told(self.move, self.lost_move)}: {self.text}"


class Held(Event, frozen=True):
    reason: str = ""

    free_text = ("reason",)

    def story(self) -> str:
        return "A judge holds the game."


class Resumed(Event, frozen=True):
    reason: str = ""

    free_text = ("reason",)

    def story(self) -> str:
        return "The game resumes."


class Confirmed(Event, frozen=True):
    reason: str = ""

    free_text = ("reason",)

    def story(self) -> str:
        return "A judge confirms the result."


class Ignored(Event, frozen=True):
    """A needless `end` in a batch. It is on record so that sending it again cannot end a later turn."""

    seat: str

    def story(self) -> str:
        return f"{self.seat}'s turn had already ended."


JUDGING_EVENTS: tuple[type[Event], ...] = (
    Amended,
    Disputed,
    Ruled,
    Noted,
    Held,
    Resumed,
    Confirmed,
    Ignored,
    CallTaken,
    CallHandedBack,
)
