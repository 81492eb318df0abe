"""The members and their links in a database's export."""

import re
from collections.abc import Collection, Iterator
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from tablescribe.club import members
from tablescribe.club.deleting import borrowed_names
from tablescribe.club.member_changes import TOPIC, inserting
from tablescribe.club.members import MEMBER_ID, STAND_IN_PREFIX, Link, Member
from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Sql, Store, Write
from tablescribe.events.types.record import GAME_ID
from tablescribe.events.types.tournament import TOURNAMENT_ID
from tablescribe.inputs.decoding import clipped, read_json
from tablescribe.inputs.errors import Conflict, Malformed
from tablescribe.projections.stored.game_list import LENDERS, stored_summary
from tablescribe.tournaments.lists.name_checks import checked_names

# What an export's file is called, and what an import says that it has stored.
MEMBERS = "members"
_STAND_IN = re.compile(STAND_IN_PREFIX + "[0-9a-f]{16}")


class SavedMember(Struct, frozen=True, forbid_unknown_fields=True):
    """A forgotten one has no name. `generation` is that of their own link."""

    id: Annotated[str, Meta(pattern=rf"^{MEMBER_ID}\Z")]
    name: str
    created: Annotated[str, Meta(pattern=r"^[0-9TZ:.-]{0,40}\Z")]
    merged_into: str | None
    generation: Annotated[int, Meta(ge=0, le=999_999)]


class MembersBackup(Struct, frozen=True, forbid_unknown_fields=True):
    members: list[SavedMember]
    links: list[Link]


def is_members_backup(opening: bytes) -> bool:
    return bool(re.match(rb'\s*{\s*"members"', opening))


def write_members_backup(store: Store, streams: Collection[str]) -> bytes | None:
    """With the links of these games and tournaments. None if there has never been a member."""
    with store.snapshot() as sql:
        saved = sql.query("select id, name, created, merged_into, generation from members order by id")
        links = [Link(*row) for row in sql.query("select * from member_links order by stream, seat")]
        links += list(_inherited_links(sql, links, streams))
    backup = MembersBackup([SavedMember(*row) for row in saved], [link for link in links if link.stream in streams])
    return msgspec.json.format(msgspec.json.encode(backup)) + b"\n" if saved else None


def _inherited_links(sql: Sql, links: Collection[Link], streams: Collection[str]) -> Iterator[Link]:
    """A fork that is exported without its original takes the names along, and so needs the members who erase them."""
    by_seat, people = {(one.stream, one.seat): one for one in links}, {(one.stream, one.member) for one in links}
    for (fork,) in sql.query("select stream from labels where name = ? order by stream", (LENDERS,)):
        listed = stored_summary(sql, fork)
        if not (listed and listed.fork) or listed.fork.game in streams:
            continue
        for seat, (lender, _) in borrowed_names(sql, fork).items():
            link = by_seat.get((lender, seat))
            is_free = link and (fork, seat) not in by_seat and (fork, link.member) not in people
            if link and is_free and owners.owner_of(sql, fork) == owners.owner_of(sql, lender):
                people.add((fork, link.member))
                yield Link(fork, seat, link.member, link.linked)


def restoring_members(store: Store, data: bytes) -> tuple[str, Write | None]:
    """What the store lacks of a backup. Its own members, and the seats that it has linked, stay as they are."""
    backup: MembersBackup = read_json(data, MembersBackup)
    _check(backup)
    here = dict(store.query("select id, name from members"))
    new = [one for one in backup.members if one.id not in here]
    # Whoever was merged into a member who has been forgotten here is that same person.
    parents = {one.id: one.merged_into for one in backup.members}
    forgotten = {id_ for id_ in parents if any(here.get(one) == "" for one in _line(parents, id_))}
    write = Write(topics={TOPIC})
    for one in new:
        member = (
            Member(one.id, "", "") if one.id in forgotten else Member(one.id, one.name, one.created, one.merged_into)
        )
        write.statements.append(inserting(member, one.generation))
        if one.id in forgotten:
            write.statements.append(owners.releasing(one.id))
    merges = {one.id: one.merged_into for one in new} | dict(store.query("select id, merged_into from members"))
    taken = store.query("select stream, seat, member from member_links")
    seats, people = {(stream, seat) for stream, seat, _ in taken}, {(stream, member) for stream, _, member in taken}
    purged = {stream for (stream,) in store.query("select stream from purged")}
    for link in backup.links:
        if (link.stream, link.seat) in seats or link.linked in forgotten or link.stream in purged:
            continue
        member_id = link.linked
        while into := merges.get(member_id):
            member_id = into
        if (link.stream, member_id) in people:
            raise Conflict(f"links: {member_id} would have two seats in {link.stream}")
        seats.add((link.stream, link.seat))
        people.add((link.stream, member_id))
        write.statements += members.storing([Link(link.stream, link.seat, member_id, link.linked)])
        write.statements.append(("insert into league_changes values (?)", (link.stream,)))
    return MEMBERS, write if write.statements else None


def _check(backup: MembersBackup) -> None:
    named = {one.id for one in backup.members if one.name}
    if len({one.id for one in backup.members}) < len(backup.members):
        raise Malformed("members: an id is there twice")
    for index, one in enumerate(backup.members):
        if one.name:
            checked_names([(one.name, f"members[{index}]")], {})
        if one.merged_into is not None and one.merged_into not in named:
            raise Malformed(f"members[{index}]: it is merged into '{clipped(one.merged_into)}', who is not there")
    for index, link in enumerate(backup.links):
        known = link.linked in named or _STAND_IN.fullmatch(link.linked)
        if not (known and re.fullmatch(f"{GAME_ID}|{TOURNAMENT_ID}", link.stream)) or "\0" in link.seat:
            raise Malformed(f"links[{index}]: it names no game or tournament, or no member of this file")


def _line(parents: dict[str, str | None], id_: str) -> list[str]:
    """A member, and each one that they were merged into in turn."""
    line = [id_]
    while into := parents[line[-1]]:
        if into in line:
            raise Malformed(f"members: {id_} is merged in a circle")
        line.append(into)
    return line
