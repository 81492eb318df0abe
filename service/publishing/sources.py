"""The files that a site is made from: each verified, and holding nothing that could spoil a game in play."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tablescribe.club.league import League
from tablescribe.club.member_backups import is_members_backup
from tablescribe.events.chain import digest
from tablescribe.events.types.sentences import Names
from tablescribe.events.types.tournament import TOURNAMENT_ID
from tablescribe.games.absent import require_package
from tablescribe.inputs.decoding import read_json
from tablescribe.inputs.errors import Problem
from tablescribe.inputs.text import read_text
from tablescribe.projections.history import History
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.shared_cards import cards_noted_in, cards_of
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.tournaments.archive import VerifiedArchive, archive_in, verify_archive


class Source(NamedTuple):
    """`data` is published as `file`. `games` are by the names of their pages, which stay the same from run to run.

    `cards_of` is a game whose cards it shows, and which may be a table of an open same-deal round.
    """

    file: str
    data: bytes
    games: dict[str, History]
    names: Names
    archive: VerifiedArchive | None = None
    cards_of: str | None = None

    def holds(self, other: "Source") -> bool:
        """Whether the other adds nothing: it is the same file, or a game of this archive as it stands here."""
        if other.archive or not self.archive:
            return other.data == self.data
        return all(key in self.games and self.games[key].hash == game.hash for key, game in other.games.items())


def source_in(data: bytes) -> Source | League:
    """Raises `Problem` for a file that does not verify, or must not be published yet."""
    if is_members_backup(data):
        raise Problem("the list of members is private; to publish a league, give what `GET /v1/league` answers")
    if re.match(rb'\s*{\s*"standings"', data):
        league: League = read_json(data, League)
        return league
    if text := archive_in(data):
        return _archive(text)
    verified = verify(data)
    if verified.problem:
        raise verified.problem
    history, names = verified.history, verified.names.names
    assert history
    history.require_its_package()
    if not verified.is_log:
        # Written afresh, it has neither the typist's comments nor an unfinished game's seed. It has no id of its own.
        written = write_text_record(history, names).encode()
        key = digest(written)[:16]
        return Source(f"{key}.txt", written, {key: history}, names, cards_of=cards_noted_in(read_text(data)))
    _check_seed(history)
    game, seating = history.opened.game, history.opened.seating
    if seating and seating.same_deal and history.sealed:
        raise Problem("other tables have this game's deal; close the round, and export it again")
    return Source(f"{game}.json", read_text(data).encode(), {game: history}, names, cards_of=cards_of(history))


def check_cards(source: Source, sources: Sequence[Source]) -> None:
    """Raises `Problem` unless the other files show that no table is still playing this one's cards."""
    if not source.cards_of:
        return
    # An archive is a source only once its same-deal rounds are closed.
    shown = {game: other.cards_of for other in sources for game in other.games}
    game: str | None = source.cards_of
    passed = set[str]()
    while game:
        if game in passed or game not in shown:
            raise Problem(
                f"it shows the cards of game {game}, which other tables of a same-deal round may still be playing;"
                " give that game's tournament's archive too, or its JSON record if it was in no such round"
            )
        passed.add(game)
        game = shown[game]


def _archive(text: str) -> Source:
    verified = verify_archive(text)
    tournament, games = verified.tournament, {game.opened.game: game for game in verified.games}
    require_package(tournament.opened)
    if not re.fullmatch(TOURNAMENT_ID, tournament.id):
        raise Problem("entry 1: that is not a tournament's id")
    for id_, place in tournament.places.items():
        if tournament.hides(id_):
            raise Problem(f"round {place.round} is open, and its tables share a deal; close it, and export again")
        _check_seed(games[id_])
    return Source(f"{tournament.id}.json", text.encode(), games, verified.archive.names, verified)


def _check_seed(history: History) -> None:
    if history.sealed and history.dealer:
        raise Problem(f"it holds the seed of game {history.opened.game}, which is not over; export it again")
