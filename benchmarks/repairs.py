"""The share of records with slips that are mended: from a file, and live (the true repair among the five)."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from benchmarks.games import TIME, bot_games
from tablescribe.commands.amendments import Amendment, amend
from tablescribe.commands.draft import Draft
from tablescribe.commands.edits import Edit
from tablescribe.commands.moves import enter_move, play, sent_move
from tablescribe.commands.repairs import Repair
from tablescribe.events.entry import Author
from tablescribe.games.kit.moves import AnyMove, End, Move, Roll, Show
from tablescribe.games.kit.notation.entered_moves import EnteredMove
from tablescribe.games.kit.notation.move_text import write_move
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.kit.repairs.lines import words
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History, move_of
from tablescribe.projections.result import result_of
from tablescribe.replays.checks.repair import repair
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.text_record import write_text_record

GAMES = ("card-game", "explorers", "builders-and-biomes", "survival")
KINDS = ("card", "move", "left-out", "doubled", "order")
OUTSIDE = Path(__file__).parent.parent.parent / "shared" / "cases" / "card-game" / "games"


class Tally(Struct):
    records: int = 0
    scores: int = 0
    lines: int = 0
    refused: int = 0
    offered: int = 0


def table_game(text: str) -> History:
    history = verify(text.encode()).history
    assert history
    return history


def bot_tables(ruleset: str, count: int) -> list[History]:
    return [table_game(write_text_record(game, as_table=True)) for game in bot_games(ruleset, count)]


def slipped(game: History, kinds: Sequence[str], luck: random.Random) -> list[AnyMove]:
    """The game's moves with a slip of each kind, at random places."""
    entries = [entry for entry in game.path()[1:] if not entry.implied]
    moves = list(map(move_of, entries))
    places = sorted(luck.sample(range(len(moves) - 1), len(kinds)), reverse=True)
    for kind, index in zip(kinds, places, strict=True):
        move = moves[index]
        if kind == "left-out":
            del moves[index]
        elif kind == "doubled":
            moves.insert(index, move)
        elif kind == "order":
            moves[index : index + 2] = reversed(moves[index : index + 2])
        elif others := _instead(game, entries[index].parent or 1, move, kind):
            moves[index] = luck.choice(others)
    return moves


def _instead(game: History, parent: int, move: AnyMove, kind: str) -> list[AnyMove]:
    action = move.action
    if kind == "card" and isinstance(action, Show):
        shows = [entry.action for entry in game.path() if isinstance(entry.action, Show)]
        return [Move("", Show(action.at, show.card)) for show in shows if show.at[:3] == action.at[:3]]
    if kind == "card" and isinstance(action, Roll):
        return [Move("", Roll((die, *action.dice[1:]))) for die in range(1, 7)]
    if kind == "card" or not move.seat:
        return []
    legal = legal_moves(game.position_after(parent))
    near = [one for one in legal if type(one.action) is type(action) and len(set(words(one)) - set(words(move))) == 1]
    return [*near[:4], *(replace(move, seat=seat) for seat in game.opened.seats)]


def _told(history: History) -> list[list[str]]:
    """The moves that count as the same line: a guess that is right is the card, and an `end` need not be written."""
    moves = [move_of(entry) for entry in history.path()[1:] if not isinstance(entry.action, End)]
    return [sorted(word for word in words(move) if word != "?") for move in moves]


def measure(games: Sequence[History], slips: int, records: int, *, live: bool = False) -> Tally:
    """Only records that no longer verify count, since nothing can tell of the others."""
    luck, tally = random.Random(slips), Tally()
    while tally.records < records:
        game = luck.choice(games)
        kinds = [KINDS[tally.records % len(KINDS)], *luck.choices(KINDS, k=slips - 1)]
        moves = slipped(game, kinds, luck)
        header = write_text_record(game).split("\n\n")[0]
        data = "\n".join([header, *map(write_move, moves)]).encode()
        if not verify(data).problem:
            continue
        tally.records += 1
        if live:
            _live(game, moves, tally)
        try:
            mended = table_game(repair(data).text)
        except Problem:
            continue
        tally.scores += result_of(mended).scores == result_of(game).scores
        tally.lines += _told(mended) == _told(game)
    return tally


def _live(game: History, moves: Sequence[AnyMove], tally: Tally) -> None:
    """The moves are entered one by one, so the search has no later move to go by."""
    draft = Draft(game.at(1), Author("scribe"), TIME)
    for move in moves:
        try:
            enter_move(draft, EnteredMove(move), lenient=True)
        except Problem as problem:
            tally.refused += 1
            tally.offered += any(_is_true(game, draft, one, move) for one in problem.facts.get("repairs", ()))
            return


def _is_true(game: History, before: Draft, offered: Repair, refused: AnyMove) -> bool:
    draft, edits = Draft(before.history, before.by, TIME), []
    for edit in to_builtins(offered.edits):
        how = next(iter(edit))
        written = sent_move(draft, None, None, edit["text"]) if "text" in edit else None
        edits.append(Edit(how, edit[how], written))
    amend(draft, Amendment(edits, offered.story))
    if not offered.settles:
        play(draft, refused, lenient=True)
    so_far = _told(draft.history)
    return so_far == _told(game)[: len(so_far)]


def run(_: Path, records: int = 60) -> Iterator[str]:
    sets = {f"{ruleset}, bots": bot_tables(ruleset, 4) for ruleset in GAMES}
    if OUTSIDE.is_dir():
        sets["card-game, outside"] = [table_game(file.read_text()) for file in sorted(OUTSIDE.glob("*.txt"))]
    for name, games in sets.items():
        one, two = measure(games, 1, records, live=True), measure(games, 2, records // 2)
        yield (
            f"{name}: one slip, true scores {one.scores}/{one.records}, same lines {one.lines}/{one.records}, "
            f"live {one.offered}/{one.refused}; two slips, true scores {two.scores}/{two.records}"
        )
