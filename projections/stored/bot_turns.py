"""The games in which a bot is to move. Each write keeps the table current, so a restart reads no other game."""

from typing import NamedTuple

from tablescribe.events.stores.log import Statement, Store, shown
from tablescribe.projections.bot_to_move import bot_to_move, people_playing
from tablescribe.projections.history import History

# An imported record stays as it came.
_ADD = (
    "insert into bot_turns select ?, ? where not exists (select 1 from labels where stream = ? and name = 'imported')"
    " on conflict (game) do update set awaited = excluded.awaited"
)


class Turn(NamedTuple):
    """`awaited`: a person is playing, and so is waiting for it."""

    game: str
    version: int
    awaited: bool


def statements(history: History) -> list[Statement]:
    game = history.opened.game
    if history.needs:
        # Its row stays as it is, so that the bot plays on once the package is back.
        return []
    if bot_to_move(history):
        return [adding(game, bool(people_playing(history)))]
    return [("delete from bot_turns where game = ?", (game,))]


def adding(game: str, awaited: bool) -> Statement:
    return _ADD, (game, int(awaited), game)


def due(store: Store) -> list[Turn]:
    sql = "select game, (select max(seq) from entries where stream = game), awaited from bot_turns"
    sql += f" where {shown('game')} order by game"
    return [Turn(game, version, bool(awaited)) for game, version, awaited in store.query(sql)]
