"""Events about the keeping of a game's record, rather than its play."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from tablescribe.events.entry import Event
from tablescribe.events.types.rulings import JUDGING_EVENTS
from tablescribe.events.types.sentences import listed

FORMAT = 1
GAME_ID = "[0-9a-f]{16}"
BOX_PREFIX = "b-"
BOX_ID = BOX_PREFIX + "[0-9a-f]{16}"

Mode = Literal["seeded", "table"]
BotLevel = Literal["easy", "normal", "hard"]
SeedOrigin = Literal["chosen", "drawn", "cut"]
BoxId = Annotated[str, Meta(pattern=rf"^{BOX_ID}\Z")]
Day = Annotated[str, Meta(pattern=r"^[0-9]{4}-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])\Z")]
PackageName = Annotated[str, Meta(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,199}\Z")]
# What allowed an undo; its redo takes the same.
Authority = Literal["own", "consent", "scribe", "judge"]


class Fork(Struct, frozen=True, forbid_unknown_fields=True):
    """The game, and its move, that a what-if game starts from."""

    game: str
    seq: Annotated[int, Meta(description="The last move that was copied.")]


class Seating(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's place in a tournament."""

    tournament: str
    round: int
    table: int
    same_deal: Annotated[
        bool, Meta(description="All tables share one deal, so the game stays sealed until its round closes.")
    ]


class Plugin(Struct, frozen=True, forbid_unknown_fields=True):
    """The package that has a game's rules, and what its results cannot be read without."""

    package: Annotated[PackageName, Meta(description="Its name, as pip knows it.")]
    cooperative: Annotated[bool, Meta(description="The table wins or loses together.")]


class Opened(Event, frozen=True):
    """Pins all that the game is judged by."""

    game: Annotated[str, Meta(description="The game's id.")]
    format: Annotated[int, Meta(description="The version of the log's format.")]
    dealer: Annotated[int, Meta(description="The version of the method that makes cards and dice from a seed.")]
    ruleset: str
    ruleset_version: int
    mode: Annotated[Mode, Meta(description="Whether cards come from a seed, or are entered from a real table.")]
    seats: tuple[str, ...]
    options: dict[str, Any]
    pack: Annotated[str, Meta(description="The SHA-256 of the pack of components.")]
    rules: Annotated[str, Meta(description="The SHA-256 of the rule texts.")]
    commitment: Annotated[str | None, Meta(description="A hash that fixes the seed without showing it.")] = None
    title: str = ""
    public: Annotated[bool, Meta(description="Anyone may read the game without a token.")] = False
    fork: Annotated[Fork | None, Meta(description="Where a what-if game was copied from.")] = None
    seating: Annotated[Seating | None, Meta(description="Its place in a tournament.")] = None
    key: Annotated[str | None, Meta(description="The public key of the host that opened it, for its receipts.")] = None
    cut: Annotated[bool, Meta(description="The deal waits for each seat's cut, and follows from those too.")] = False
    seed_origin: Annotated[
        SeedOrigin | None, Meta(description="Whether the seed was given, drawn by the service, or drawn and then cut.")
    ] = None
    names: Annotated[
        dict[str, str] | None,
        Meta(description="The salted hash of each seat's display name. Null where the names are unbound."),
    ] = None
    bots: Annotated[tuple[str, ...], Meta(description="The seats that the service plays.")] = ()
    box: Annotated[BoxId | None, Meta(description="The box that its pack was copied from.")] = None
    played_on: Annotated[Day | None, Meta(description="The day on which it is played, if one was given.")] = None
    plugin: Annotated[Plugin | None, Meta(description="Where its rules are from, unless they are our own.")] = None
    bot_level: Annotated[BotLevel, Meta(description="How well its bots play, if it has any.")] = "hard"

    free_text = ("title",)

    def story(self) -> str:
        return f"A game opens for {listed(self.seats)}."


class Undone(Event, frozen=True):
    """Moves are taken back."""

    moves: Annotated[tuple[int, ...], Meta(description="The seqs of the moves.")]
    seen: Annotated[tuple[str, ...], Meta(description="The cards and dice that the moves had shown.")]
    authority: Annotated[Authority, Meta(description="What allowed the undo.")]
    reason: str = ""

    free_text = ("reason",)

    def story(self) -> str:
        seen = f" Already seen: {listed(self.seen)}." if self.seen else ""
        return f"{_moves(self.moves)} taken back.{seen}"


