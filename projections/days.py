"""Whether a day of play is still to come."""

from datetime import datetime, timedelta

# No clock in the world is further ahead of UTC.
_FOREMOST_ZONE = timedelta(hours=14)


def is_ahead(played_on: str | None, time: str, *, planned: bool) -> bool:
    """Whether a day has not begun anywhere at `time`. One that is `planned` may be up to a year ahead."""
    if not played_on:
        return False
    try:
        latest = datetime.fromisoformat(time) + _FOREMOST_ZONE + timedelta(days=366 if planned else 0)
    except (ValueError, OverflowError):
        # A record file can have any text for a time.
        return False
    return played_on > latest.date().isoformat()
