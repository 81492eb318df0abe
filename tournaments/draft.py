"""New entries of a tournament, with the games that they open or change."""

from collections.abc import Callable, Iterable

from tablescribe.events.bound_texts import bind
from tablescribe.events.chain import Row, link
from tablescribe.events.entry import Author, Entry
from tablescribe.events.sealing import Sealed
from tablescribe.events.stores.log import End, Write
from tablescribe.events.types.record import TextsErased
from tablescribe.events.types.tournament import TOURNAMENT_KINDS, TournamentEvent
from tablescribe.inputs.errors import TooLarge
from tablescribe.inputs.limits import ENTRIES
from tablescribe.projections.history import History
from tablescribe.projections.stored import feed
from tablescribe.projections.stored.writes import erased_since, write_for
from tablescribe.projections.tournaments.tournament import Tournament, extended


class TournamentDraft:
    """What a `Draft` is to a game. `write` gathers all that is to be stored, in one transaction."""

    def __init__(self, tournament: Tournament, by: Author, time: str) -> None:
        self.tournament, self.by, self.time = tournament, by, time
        self.write = Write()
        self.games: list[History] = []

    def bookmark(self) -> Callable[[], None]:
        tournament, write, games = self.tournament, self.write.copy(), self.games[:]

        def take_back() -> None:
            self.tournament, self.write, self.games = tournament, write, games

        return take_back

    def add(self, event: TournamentEvent, sealed: Sealed | None = None) -> None:
        before, seq = self.tournament, self.tournament.version + 1
        if seq > ENTRIES and not isinstance(event, TextsErased):
            raise TooLarge(f"a tournament holds at most {ENTRIES:,} entries")
        _, body, texts = bind(Entry(seq, TOURNAMENT_KINDS[type(event)], self.time, self.by, None, None, (event,)))
        row = Row(seq, body, link(before.hash, body), sealed.stored() if sealed else None, texts)
        self.tournament = extended(before if before.rows else None, [row])
        self.write.merge(
            Write({before.id: [row]}, statements=feed.statements(before.id, before.id, [seq]), topics={before.id})
        )
        self.write.merge(erased_since(self.tournament, before.version))

    def rest_on(self, games: Iterable[History]) -> None:
        """What is decided holds only while these games stay as they were read. The commit checks that."""
        self.write.follows += tuple(End(game.opened.game, game.version, game.hash) for game in games if not game.damage)

    def keep(self, before: History | None, after: History) -> None:
        self.write.merge(write_for(before, after))
        self.games.append(after)
