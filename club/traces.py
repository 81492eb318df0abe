"""Finding all that a database has of one member, in hidden logs too: their seats, and the texts that are about them."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cache, partial
from string import punctuation
from typing import NamedTuple

import msgspec

from tablescribe.club import boxes, members, pack_traces
from tablescribe.club.member_names import name_at
from tablescribe.club.members import Link, Member
from tablescribe.events.bound_texts import PERSON
from tablescribe.events.stores import owners
from tablescribe.events.stores.log import DELETIONS, Store
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.errors import Missing
from tablescribe.projections.history import Damaged, History
from tablescribe.projections.name_search import folded
from tablescribe.projections.stored import game_list, search_index
from tablescribe.projections.stored.game_list import NAME
from tablescribe.projections.stored.text_search import texts_mentioning
from tablescribe.projections.texts import FreeText, Log, bound_texts, mentions, permanent_texts, stream_of
from tablescribe.projections.tournaments.tournament import extended

# A move has typed words in the chain only as its `person`.
_WITH_WORDS = "select stream, body from entries where stream <> ? and (body not like ? or body like ?)"
_EXTERNAL_IDS = """select id, external_id from owners
    where external_id is not null and kind in ('game', 'tournament') order by id"""
_PUNCTUATION = punctuation.encode()
_SEATS = "/events/0/seats"


class Traces(NamedTuple):
    """`links` are the seats that lose their names, and `seats` has their seat in each log that shows one of those.

    `texts` can be erased, and so can the `others`, which are not surely about them. Those that are `permanent` cannot.
    `namesakes` are seats that are not linked to anyone. `titles` are those of their tournaments' tables.
    """

    names: list[str]
    links: list[Link]
    seats: dict[str, str]
    texts: list[FreeText]
    others: list[FreeText]
    titles: dict[str, list[FreeText]]
    permanent: list[FreeText]
    namesakes: list[FreeText]


def traces_of(store: Store, member: Member, app: str | None) -> Traces:
    """Their whole names are sought everywhere, and in their games and tournaments also what they may be called.

    For an `app`, everywhere is all that it owns.
    """

    @cache
    def in_reach(stream: str) -> bool:
        return not app or owners.owner_of(store, stream) == app

    family = members.family(store, member.id)
    names = list(dict.fromkeys(one.name for one in family))
    links = members.links_of(store, member.id)
    seat_names = {name for link in links if (name := name_at(store, link))}
    nearby = {
        *names,
        *seat_names,
        *_first_names(store, names, {one.id for one in family}, owners.owner_of(store, member.id)),
    }
    showing = {link.stream: list(filter(in_reach, search_index.with_borrowers(store, link.stream))) for link in links}
    seats = _seats(store, links, showing)
    # A fork may have been given the name again, as its own.
    copies = [Link(game, seat, member.id, member.id) for game, seat in seats.items()]
    linked = {link.stream for link in links}
    links += [one for one in copies if one.stream not in linked and _has_any(name_at(store, one) or "", nearby)]
    around = {stream for streams in showing.values() for stream in streams}
    texts, others, permanent = set(texts_mentioning(store, names)), set[FreeText](), list[FreeText]()
    has_name = partial(_has_any, names=names)
    for box in boxes.all_boxes(store):
        erasable, needed = pack_traces.in_box(box, has_name)
        texts.update(erasable, [FreeText(box.id, 0, "name", box.name)] if has_name(box.name) else ())
        permanent += needed
    texts = {text for text in texts if in_reach(text.stream)}
    permanent += pack_traces.in_pinned(store, has_name)
    permanent += [FreeText(log, 1, "external_id", text) for log, text in store.query(_EXTERNAL_IDS) if has_name(text)]
    permanent = [text for text in permanent if in_reach(text.stream)]
    titles = defaultdict[str, list[FreeText]](list)
    for log in _readable(store, sorted(around.union(filter(in_reach, _chains_mentioning(store, names))))):
        seat = seats.get(stream_of(log))
        sought = nearby if stream_of(log) in around else names
        for text in bound_texts(log):
            if (tournament := _named_after(text, log)) in linked:
                titles[tournament].append(text)
                texts.discard(text)
            elif _is_about(text, log, seat, sought):
                texts.add(text)
            elif seat:
                others.add(text)
        permanent += [text for text in permanent_texts(log) if _is_about(text, log, seat, sought)]
        permanent += _named_seats(log, seat, names, nearby)
    of_namesakes = _logs_of_namesakes(store, member) - around
    others.update(text for text in texts if text.stream in of_namesakes)
    return Traces(
        [*names, *sorted(seat_names - {*names})],
        links,
        seats,
        sorted(texts - others, key=msgspec.structs.astuple),
        sorted(others, key=msgspec.structs.astuple),
        titles,
        permanent,
        [seat for seat in _namesakes(store, names, seats) if in_reach(seat.stream)],
    )


def _named_after(text: FreeText, log: Log) -> str:
    """The tournament whose name this text repeats, if it is the title of a table."""
    seating = log.opened.seating if isinstance(log, History) and text.seq == 1 else None
    return seating.tournament if seating else ""


def _logs_of_namesakes(store: Store, member: Member) -> set[str]:
    """Where another member with the very same name plays, a text with that name is more likely about them."""
    rows = store.query("select id from members where folded = ? and id <> ?", (folded(member.name), member.id))
    return {link.stream for (id_,) in rows for link in members.links_of(store, id_)}


def _has_any(text: str, names: Collection[str]) -> bool:
    return any(mentions(text, name) for name in names)


def _first_names(store: Store, names: Collection[str], own: Collection[str], owner: str) -> set[str]:
    """Less any that another of the owner's members has too, since a text with it may as well be about them."""
    rows = store.query(f"select id, folded from members where {owners.owned('members.id')}", (owner,))
    others = {word for id_, name in rows if id_ not in own for word in name.split()}
    return {first for name in names for first in folded(name).split()[:1] if len(first) > 1} - others


