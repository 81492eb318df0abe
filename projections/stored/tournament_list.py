"""The list of tournaments, from their first entries."""

from contextlib import suppress

import msgspec
from msgspec import Struct

from tablescribe.events.stores.log import Store, shown
from tablescribe.events.stores.owners import owned
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX


class _Opening(Struct):
    time: str


def page(
    store: Store, owner: str | None, only: str | None, after: str | None, limit: int
) -> tuple[list[str], str | None]:
    """Ids, newest first, and the next page's `after`. It may be kept to one `owner`, and `only` one id."""
    given = {test: value for test, value in ((owned("stream"), owner), ("stream = ?", only)) if value is not None}
    where = " and ".join(["seq = 1 and stream >= ? and stream < ?", shown("entries.stream"), *given])
    values = (TOURNAMENT_PREFIX, TOURNAMENT_PREFIX + "~", *given.values())
    places = []
    for stream, body in store.query(f"select stream, body from entries where {where}", values):
        with suppress(msgspec.DecodeError):
            places.append((msgspec.json.decode(body, type=_Opening).time, stream))
    before = after.rpartition("_")[::2] if after else None
    places = sorted((place for place in places if not before or place < before), reverse=True)
    return [stream for _, stream in places[:limit]], "_".join(places[limit - 1]) if len(places) > limit else None
