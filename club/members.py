"""A member: one person from game to game, and the links that say which seats were theirs."""

import re
from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Sql, Statement, Store
from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Malformed, Missing
from tablescribe.projections.name_search import folded, sought
from tablescribe.projections.stored.game_list import Owner, OwnersId

MEMBER_PREFIX = "m-"
MEMBER_ID = MEMBER_PREFIX + "[0-9a-f]{16}"
# In place of a forgotten member's id. A stand-in has links, and no row in `members`.
STAND_IN_PREFIX = "x-"
MOST_MATCHES = 5

# A forgotten member's row has no name. It stays so that an older export cannot bring them back.
_MEMBERS = "select id, name, created, merged_into from members where name <> ''"


class Member(Struct, frozen=True, forbid_unknown_fields=True):
    """A person whom the club knows from one game to the next."""

    id: str
    name: str
    created: Annotated[str, Meta(description="When the member was made, in UTC.")]
    merged_into: Annotated[str | None, Meta(description="The member who has this one's games now.")] = None
    app: Owner = None
    external_id: OwnersId = None


class Link(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's seat, or a tournament's player. It was `linked` to one member, and after merges counts for `member`."""

    stream: str
    seat: str
    member: str
    linked: str


def find_member(store: Store | Sql, id_: str) -> Member | None:
    rows = store.query(f"{_MEMBERS} and id = ?", (id_,)) if re.fullmatch(MEMBER_ID, id_) else []
    return Member(*rows[0]) if rows else None


def member_with_id(store: Store | Sql, id_: str) -> Member:
    if member := find_member(store, id_):
        return member
    raise Missing(f"there is no member '{clipped(id_)}'")


def current(store: Store | Sql, id_: str) -> Member:
    """The member with this id, or the one that they were merged into."""
    member = member_with_id(store, id_)
    while member.merged_into:
        member = member_with_id(store, member.merged_into)
    return member


def chosen(store: Store | Sql, id_: str, field: str, owner: str | None) -> Member:
    """As `current`, for an id in a request's body or query. Given an `owner`, nobody else's members are there."""
    if owner is not None and owners.owner_of(store, id_) != owner:
        among = "this application's" if owner else "the server's own"
        raise Malformed(f"{field}: there is no member '{clipped(id_)}' among {among}", field=field)
    try:
        return current(store, id_)
    except Missing as problem:
        raise Malformed(f"{field}: {problem.message}", field=field) from None


def merged_into(store: Store | Sql, id_: str) -> list[Member]:
    return [Member(*row) for row in store.query(f"{_MEMBERS} and merged_into = ? order by folded, id", (id_,))]


def family(store: Store | Sql, id_: str) -> list[Member]:
    """A member, and then all who were merged into them, directly or not."""
    found = [member_with_id(store, id_)]
    for member in found:
        found += merged_into(store, member.id)
    return found


def page(
    store: Store, name: str, owner: str | None, only: str | None, after: str | None, limit: int
) -> tuple[list[Member], str | None]:
    """By folded name, from the member after the one with the id `after`. `name` is sought as in the list of games.

    It may be kept to one `owner`, and `only` one id.
    """
    pieces = sought(name)
    if name.strip() and not pieces:
        return [], None
    conditions = ["merged_into is null", *["replace(folded, ?, '') <> folded"] * len(pieces)]
    if after and owner is not None and owners.owner_of(store, after) != owner:
        return [], None
    later = "(folded, id) > (select folded, id from members where id = ?)"
    tests = {owners.owned("members.id"): owner, "id = ?": only, later: after}
    given = {test: value for test, value in tests.items() if value is not None}
    conditions += given
    sql = f"{_MEMBERS} and {' and '.join(conditions)} order by folded, id limit {limit + 1:d}"
    found = [Member(*row) for row in store.query(sql, [*pieces, *given.values()])]
    return found[:limit], found[limit - 1].id if len(found) > limit else None


def matches(store: Store, names: Sequence[str], owner: str, *, alike: bool) -> list[list[tuple[Member, bool]]]:
    """For each name, the owner's members who have the very same words, which is marked True.

    With `alike`, those follow whose words are all among the name's, or who have all of its words.
    """
    by_word: dict[str, list[tuple[Member, frozenset[str]]]] = {}
    sql = f"{_MEMBERS} and merged_into is null and {owners.owned('members.id')} order by folded, id"
    for row in store.query(sql, (owner,)):
        words = frozenset(folded(row[1]).split())
        for word in words:
            by_word.setdefault(word, []).append((Member(*row), words))
    offers = []
    for name in names:
        given = frozenset(folded(name).split())
        near = {member: words for word in sorted(given) for member, words in by_word.get(word, ())}
        same = [(member, True) for member, words in near.items() if words == given]
        like = [(member, False) for member, words in near.items() if alike and (words < given or words > given)]
        offers.append(same + like[:MOST_MATCHES])
    return offers


def links_of(store: Store | Sql, id_: str) -> list[Link]:
    return [Link(*row) for row in store.query("select * from member_links where member = ? order by stream", (id_,))]


def members_in(store: Store | Sql, stream: str) -> dict[str, str]:
    """The members' ids by seat or player, without the stand-ins."""
    rows = store.query("select seat, member from member_links where stream = ? order by seat", (stream,))
    return {seat: member for seat, member in rows if member.startswith(MEMBER_PREFIX)}


def generation_of(store: Store, id_: str) -> int:
    """How often the member's own link has been replaced."""
    return int(store.query("select generation from members where id = ?", (member_with_id(store, id_).id,))[0][0])


def storing(links: Iterable[Link]) -> list[Statement]:
    sql = "insert into member_links values (?, ?, ?, ?)"
    return [(sql, (link.stream, link.seat, link.member, link.linked)) for link in links]
