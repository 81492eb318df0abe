"""Making, renaming, merging, parting, linking and forgetting members."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from tablescribe.club import members
from tablescribe.club.member_names import name_at, renaming
from tablescribe.club.members import MEMBER_PREFIX, STAND_IN_PREFIX, Link, Member
from tablescribe.events.entry import Author
from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Sql, Statement, Store, Write, forget_digests
from tablescribe.events.types.record import Opened
from tablescribe.games.kit.notation.move_text import normal_seat
from tablescribe.inputs.decoding import clipped, nearest
from tablescribe.inputs.errors import Conflict, Malformed, Problem
from tablescribe.projections.name_search import folded
from tablescribe.tournaments.lists.name_checks import checked_names

# All writes that rest on a member take turns.
TOPIC = "members"
_CHANGED = "insert into league_changes values (?)"
_MOVE = "update member_links set member = ? where member = ? and linked = ?"
_SET_MERGE = "update members set merged_into = ? where id = ?"


def new_member(name: str, time: str) -> tuple[Member, Write]:
    member = Member(MEMBER_PREFIX + secrets.token_hex(8), _checked(name), time)
    return member, Write(statements=[inserting(member, 0)])


def inserting(member: Member, generation: int) -> Statement:
    row = member.id, member.created, member.name, folded(member.name), member.merged_into, generation
    return "insert into members values (?, ?, ?, ?, ?, ?)", row


def rename_member(store: Store, id_: str, name: str, by: Author, time: str) -> tuple[Member, Write]:
    member, name = members.current(store, id_), _checked(name)
    seen = _Seen(store, [member.id])
    write = seen.then([("update members set name = ?, folded = ? where id = ?", (name, folded(name), member.id))])
    write.merge(renaming(store, members.links_of(store, member.id), name, by, time))
    write.erases |= name != member.name
    return replace(member, name=name), write


def merge(store: Store, id_: str, into: str) -> tuple[Member, Write]:
    """Gives the member who stays. No seat's name changes."""
    gone = members.member_with_id(store, id_)
    kept = members.chosen(store, into, "into", owners.owner_of(store, id_))
    if gone.merged_into:
        raise Conflict(f"{gone.name} has been merged already; part them first")
    if gone.id == kept.id:
        raise Malformed("into: that is the same member", field="into")
    seen, links = _Seen(store, [gone.id, kept.id], unmerged=True), members.links_of(store, gone.id)
    if shared := {link.stream for link in links} & {link.stream for link in members.links_of(store, kept.id)}:
        raise Conflict(
            f"into: {gone.name} and {kept.name} both play in {min(shared)}, so they are two people;"
            " if one of those links is wrong, take it away first",
            field="into",
        )
    return kept, seen.then([(_SET_MERGE, (kept.id, gone.id)), *_moving(links, kept.id)])


def part(store: Store, id_: str, by: Author, time: str) -> tuple[Member, Write]:
    """The member gets back the seats that were linked to them, and their name on those that bear the other's."""
    member, kept = members.member_with_id(store, id_), members.current(store, id_)
    if not member.merged_into:
        raise Conflict(f"{member.name} is not merged into another member")
    seen, own = _Seen(store, [member.id, kept.id]), {one.id for one in members.family(store, id_)}
    links = [link for link in members.links_of(store, kept.id) if link.linked in own]
    write = seen.then([(_SET_MERGE, (None, member.id)), *_moving(links, member.id)])
    write.merge(renaming(store, [link for link in links if name_at(store, link) == kept.name], member.name, by, time))
    return replace(member, merged_into=None), write


def replace_link(store: Store, id_: str) -> Write:
    """The own links of those who were merged into the member open the same page, so they end too."""
    raised = "update members set generation = generation + 1 where id = ?"
    return Write(statements=[(raised, (one.id,)) for one in members.family(store, id_)], topics={TOPIC})


def unlinking(store: Store, member: Member) -> Write:
    """Erase a member, and all who were merged into them. A stand-in takes their seats, so that no rating changes."""
    seen, stand_in = _Seen(store, [member.id], unmerged=True), STAND_IN_PREFIX + secrets.token_hex(8)
    blank = "update members set name = '', folded = '', created = '', merged_into = null where id = ?"
    family = members.family(store, member.id)
    write = seen.then(
        [
            *((blank, (one.id,)) for one in family),
            *(owners.releasing(one.id) for one in family),
            ("update member_links set member = ?, linked = ? where member = ?", (stand_in, stand_in, member.id)),
            ("update member_games set member = ? where member = ?", (stand_in, member.id)),
            ("delete from league_totals where member = ?", (member.id,)),
        ]
    )
    write.merge(Write(afterwards=[forget_digests], erases=True))
    return write


