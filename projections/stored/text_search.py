"""Finding the bound texts that mention a name, in the whole database."""

from collections.abc import Collection
from functools import cache

import msgspec

from tablescribe.events.bound_texts import LABEL, Texts
from tablescribe.events.stores.log import Sql, Store
from tablescribe.projections.texts import FreeText, mentions


def texts_mentioning(store: Store | Sql, names: Collection[str]) -> list[FreeText]:
    """Those that mention any of the names, by log and seq. It reads them all, since an index would be another copy."""
    wanted = cache(lambda text: any(mentions(text, name) for name in names))
    found = [
        FreeText(stream, int(label.removeprefix(LABEL)), field, one.text)
        for stream, label, value in store.query("select * from labels where name like ?", (LABEL + "%",))
        for field, one in msgspec.json.decode(value, type=Texts).items()
        if wanted(one.text)
    ]
    return sorted(found, key=msgspec.structs.astuple)
