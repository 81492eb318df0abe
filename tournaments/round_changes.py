"""Taking a pairing back: cancelling a round, and reseating some of its tables."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from tablescribe.commands.draft import Draft, command
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import open_game
from tablescribe.events.sealing import sealed_in
from tablescribe.events.types.record import Unsealed
from tablescribe.events.types.sentences import listed
from tablescribe.events.types.tournament import Reseated, Reseating, RoundCancelled, RoundPaired
from tablescribe.games.absent import newest_rules
from tablescribe.games.kit.moves import Conclude, Move
from tablescribe.inputs.errors import Conflict, Malformed, Problem
from tablescribe.inputs.text import is_blank
from tablescribe.projections.history import History
from tablescribe.projections.progress import on_record, players_moves
from tablescribe.projections.tournaments.tournament import Round, Tournament
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.rounds import round_at, table_plan

# Players by their table's number.
Seats = dict[int, list[str]]
Unseating = Literal["bye", "out"]


def latest_round(tournament: Tournament, number: int, seen: int | None) -> Round:
    """`seen` is the caller's version of the tournament. Only a change of seating outdates it."""
    one = round_at(tournament, number)
    if number != len(tournament.rounds):
        raise Conflict(f"only the latest round can be changed, and that is round {len(tournament.rounds)}")
    if seen is not None:
        since = [entry.events[0] for entry in tournament.entries[seen:]]
        if seen > tournament.version or any(isinstance(it, RoundPaired | RoundCancelled | Reseated) for it in since):
            raise Conflict(
                "the seating has changed since you last saw it", field="expected_version", version=tournament.version
            )
    return one


@command
def cancel_round(draft: TournamentDraft, games: Sequence[History], reason: str, discard: bool) -> None:
    """Cancel the latest round, whose `games` these are, with any that swaps replaced."""
    tournament, number = draft.tournament, len(draft.tournament.rounds)
    if is_blank(reason):
        raise Malformed("reason: say why the round is cancelled", field="reason")
    current = {
        tournament.places[game.opened.game].table: game for game in games if game.opened.game not in tournament.retired
    }
    if not discard and (losses := _losses(current)):
        raise Conflict(f"{'; '.join(losses)}; cancelling round {number} would discard all that", field="discard")
    draft.rest_on(games)
    for game in games:
        if not game.damage:
            _retire(draft, game, unseal=True)
    draft.add(RoundCancelled(number, reason))


def _losses(games: Mapping[int, History]) -> list[str]:
    """Clauses that say what was entered in these games, which are given by table."""
    tables = sorted(games)
    begun = [str(table) for table in tables if games[table].line.head > 1]
    moves = [f"moves or results were entered at table {listed(begun)}"] if begun else []
    return moves + [f"table {table} has {listed(found)}" for table in tables if (found := on_record(games[table]))]


@command
def swap(
    draft: TournamentDraft, games: Sequence[History], pack: dict[str, Any], players: Sequence[str], table: int | None
) -> None:
    """Exchange two players of the latest round, whose `games` these are by table; or bring `players` to `table`."""
    tournament, paired = draft.tournament, draft.tournament.rounds[-1].paired
    before = _open_seating(tournament)
    seated = {seat for seats in before.values() for seat in seats}
    _check_players(tournament, players, table, seated)
    if table is None and seated.intersection(players):
        changed = _exchanged(before, *players)
    else:
        changed = _joined(tournament, before, players, table or len(before) + 1)
    placed = {seat for seats in changed.values() for seat in seats}
    # Nobody gets a bye in a final, nor after dropping.
    benched = [player for player in players if player not in placed and tournament.players[player] and not paired.top]
    _reseat(draft, games, pack, changed, [*(player for player in paired.byes if player not in placed), *benched])


@command
def unseat(
    draft: TournamentDraft, games: Sequence[History], pack: dict[str, Any], players: Sequence[str], to: Unseating
) -> None:
    """Take `players` from their tables or byes in the latest round, whose `games` these are by table."""
    tournament, paired = draft.tournament, draft.tournament.rounds[-1].paired
    before, leaving = _open_seating(tournament), dict.fromkeys(players)
    seated = {seat for seats in before.values() for seat in seats}
    for player in leaving:
        if player not in tournament.players:
            raise Problem(f"players: {player} is not in the tournament", field="players", players=[player])
        if to == "bye" and (paired.top or not tournament.players[player]):
            raise Problem("unseat: nobody gets a bye in a final, nor after dropping", field="unseat")
        if player not in seated and (player in paired.byes) == (to == "bye"):
            has = "a bye already" if to == "bye" else "no table"
            raise Conflict(f"{player} has {has} in round {paired.round}", field="players", players=[player])
    changed = _left(tournament, before, players)
    byes = [player for player in paired.byes if player not in leaving]
    _reseat(draft, games, pack, changed, [*byes, *leaving] if to == "bye" else byes)


