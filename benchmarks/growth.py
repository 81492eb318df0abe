"""The CPU time of each kind of entry and of each read, with ten times the work, and its ratio to that with a tenth."""

import gc
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec

from benchmarks.bounds import GROWTH
from benchmarks.games import SEATS, TIME
from benchmarks.workloads import KINDS, game_with, reads_of
from tablescribe.commands.new_game import Plan
from tablescribe.events.entry import Author
from tablescribe.events.salted_names import SaltedNames
from tablescribe.projections.history import History
from tablescribe.projections.result import result_of
from tablescribe.projections.tournaments.scoring import scorer_of
from tablescribe.projections.tournaments.standings import standings
from tablescribe.projections.tournaments.statistics import figures_of, statistics
from tablescribe.projections.tournaments.tournament import Tournament, extended
from tablescribe.tournaments import clock, players, rounds
from tablescribe.tournaments.archive import verify_archive, write_archive
from tablescribe.tournaments.audit import audit_tournament
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.new_tournament import open_tournament
from tablescribe.tournaments.seating import Wishes

ENTRIES, PLAYERS = 100, 180
TRIES = 3
ORGANISER = Author("organiser")

Works = dict[str, Callable[[], object]]


def _game(kind: str, count: int) -> Works:
    return {"writing": partial(game_with, kind, count), **reads_of(game_with(kind, count))}


def _one_by_one(tournament: Tournament, count: int, command: Callable[[TournamentDraft, int], object]) -> Tournament:
    for number in range(1, count + 1):
        command(draft := TournamentDraft(tournament, ORGANISER, TIME), number)
        tournament = draft.tournament
    return tournament


def _tournament(count: int) -> Works:
    """Its players enter one by one, and its one round ends on time."""
    opening = open_tournament("Open", Plan("card-game", ()), len(SEATS), False, 0, ORGANISER, TIME, minutes=60)
    [pack] = opening.write.documents

    def entered() -> Tournament:
        return _one_by_one(opening.tournament, count, lambda draft, n: players.enter(draft, [f"Player {n}"]))

    def paired() -> TournamentDraft:
        rounds.pair_round(draft := TournamentDraft(field, ORGANISER, TIME), {}, msgspec.json.decode(pack), Wishes())
        return draft

    def closed() -> TournamentDraft:
        rounds.close_round(draft := TournamentDraft(begun.tournament, ORGANISER, TIME), begun.games, at_time=True)
        return draft

    def extend(draft: TournamentDraft, number: int) -> None:
        clock.extend(draft, draft.tournament.rounds[0], 1, number)

    def games() -> Iterator[History]:
        return (game.at(game.version) for game in over.games)

    def archive() -> bytes:
        return write_archive(over.tournament, games(), SaltedNames(), pack)

    field = entered()
    begun = paired()
    over = closed()
    results = {game.opened.game: result_of(game) for game in over.games}
    return {
        "entering": entered,
        "renaming": partial(
            _one_by_one, field, count, lambda draft, n: players.rename_player(draft, f"p{n}", "Bo", [])
        ),
        "dropping": partial(_one_by_one, field, count, lambda draft, n: players.set_dropped(draft, f"p{n}", True)),
        "pairing": paired,
        "extra time": partial(_one_by_one, begun.tournament, len(begun.games), extend),
        "closing": closed,
        "loading": partial(extended, None, over.tournament.rows),
        "standings": partial(standings, over.tournament, results),
        "statistics": lambda: statistics(scorer_of(over.tournament), map(figures_of, games())),
        "audit": lambda: audit_tournament(over.tournament, games(), {}),
        "archive": archive,
        "verifying the archive": partial(verify_archive, archive().decode()),
    }


def _seconds(work: Callable[[], object], times: int) -> float:
    gc.collect()
    began = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - began) / times


def _compared(name: str, works: Callable[[int], Works], count: int) -> Iterator[str]:
    """The small work is done ten times over, so that both take about as long. One past the bound is tried again."""
    few, many = works(count), works(10 * count)
    for work in few:
        small = large = float("inf")
        for _ in range(TRIES):
            small, large = min(small, _seconds(few[work], 10)), min(large, _seconds(many[work], 1))
            if large <= GROWTH * small:
                break
        mark = f", OVER THE BOUND OF {GROWTH}" if large > GROWTH * small else ""
        yield f"{name}, {work}: {large * 1000:,.0f} ms, {large / small:.1f} times{mark}"


def run(_: Path) -> Iterator[str]:
    for kind in KINDS:
        yield from _compared(f"{10 * ENTRIES:,} {kind}", partial(_game, kind), ENTRIES)
    yield from _compared(f"{10 * PLAYERS:,} players", _tournament, PLAYERS)