def seated(store: Store, given: Mapping[str, str | None], owner: str) -> dict[str, Member | None]:
    return {
        normal_seat(seat): None if id_ is None else members.chosen(store, id_, "members", owner)
        for seat, id_ in given.items()
    }


def link_seats(store: Store, opened: Opened, wanted: Mapping[str, Member | None]) -> Write:
    if opened.seating and wanted:
        raise Problem("this game's members are its tournament's, and are linked there")
    for seat, member in wanted.items():
        if seat not in opened.seats:
            raise Malformed(f"members: '{clipped(seat)}' is not a seat{nearest(seat, opened.seats)}", field="members")
        if member and seat in opened.bots:
            raise Malformed(f"members: {seat} is a bot, so it cannot be a member", field="members")
    return link(store, opened.game, wanted, "members")


def link(store: Store, stream: str, wanted: Mapping[str, Member | None], field: str) -> Write:
    """Link these seats or players, or with None unlink them."""
    present = members.members_in(store, stream)
    taken = {member: seat for seat, member in present.items() if seat not in wanted}
    for seat, member in wanted.items():
        if member and taken.setdefault(member.id, seat) != seat:
            raise Malformed(f"{field}: {member.name} cannot be both {taken[member.id]} and {seat}", field=field)
    changes = {seat: member for seat, member in wanted.items() if (member and member.id) != present.get(seat)}
    if not changes:
        return Write()
    joining = [member for member in changes.values() if member]
    statements: list[Statement] = [
        *(("delete from member_links where stream = ? and seat = ?", (stream, seat)) for seat in changes),
        *members.storing(Link(stream, seat, member.id, member.id) for seat, member in changes.items() if member),
        (_CHANGED, (stream,)),
    ]
    return _provided(lambda sql: [members.find_member(sql, one.id) for one in joining] == joining, statements)


def names_on_relinking(store: Store, stream: str, wanted: Mapping[str, Member | None]) -> dict[str, str]:
    """A seat that passes to another member takes their name, if it bears that of the member who had it."""
    present, names = members.members_in(store, stream), dict[str, str]()
    for seat, member in wanted.items():
        former = members.find_member(store, present.get(seat, ""))
        if not member or not former or member.id == former.id:
            continue
        borne = name_at(store, Link(stream, seat, former.id, former.id))
        if any(one.name == borne for one in members.family(store, former.id)):
            names[seat] = member.name
    return names


class _Seen:
    """Some members and their links, as a change reads them before it decides."""

    def __init__(self, store: Store, ids: Sequence[str], *, unmerged: bool = False) -> None:
        self._ids, self._unmerged = ids, unmerged
        self._state = self._read(store)

    def _read(self, store: Store | Sql) -> list[tuple[list[Member], list[Link]]]:
        return [
            (members.family(store, id_) if members.find_member(store, id_) else [], members.links_of(store, id_))
            for id_ in self._ids
        ]

    def then(self, statements: list[Statement]) -> Write:
        """A write that conflicts if they have changed since."""
        merged = self._unmerged and any(one.merged_into for family, _ in self._state for one in family[:1])
        return _provided(lambda sql: not merged and self._read(sql) == self._state, statements)


def _provided(holds: Callable[[Sql], bool], statements: list[Statement]) -> Write:
    return Write(afterwards=[partial(_run_if, holds, statements)], topics={TOPIC})


def _run_if(holds: Callable[[Sql], bool], statements: list[Statement], sql: Sql) -> None:
    if not holds(sql):
        raise Conflict("a member is not as they were read")
    for statement in statements:
        sql.run(*statement)


def _moving(links: Sequence[Link], member: str) -> list[Statement]:
    moves: list[Statement] = [(_MOVE, (member, *pair)) for pair in sorted({(one.member, one.linked) for one in links})]
    return moves + [(_CHANGED, (one.stream,)) for one in links]


def _checked(name: str) -> str:
    try:
        return checked_names([(name, "name")], {})[0]
    except Malformed as problem:
        raise Malformed(problem.message, field="name") from None
