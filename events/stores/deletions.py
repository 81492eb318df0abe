"""The log of deletions. Its entries hold only ids, and give the server's stream a number for each."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tablescribe.events.chain import canonical, link
from tablescribe.events.stores.log import DELETIONS, Sql, Store
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX

DeletionState = Literal["deleted", "restored", "purged"]


class DeletionNotice(Struct, frozen=True):
    """The `data` of a stream's event `deletion`."""

    state: DeletionState
    game: Annotated[str | None, Meta(description="Null if it is about a tournament, with all its games.")]
    tournament: str | None


def notice_of(stream: str, state: DeletionState) -> DeletionNotice:
    if stream.startswith(TOURNAMENT_PREFIX):
        return DeletionNotice(state, None, stream)
    return DeletionNotice(state, stream, None)


def note(sql: Sql, notice: DeletionNotice, time: str) -> None:
    """For a transaction that is alone."""
    last = sql.query("select seq, hash from entries where stream = ? order by seq desc limit 1", (DELETIONS,))
    seq, previous = last[0] if last else (0, "")
    body = canonical({"seq": seq + 1, "time": time, **msgspec.structs.asdict(notice)})
    row = (DELETIONS, seq + 1, body.decode(), link(previous, body))
    sql.run("insert into entries (stream, seq, body, hash) values (?, ?, ?, ?)", row)


def noted(store: Store, seq: int) -> DeletionNotice:
    [(body,)] = store.query("select body from entries where stream = ? and seq = ?", (DELETIONS, seq))
    return msgspec.json.decode(body, type=DeletionNotice)
