"""A static site: a front page, a replay for each game, and the files that they were made from."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.club.league import League
from tablescribe.events.types.sentences import Names, shown_name
from tablescribe.games.registry import rulesets
from tablescribe.inputs.errors import Problem
from tablescribe.projections.history import History
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.tournaments.standings import Standing
from tablescribe.replays.analysis.in_words import told_analysis
from tablescribe.service.publishing.bundle import bundled
from tablescribe.service.publishing.replay_page import Analysed, named_summary, replay_page
from tablescribe.service.publishing.sources import Source
from tablescribe.service.runtime.encoding import encode
from tablescribe.tournaments.archive import VerifiedArchive

INDEX = "index.html"


class ListedGame(Struct, frozen=True):
    summary: Summary
    ruleset: str
    page: str
    file: str


class ListedRound(Struct, frozen=True):
    round: int
    top: int
    closed: bool
    tables: list[ListedGame]
    byes: list[str]


class ListedTournament(Struct, frozen=True):
    name: str
    standings: list[Standing]
    rounds: list[ListedRound]
    retired: list[ListedGame]
    file: str


class ListedMember(Struct, frozen=True):
    """A line of a league, without the member's id."""

    rank: int
    name: str
    games: int
    points: float
    rating: float | None


class ListedLeague(Struct, frozen=True):
    name: str
    standings: list[ListedMember]


class IndexContent(Struct, frozen=True):
    title: str
    tournaments: list[ListedTournament]
    games: list[ListedGame]
    leagues: list[ListedLeague]


def site_files(
    sources: Sequence[Source], title: str | None, *, analyse: bool, leagues: Sequence[League] = ()
) -> Iterator[tuple[str, bytes]]:
    """Each file's path and content, made as it is asked for. No two sources may have the same game."""
    by_id = {history.opened.game: history for source in sources for history in source.games.values()}
    for source in sources:
        yield _file(source), source.data
        links = [("All games", f"../{INDEX}"), ("Archive" if source.archive else "Record", f"../{_file(source)}")]
        for key, history in source.games.items():
            analysed = _analysed(history, source.names, by_id) if analyse else Analysed()
            yield _page(key), replay_page(history, source.names, analysed, links)
    tournaments = [_tournament(source, source.archive) for source in sources if source.archive]
    games = [_listed(source, key) for source in sources if not source.archive for key in source.games]
    title = title or (tournaments[0].name if len(tournaments) == 1 else "Games")
    yield (
        INDEX,
        bundled("standalone/index.js", title, IndexContent(title, tournaments, games, list(map(_league, leagues)))),
    )


def _league(league: League) -> ListedLeague:
    # A league needs no rules, so one of a game that is not installed goes by the game's id.
    ruleset = rulesets().get(league.ruleset or "")
    parts = [
        ruleset.name if ruleset else league.ruleset,
        "League",
        league.since and f"from {league.since}",
        league.until and f"until {league.until}",
    ]
    rows = [ListedMember(row.rank, row.name, row.games, row.points, row.rating) for row in league.standings]
    return ListedLeague(" ".join(filter(None, parts)), rows)


def _file(source: Source) -> str:
    return f"records/{source.file}"


def _page(key: str) -> str:
    return f"games/{key}.html"


def _analysed(history: History, names: Names, by_id: Mapping[str, History]) -> Analysed:
    """An analysis names the best moves, so it must not reach anyone who could still play them."""
    if not history.position.result:
        return Analysed(absent="the game was not over when this page was made")
    fork, passed = history.opened.fork, set[str]()
    while fork and fork.game not in passed:
        passed.add(fork.game)
        original = by_id.get(fork.game)
        if not (original and original.position.result):
            return Analysed(absent="the game that this what-if comes from may still be in play")
        fork = original.opened.fork
    try:
        return Analysed(encode(told_analysis(history, names)))
    except Problem as problem:
        return Analysed(absent=problem.message)


def _listed(source: Source, key: str) -> ListedGame:
    history = source.games[key]
    return ListedGame(named_summary(history, source.names), history.ruleset.name, _page(key), _file(source))


def _tournament(source: Source, verified: VerifiedArchive) -> ListedTournament:
    tournament, names = verified.tournament, source.names
    rounds = [
        ListedRound(
            one.paired.round,
            one.paired.top,
            one.closed,
            [_listed(source, table.game) for table in one.paired.tables],
            [shown_name(player, names.get(player)) for player in one.paired.byes],
        )
        for one in tournament.rounds
    ]
    standings = [replace(row, name=names.get(row.player, "")) for row in verified.archive.standings]
    retired = [_listed(source, game) for game in tournament.places if game in tournament.retired]
    return ListedTournament(tournament.opened.name, standings, rounds, retired, _file(source))