def _seats(store: Store, links: list[Link], showing: dict[str, list[str]]) -> dict[str, str]:
    """By log: those that are linked, their tables, and the forks of either."""
    seats = {}
    for link in links:
        seats[link.stream] = link.seat
        for game in showing[link.stream][1:]:
            if (listed := game_list.stored_summary(store, game)) and link.seat in listed.seats:
                seats.setdefault(game, link.seat)
    return seats


def _chains_mentioning(store: Store, names: Collection[str]) -> set[str]:
    """The logs whose entries may hold one of the names. It reads through all entries, which is slow but rare."""
    sought = [re.findall(b"[a-z0-9]+", folded(name).encode()) for name in names]

    def may_mention(body: str) -> bool:
        # The letters alone rule out nearly every entry, many times quicker than a search for whole words.
        letters = body.encode().lower().translate(None, _PUNCTUATION)
        likely = not body.isascii() or any(all(word in letters for word in words) for words in sought)
        return likely and _has_any(re.sub(r"\\[nrt]", " ", body), names)

    rows = store.query(_WITH_WORDS, (DELETIONS, '%"kind":"move"%', '%"person":"%'))
    return {stream for stream, body in rows if may_mention(body)}


def _readable(store: Store, streams: list[str]) -> Iterator[Log]:
    for stream in streams:
        # An export's links are imported even where their game was refused.
        with suppress(Damaged, Missing):
            is_tournament = stream.startswith(TOURNAMENT_PREFIX)
            yield extended(None, store.read(stream)) if is_tournament else game_list.stored_history(store, stream)


def _is_about(text: FreeText, log: Log, seat: str | None, names: Collection[str]) -> bool:
    signed = seat is not None and text.field == PERSON and log.entries[text.seq - 1].by.seat == seat
    return signed or _has_any(text.text, names)


def _named_seats(log: Log, own: str | None, names: Collection[str], nearby: Collection[str]) -> list[FreeText]:
    """Any seat that is their whole name, and their own if it has a word of a name, as `mia` and `mia2` do."""
    words = {word for name in nearby for word in folded(name).split() if len(word) > 1}

    def is_named(seat: str) -> bool:
        parts = re.findall("[a-z]{2,}", folded(seat))
        has_word = any(part == word or (len(word) > 2 and word in part) for part in parts for word in words)
        return _has_any(seat, names) or (seat == own and has_word)

    seats = log.opened.seats if isinstance(log, History) else ()
    return [FreeText(stream_of(log), 1, _SEATS, seat) for seat in seats if is_named(seat)]


def _namesakes(store: Store, names: Collection[str], own: dict[str, str]) -> list[FreeText]:
    alike = cache(lambda value: _has_any(msgspec.json.decode(value), names))
    sql = """select stream, name, value from labels where name like ? and not exists
        (select 1 from member_links l where l.stream = labels.stream and ? || l.seat = labels.name) order by 1, 2"""
    return [
        FreeText(stream, 1, _SEATS, msgspec.json.decode(value))
        for stream, key, value in store.query(sql, (NAME + "%", NAME))
        if own.get(stream) != key.removeprefix(NAME) and alike(value)
    ]
