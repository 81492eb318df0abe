"""The files that a site is made from: each verified, and holding nothing that could spoil a game in play."""

import re
from typing import NamedTuple

from tablescribe.events.chain import digest
from tablescribe.events.errors import Problem
from tablescribe.events.telling import Names
from tablescribe.events.text import read_text
from tablescribe.events.types.tournament import TOURNAMENT_ID
from tablescribe.projections.history import History
from tablescribe.replays.formats.text_record import write_text_record
from tablescribe.replays.verification import verify
from tablescribe.tournaments.archive import VerifiedArchive, archive_in, verify_archive


class Source(NamedTuple):
    """`data` is published as `file`. `games` are by the names of their pages, which stay the same from run to run."""

    file: str
    data: bytes
    games: dict[str, History]
    names: Names
    archive: VerifiedArchive | None = None

    def holds(self, other: "Source") -> bool:
        """Whether the other adds nothing: it is the same file, or a game of this archive as it stands here."""
        if other.archive or not self.archive:
            return other.data == self.data
        return all(key in self.games and self.games[key].hash == game.hash for key, game in other.games.items())


def source_in(data: bytes) -> Source:
    """Raises `Problem` for a file that does not verify, or must not be published yet."""
    if text := archive_in(data):
        return _archive(text)
    verified = verify(data)
    if verified.problem:
        raise verified.problem
    history, names = verified.history, verified.names.names
    assert history
    if not verified.is_log:
        # Written afresh, it has neither the typist's comments nor an unfinished game's seed. It has no id of its own.
        written = write_text_record(history, names).encode()
        key = digest(written)[:16]
        return Source(f"{key}.txt", written, {key: history}, names)
    _check_seed(history)
    game, seating = history.opened.game, history.opened.seating
    if seating and seating.same_deal and history.sealed:
        raise Problem("other tables have this game's deal; close the round, and export it again")
    return Source(f"{game}.json", read_text(data).encode(), {game: history}, names)


def _archive(text: str) -> Source:
    verified = verify_archive(text)
    tournament, games = verified.tournament, {game.opened.game: game for game in verified.games}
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