def _open_seating(tournament: Tournament) -> Seats:
    one = tournament.rounds[-1]
    if one.closed:
        raise Conflict(f"round {one.paired.round} is closed, so its seating stays")
    return {number: list(pairing.seats) for number, pairing in enumerate(one.paired.tables, 1)}


def _reseat(
    draft: TournamentDraft, games: Sequence[History], pack: dict[str, Any], changed: Seats, byes: Sequence[str]
) -> None:
    """The `changed` tables get new games, and one with no players goes."""
    tournament, one = draft.tournament, draft.tournament.rounds[-1]
    for number, game in enumerate(games, 1):
        if number in changed:
            _require_unplayed(number, game)
            _retire(draft, game, unseal=not tournament.opened.same_deal)
    deal, round_ = sealed_in(tournament.rows[one.seq - 1]), one.paired.round
    plans = {n: table_plan(tournament, round_, n, seats, pack, deal) for n, seats in sorted(changed.items()) if seats}
    tables = tuple(Reseating(plan.id, plan.seats, n) for n, plan in plans.items())
    draft.add(Reseated(round_, tables, tuple(byes), tuple(n for n in changed if n not in plans)))
    for plan in plans.values():
        draft.keep(None, open_game(plan, draft.by, draft.time).done())


def _require_unplayed(number: int, game: History) -> None:
    if game.position.result or players_moves(game):
        raise Conflict(f"table {number} has a move or a result already, so its players stay")
    # A new game would be a second try at the deal.
    if game.opened.cut and not game.position.uncut:
        raise Conflict(f"table {number} has cut its deck and seen the deal, so its players stay")
    if found := on_record(game):
        raise Conflict(
            f"table {number} has {listed(found)}, which its new game would not have; "
            "a judge must first lift or settle that, and can enter it again after the change"
        )


def _check_players(tournament: Tournament, players: Sequence[str], table: int | None, seated: set[str]) -> None:
    if len(set(players)) != len(players) or (table is None and len(players) != 2):
        raise Malformed("players: give two different players, or a `table` for them to join", field="players")
    for player in players:
        if player not in seated and not tournament.players.get(player):
            raise Problem(f"players: {player} is not in the tournament", field="players", players=[player])


def _exchanged(tables: Seats, one: str, other: str) -> Seats:
    instead = {one: other, other: one}
    return {
        number: [instead.get(seat, seat) for seat in seats]
        for number, seats in tables.items()
        if one in seats or other in seats
    }


def _joined(tournament: Tournament, tables: Seats, players: Sequence[str], table: int) -> Seats:
    if table > len(tables) + 1:
        raise Problem(f"table: there is no table {table}; a new one would be {len(tables) + 1}", field="table")
    if there := [player for player in players if player in tables.get(table, [])]:
        raise Conflict(f"{there[0]} is at table {table} already", field="players", players=there[:1])
    seats = [*tables.get(table, []), *players]
    least, most = newest_rules(tournament.opened).seats[0], tournament.opened.table_size
    if not least <= len(seats) <= most:
        raise Problem(
            f"table: a table seats {least} to {most}, and table {table} would have {len(seats)}; "
            "a late arrival can share a new table with a player from another, or have a bye",
            field="table",
        )
    joined = {table: seats}
    return _left(tournament, tables | joined, players, but=table) | joined


def _left(tournament: Tournament, tables: Seats, players: Sequence[str], but: int | None = None) -> Seats:
    """The tables that `players` leave, with those who stay at each. They do not leave the table `but`."""
    changed = {
        number: [seat for seat in seats if seat not in players]
        for number, seats in tables.items()
        if number != but and not set(players).isdisjoint(seats)
    }
    least = newest_rules(tournament.opened).seats[0]
    for number, seats in changed.items():
        if not seats and not 1 < number == len(tables):
            raise Problem(f"players: table {number} would be empty; only the last of several can go", field="players")
        if 0 < len(seats) < least:
            raise Problem(
                f"players: table {number} would be left with {len(seats)}, and a game takes {least}", field="players"
            )
    return changed


def _retire(draft: TournamentDraft, game: History, unseal: bool) -> None:
    """It ends void in its own log, so that no list, console or record shows it as in play, or as won."""
    table = Draft(game, draft.by, draft.time)
    if game.opened.game not in draft.tournament.retired:
        play(table, Move("", Conclude("void")))
    if unseal and game.sealed:
        table.note(Unsealed())
    if table.entries:
        draft.keep(game, table.history)
