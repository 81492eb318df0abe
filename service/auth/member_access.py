"""Who may open a member's page."""

from tablescribe.club import members
from tablescribe.club.members import Member
from tablescribe.inputs.errors import Forbidden
from tablescribe.service.auth.access import Logs, admin_or_member, admin_over
from tablescribe.service.auth.roles import NOT_ITS_OWN
from tablescribe.service.auth.tokens import Grant


async def enter_member(logs: Logs, id_: str, grant: Grant | None) -> Member:
    """The member, or whoever they were merged into. It takes their admin, or their own link."""
    own = await admin_or_member(logs, grant)
    if own and id_ not in [one.id for one in await logs.ask(members.family, logs.store, own)]:
        raise Forbidden("your link is for another member")
    if not (own or await admin_over(logs, grant, id_)):
        raise Forbidden(NOT_ITS_OWN)
    return await logs.ask(members.current, logs.store, id_)