class Redone(Event, frozen=True):
    """Moves that were taken back are restored."""

    moves: Annotated[tuple[int, ...], Meta(description="The seqs of the moves.")]
    authority: Annotated[Authority, Meta(description="What allowed the redo.")]
    reason: str = ""

    free_text = ("reason",)

    def story(self) -> str:
        return f"{_moves(self.moves)} restored."


class UndoRequested(Event, frozen=True):
    """A player asks the others to agree to an undo or redo."""

    to: Annotated[int, Meta(description="The seq of the move that would be the last in force.")]
    seats: Annotated[tuple[str, ...], Meta(description="Those who must agree.")]
    redo: Annotated[bool, Meta(description="It asks for a redo, not an undo.")] = False
    reason: str = ""

    free_text = ("reason",)

    def story(self) -> str:
        return f"{listed(self.seats)} must agree to go {'forward' if self.redo else 'back'} to move {self.to}."


class UndoAnswered(Event, frozen=True):
    request: Annotated[int, Meta(description="The seq of the request.")]
    seat: str
    agree: bool

    def story(self) -> str:
        return f"{self.seat} {'agrees to' if self.agree else 'refuses'} the request."


class Unsealed(Event, frozen=True):
    """From here on the seed, its salt and every shuffle's order are served."""

    def story(self) -> str:
        return "The deal is unsealed."


class Peeked(Event, frozen=True):
    reason: str = ""
    refused: Annotated[bool, Meta(description="It was no look, but a refusal that rested on a sealed card.")] = False

    free_text = ("reason",)

    def story(self) -> str:
        if self.refused:
            return "A change is refused on cards that are still sealed, which may hint at one."
        return "A judge looks at the sealed deal."


class TokenReplaced(Event, frozen=True):
    holder: Annotated[str, Meta(description="The seat or role whose token it was.")]

    def story(self) -> str:
        return f"The token of {self.holder} is replaced."


class Renamed(Event, frozen=True):
    """Display names are entered, changed or erased."""

    names: Annotated[
        dict[str, str | None], Meta(description="The salted hash of each new name, by seat. Null erases one.")
    ]

    people = ("names",)

    def story(self) -> str:
        return " ".join(
            f"The name of {seat} is {'changed' if bound else 'erased'}." for seat, bound in self.names.items()
        )


class Redated(Event, frozen=True):
    """The day of play is corrected."""

    played_on: Annotated[Day | None, Meta(description="Null takes the day away.")]

    def story(self) -> str:
        return f"The day of play is {f'now {self.played_on}' if self.played_on else 'taken away'}."


class TextAt(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a free text stands in a log."""

    seq: Annotated[int, Meta(description="The entry that binds it.")]
    field: Annotated[str, Meta(description="A JSON Pointer into that entry, as in its `bound`.")]


class TextsErased(Event, frozen=True):
    """Free texts of earlier entries are erased."""

    texts: Annotated[tuple[TextAt, ...], Meta(min_length=1, description="They read `(erased)` from now on.")]
    struck: Annotated[bool, Meta(description="They are those of a note that an official strikes out.")] = False

    def story(self) -> str:
        seqs = [str(seq) for seq in sorted({text.seq for text in self.texts})]
        if self.struck:
            return f"The note in entry {listed(seqs)} is struck out."
        if len(seqs) > 5:
            return f"Text is erased from {len(seqs)} entries."
        return f"Text is erased from {'entries' if len(seqs) > 1 else 'entry'} {listed(seqs)}."


def _moves(moves: tuple[int, ...]) -> str:
    return f"Move {moves[0]} is" if len(moves) == 1 else f"{len(moves)} moves are"


KEEPING_EVENTS: tuple[type[Event], ...] = (
    Opened,
    Undone,
    Redone,
    UndoRequested,
    UndoAnswered,
    Unsealed,
    Peeked,
    TokenReplaced,
    Renamed,
    TextsErased,
    Redated,
    *JUDGING_EVENTS,
)
