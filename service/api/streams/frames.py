"""What one reader of a stream is sent of each entry: whether at all, and with which extras."""

from asyncio import to_thread
from collections.abc import Sequence

from cachetools import LRUCache

from tablescribe.events.sealing import served
from tablescribe.events.types.record import Opened
from tablescribe.events.types.sentences import Names, called, with_names
from tablescribe.games.kit.turns import Finished
from tablescribe.inputs.decoding import clipped, nearest
from tablescribe.inputs.errors import Malformed
from tablescribe.projections.history import History
from tablescribe.projections.position import position_of
from tablescribe.projections.result import Result, result_of
from tablescribe.projections.state import state_of
from tablescribe.projections.stored import game_list
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.projections.turns import Turn, Turns
from tablescribe.replays.frames import told_entry
from tablescribe.service.runtime.encoding import encode
from tablescribe.service.storage import lookups
from tablescribe.service.storage.ledger import CACHED_BYTES, Ledger, history_cache

# No entry has these kinds. They ask for those that end a game or change how it ended, and those that pass the move.
FINISHED, TURN = "finished", "turn"
# How many games one reader keeps its place in.
FOLLOWED_GAMES = 4096


def kinds_in(given: str | None, known: Sequence[str]) -> frozenset[str]:
    kinds, valid = [kind.strip() for kind in given.split(",")] if given else [], (*known, FINISHED, TURN)
    for kind in kinds:
        if kind not in valid:
            hint = nearest(kind, valid) or f"; expected some of: {', '.join(valid)}"
            raise Malformed(f"kinds: '{clipped(kind)}' is not a kind of entry in this stream{hint}", field="kinds")
    return frozenset(kinds)


class Framer:
    """No `kinds` means all. It is given each log's entries in order."""

    def __init__(self, include: str | None, kinds: frozenset[str]) -> None:
        self._include, self._kinds = set(include.split(",") if include else ()), kinds
        # Entries to send at a time, so that one reader's catching up holds nobody up.
        self.chunk = 20 if include else 200
        self._pasts = _Pasts()
        self._turns = LRUCache[str, Turns](FOLLOWED_GAMES)

    def wants(self, kind: str) -> bool:
        return not self._kinds or kind in self._kinds

    async def seat_names(self, ledger: Ledger, opened: Opened) -> Names:
        """Names are to be read afresh for each chunk, so that an open stream tells none that has been erased."""
        if "story" not in self._include:
            return {}
        return game_list.names_in(await ledger.ask(game_list.labels_of_game, ledger.store, opened))

    async def player_names(self, ledger: Ledger, tournament: Tournament) -> Names:
        if "story" not in self._include:
            return {}
        return called(tournament.players, await lookups.player_names(ledger, tournament))

    async def frame(self, ledger: Ledger, log: History | Tournament, seq: int, names: Names) -> bytes | None:
        """The entry as served, with what was asked for; or None if it is not wanted."""
        extra = await self._consequences(log, seq) if isinstance(log, History) else {}
        if not (extra or self.wants(log.entries[seq - 1].kind)):
            return None
        row, told = log.rows[seq - 1], "story" in self._include
        if isinstance(log, Tournament):
            data = served(row, log.unsealed(seq))
            if told:
                extra |= {"text": "", "story": with_names(log.entries[seq - 1].events[0], names).story()}
        elif log.needs:
            # A game whose package is missing must not end a stream of many, so it comes with nothing included.
            data = served(row, log.access_state.unsealed)
        else:
            # An ending is told with the winners of that moment, like the `result` and `state` beside it.
            ends = told and isinstance(log.entry(seq).events[-1], Finished)
            as_of = await self._pasts.at(log, seq) if ends else None
            data = told_entry(log, seq, names, as_of) if told else served(row, log.access_state.unsealed)
            if "state" in self._include:
                extra["state"] = state_of(await lookups.with_offers(ledger, await self._pasts.at(log, seq)))
            if "position" in self._include:
                extra["position"] = position_of(await self._pasts.at(log, seq))
        return data[:-1] + b"," + encode(extra)[1:] if extra else data

    async def _consequences(self, history: History, seq: int) -> dict[str, object]:
        """What makes an entry one of the kinds `finished` or `turn`, if they are asked for."""
        found: dict[str, object] = {}
        if FINISHED in self._kinds and (result := await self._new_result(history, seq)):
            found["result"] = result
        if TURN in self._kinds and not history.needs and (turn := await self._turn(history, seq)):
            found |= {"awaiting": turn.awaiting, "called": turn.called}
        return found

    async def _turn(self, history: History, seq: int) -> Turn | None:
        turns = self._turns.get(history.opened.game)
        if not (turns and turns.leads_to(history, seq)):
            turns = self._turns[history.opened.game] = Turns()
        return turns.go_to(history, seq) if seq == turns.version + 1 else await to_thread(turns.go_to, history, seq)

    async def _new_result(self, history: History, seq: int) -> Result | None:
        if seq == 1 or (seq == history.version and not history.position.result):
            return None
        before, after = [_ending(await self._pasts.at(history, version)) for version in (seq - 1, seq)]
        return after if after != before else None


def _ending(history: History) -> Result | None:
    return result_of(history) if history.position.result else None


class _Pasts:
    """Each game as it stood where the reader has got to, so that the next entry is one step and not a new fold."""

    def __init__(self) -> None:
        self._kept = history_cache(CACHED_BYTES // 2)

    async def at(self, history: History, version: int) -> History:
        """What it gives changes with the next call."""
        if version == history.version:
            return history
        game = history.opened.game
        past = self._kept.pop(game, None)
        # The hashes differ if the database has been restored to an earlier time.
        holds = past and 0 < past.version <= version and past.hash == history.rows[past.version - 1].hash
        if not (past and holds and past.erased == history.erased):
            past = await to_thread(history.at, version)
        for seq in range(past.version + 1, version + 1):
            past.add(history.rows[seq - 1], history.entry(seq))
        self._kept[game] = past
        return past
