"""The role that a token gives in a game or a tournament that its holder does not administer."""

from datetime import UTC, datetime, timedelta

from tablescribe.events.entry import Author, Role
from tablescribe.events.types.record import Seating, TokenReplaced
from tablescribe.inputs.errors import Forbidden, Unauthorized
from tablescribe.projections.history import History
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.service.auth.tokens import SHARE, Grant

OFFICES: dict[str, Role] = {
    "organiser": "organiser",
    "judge": "judge",
    "scribe": "scribe",
    "viewer": "viewer",
    SHARE: "viewer",
}
NOT_ITS_OWN = "an application's key works only for what that application made"
_SOURCE_REPLACED = "the link that this one was made from has been replaced"


def author_in(history: History, grant: Grant | None, tournament: Tournament | None = None) -> Author:
    """The caller's role in a game, which may be of a `tournament`. Anyone is a viewer of a public one."""
    opened = history.opened
    if grant and grant.scope == opened.game:
        check_game_token(history, grant, tournament)
        seat = None if grant.holder in OFFICES else opened.seats[int(grant.holder.removeprefix("seat")) - 1]
        by = Author("seat" if seat else OFFICES[grant.holder], seat)
    elif grant and tournament and grant.scope == tournament.id:
        by = author_at(tournament, grant, opened.seating)
    elif opened.public:
        by = Author("viewer")
    elif grant:
        raise Forbidden(NOT_ITS_OWN if grant.app else "your link is for another game")
    else:
        raise Unauthorized("this game is private: send one of its tokens as `Authorization: Bearer <token>`")
    if by.role == "viewer" and tournament and tournament.hides(opened.game):
        raise Forbidden(
            "every table has this deal, so only its players and the officials see it until the round closes"
        )
    return by


def author_at(tournament: Tournament, grant: Grant | None, seating: Seating | None = None) -> Author:
    """A table's token is the scribe's at that table, in every round, and a viewer's elsewhere."""
    if not grant or grant.scope != tournament.id:
        raise Forbidden(NOT_ITS_OWN if grant and grant.app else "your link is not one of this tournament's own")
    _check_current(grant, tournament.generations, tournament)
    return Author(
        "scribe" if seating and grant.holder == f"table{seating.table}" else OFFICES.get(grant.holder, "viewer")
    )


def check_game_token(history: History, grant: Grant, tournament: Tournament | None) -> None:
    """Raise `Unauthorized` if one of the game's own tokens has been replaced, or a token that it was made from."""
    _check_current(grant, history.access_state.generations, tournament)
    # The shares of release 0.1 name no source, so any of them may have been made from the players' link.
    if tournament and grant.holder == SHARE and not grant.sources and tournament.generations.get(SHARE):
        place = tournament.places.get(grant.scope)
        if place and any(entry.events[0] == TokenReplaced(SHARE) for entry in tournament.entries[place.seq :]):
            raise Unauthorized(_SOURCE_REPLACED)


def _check_current(grant: Grant, generations: dict[str, int], tournament: Tournament | None) -> None:
    if grant.generation != generations.get(grant.holder, 0):
        raise Unauthorized("this token has been replaced")
    for source in grant.sources:
        current = (tournament.generations if tournament else None) if source.of_tournament else generations
        if current is None or source.generation != current.get(source.holder, 0):
            raise Unauthorized(_SOURCE_REPLACED)


def seconds_until(time: str, delay: float) -> float:
    """How long an entry has yet to be kept from a delayed viewer."""
    return (datetime.fromisoformat(time) + timedelta(seconds=delay) - datetime.now(UTC)).total_seconds()


def delayed(history: History, delay: int) -> History:
    version = history.version
    while version and seconds_until(history.entry(version).time, delay) > 0:
        version -= 1
    if not version:
        raise Forbidden(f"viewers are {delay} seconds behind, and this game began less than that ago")
    return history if version == history.version else history.at(version)
