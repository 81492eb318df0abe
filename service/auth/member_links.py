"""A member's own link: whose it is now, and their seat in a game."""

from tablescribe.club import members
from tablescribe.club.members import MEMBER_PREFIX
from tablescribe.events.stores.log import Store
from tablescribe.events.types.record import Opened
from tablescribe.inputs.errors import Missing, Unauthorized
from tablescribe.service.auth.tokens import Grant

MEMBER = "member"


def is_member(grant: Grant | None) -> bool:
    return bool(grant and grant.scope.startswith(MEMBER_PREFIX))


def holder_of(store: Store, grant: Grant) -> str:
    """The id of the member whose page the link opens. Raises `Unauthorized` if it opens none any more."""
    try:
        if grant.generation == members.generation_of(store, grant.scope):
            return members.current(store, grant.scope).id
    except Missing:
        raise Unauthorized("this token is not valid here") from None
    raise Unauthorized("this token has been replaced")


def seat_of(store: Store, grant: Grant, opened: Opened) -> str | None:
    stream = opened.seating.tournament if opened.seating else opened.game
    found = store.query(
        "select seat from member_links where member = ? and stream = ?", (holder_of(store, grant), stream)
    )
    return next((seat for (seat,) in found if seat in opened.seats and seat not in opened.bots), None)
