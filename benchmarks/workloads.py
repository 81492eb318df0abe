"""Games that are heavy with one kind of entry, and each way to read a game. A test counts their calls too."""

from collections import deque
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial

from tablescribe.commands import calls, rulings, undo
from tablescribe.commands.amendments import Amendment, amend
from tablescribe.commands.conclusions import conclude
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.erasing import strike_note
from tablescribe.commands.moves import enter_move, sent_move
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.renaming import rename
from tablescribe.events.chain import digest
from tablescribe.events.entry import Author
from tablescribe.events.types.rulings import Remedy, Ruled
from tablescribe.games.kit.moves import Conclude, End, Move
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.projections.history import History
from tablescribe.projections.loading import load
from tablescribe.projections.precedents import precedents_of
from tablescribe.projections.state import state_of
from tablescribe.projections.stored.writes import write_for
from tablescribe.projections.turns import Turns
from tablescribe.replays.checks.audit import audit
from tablescribe.replays.checks.verification import Checks, Verified, verify
from tablescribe.replays.formats import tables
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.frames import frames, told_entry
from tablescribe.replays.imports import import_write
from tablescribe.tournaments.table_facts import facts_of

SCRIBE, JUDGE = Author("scribe"), Author("judge")
_OPENING = {
    **{f"pile-{n}": card for n, card in enumerate(("wood-2", "iron-2", "wood-1", "wild-3", "tnt"), 1)},
    **{f"craft-{n}": card for n, card in enumerate(("iron-sword", "wood-hoe", "stone-pickaxe", "gold-shovel"), 1)},
}


class Table:
    """A Card Game with real cards. Each command is a write of its own, a second after the last."""

    def __init__(self) -> None:
        self._time = datetime(2026, 1, 1, tzinfo=UTC)
        self.history = open_game(Plan("card-game", ("ana", "bo"), "table"), SCRIBE, self.now()).done()
        for place, card in _OPENING.items():
            self.enter(f"show {place} {card}")

    def now(self) -> str:
        self._time += timedelta(seconds=1)
        return f"{self._time:%Y-%m-%dT%H:%M:%SZ}"

    def write(self, by: Author, command: Callable[..., object], *args: object, **named: object) -> int:
        """Gives the seq of its first entry."""
        draft = Draft(self.history, by, self.now())
        command(draft, *args, **named)
        write_for(self.history, draft.done())
        self.history = draft.history
        return draft.base + 1

    def enter(self, text: str) -> int:
        return self.write(SCRIBE, lambda draft: enter_move(draft, sent_move(draft, None, None, text), lenient=False))

    def move(self) -> int:
        return self.enter(f"{self.history.position.awaited().seats[0]} end")

    def rule(self, move: int, remedy: Remedy, supersedes: int | None = None, **remedies: object) -> int:
        seat, points = "ana" if remedy in ("warning", "adjustment") else None, int(remedy == "adjustment")
        ruling = Ruled(move, "slow play", "Told twice.", "Kim", remedy, seat, points, supersedes=supersedes)
        return self.write(JUDGE, rulings.rule, ruling, **remedies)

    def same_again(self, move: int) -> list[Edit]:
        return [Edit("replace", move, EnteredMove(Move(self.history.entry(move).seat or "", End()), inferred=True))]


def _undo(table: Table) -> None:
    table.move()
    table.move()
    table.write(SCRIBE, undo.undo)


def _redo(table: Table) -> None:
    table.move()
    table.write(SCRIBE, undo.undo)
    table.write(SCRIBE, undo.redo)


def _amendment(table: Table) -> None:
    table.write(SCRIBE, amend, Amendment(table.same_again(table.move()), "Nobody saw it."))


def _conclusion(table: Table) -> None:
    table.write(
        JUDGE, conclude, EnteredMove(Move("", Conclude("reported", scores={"ana": table.history.version % 20})))
    )


def _dispute(table: Table) -> None:
    table.write(SCRIBE, rulings.dispute, table.move(), "Too slow.")


def _call(table: Table) -> None:
    _dispute(table)
    table.write(JUDGE, calls.take, "Kim")
    table.rule(table.history.line.head, "warning")


def _appeal(table: Table) -> None:
    table.rule(move := table.move(), "none", supersedes=table.rule(move, "rewind"))


def _ruled_amendment(table: Table) -> None:
    table.rule(move := table.move(), "amendment", edits=table.same_again(move))


def _note(table: Table) -> int:
    return table.write(SCRIBE, rulings.attach_note, table.move(), "A good move.")


def _hold(table: Table) -> None:
    table.move()
    table.write(JUDGE, rulings.hold, True, "A break.")
    table.write(JUDGE, rulings.hold, False, "")


def _renaming(table: Table) -> None:
    table.move()
    table.history = rename(table.history, {}, {"ana": f"Ana {table.history.version}"}, JUDGE, table.now())[0]


# Each adds one entry of its kind, and most a move for it to be on.
KINDS: dict[str, Callable[[Table], object]] = {
    "moves": Table.move,
    "undos": _undo,
    "redos": _redo,
    "amendments": _amendment,
    "fixes": lambda table: (table.move(), table.enter("@fix turn ana")),
    "conclusions": _conclusion,
    "notes": _note,
    "struck notes": lambda table: table.write(SCRIBE, strike_note, _note(table)),
    "open disputes": _dispute,
    "calls and warnings": _call,
    "adjustments": lambda table: table.rule(table.move(), "adjustment"),
    "ruled amendments": _ruled_amendment,
    "rewinds and appeals": _appeal,
    "holds": _hold,
    "renamings": _renaming,
}


def game_with(kind: str, count: int) -> History:
    table = Table()
    for _ in range(count):
        KINDS[kind](table)
    return table.history


def loaded(game: History) -> History:
    """As after a restart, with nothing worked out yet."""
    return load(game.rows, {digest(one): one for one in (game.documents.pack, game.documents.rules)}.get)


def _imported(record: bytes) -> object:
    return import_write(verify(record), [])


def _stream(game: History) -> object:
    """What a stream with stories and turns works out."""
    turns = Turns()
    return [(told_entry(game, entry.seq, {}), turns.go_to(game, entry.seq)) for entry in game.entries]


def reads_of(game: History) -> dict[str, Callable[[], object]]:
    """Each begins by loading the game. An import verifies its record."""
    whole: dict[str, Callable[[History], object]] = {
        "state": state_of,
        "past state": lambda history: state_of(history.at(history.version - 1)),
        "replay": lambda history: deque(frames(history), 0),
        "stream": _stream,
        "audit": lambda history: audit(history, Verified(Checks())),
        "tournament's audit": lambda history: facts_of(history, {}),
        "precedents": lambda history: list(precedents_of(history, {})),
        "tables": lambda history: list(tables.rows_of(history, {}, {})),
        "JSON export": lambda history: write_json_record(history, {}),
        "text export": write_text_record,
    }
    records = {"JSON import": write_json_record(game, {}), "text import": write_text_record(game).encode()}
    return {
        **{name: partial(lambda read: read(loaded(game)), read) for name, read in whole.items()},
        **{name: partial(_imported, record) for name, record in records.items()},
    }
