"""Days and times in a query."""

import re
from datetime import UTC, date, datetime, time
from typing import Literal

from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Malformed


def bound(text: str | None, field: Literal["since", "until"]) -> str | None:
    """As the log writes times. A day is included whole, and what names no zone is in UTC."""
    return None if text is None else f"{_moments(text, field)[1].isoformat(timespec='microseconds')}Z"


def day_of(text: str | None, field: Literal["since", "until"]) -> str | None:
    """The day as it is written, in whatever zone, since the day of a game is one of its players' calendar."""
    return None if text is None else _moments(text, field)[0].date().isoformat()


def _moments(text: str, field: str) -> tuple[datetime, datetime]:
    """As it is written, and in UTC."""
    # The plus of an offset arrives as a space, unless it was escaped.
    written = re.sub(r"(:\d\d(?:\.\d+)?) (\d\d(?::?\d\d)?)$", r"\1+\2", text.strip().upper())
    try:
        if len(written) <= len("2026-05-09"):
            moment = datetime.combine(date.fromisoformat(written), time.max if field == "until" else time.min)
        else:
            moment = datetime.fromisoformat(written)
        return moment, moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise Malformed(
            f"{field}: '{clipped(text)}' is no day like 2026-05-09, or time like 2026-05-09T18:30:00Z", field=field
        ) from None
