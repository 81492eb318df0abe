"""Days and times in a query."""

import re
from datetime import UTC, date, datetime, time
from typing import Literal

from tablescribe.events.decoding import clipped
from tablescribe.events.errors import Malformed


def bound(text: str | None, field: Literal["since", "until"]) -> str | None:
    """As the log writes times. A day is included whole, and what names no zone is in UTC."""
    if text is None:
        return None
    # The plus of an offset arrives as a space, unless it was escaped.
    written = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d(?::?\d\d)?)$", r"\1+\2", text.strip().upper())
    try:
        if len(written) <= len("2026-05-09"):
            moment = datetime.combine(date.fromisoformat(written), time.max if field == "until" else time.min)
        else:
            moment = datetime.fromisoformat(written)
        if moment.tzinfo:
            moment = moment.astimezone(UTC).replace(tzinfo=None)
    except (ValueError, OverflowError):
        raise Malformed(
            f"{field}: '{clipped(text)}' is no day like 2026-05-09, or time like 2026-05-09T18:30:00Z", field=field
        ) from None
    return f"{moment.isoformat(timespec='microseconds')}Z"
