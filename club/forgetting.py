"""Forgetting a member: one write that erases their names, and every text that is about them."""

from collections.abc import Collection, Iterable
from itertools import groupby
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import astuple

from tablescribe.club import boxes, members
from tablescribe.club.box_changes import edit_box
from tablescribe.club.deleting import whole_of
from tablescribe.club.member_changes import unlinking
from tablescribe.club.member_names import renaming
from tablescribe.club.pack_traces import IN_PACK, pack_without
from tablescribe.club.traces import Traces, traces_of
from tablescribe.commands.erasing import erase_texts
from tablescribe.events.bound_texts import LABEL
from tablescribe.events.entry import Author
from tablescribe.events.stores.log import Store, Write
from tablescribe.events.types.record import BOX_PREFIX, TextAt
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX
from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Malformed, Problem, Unavailable
from tablescribe.projections.stored.game_list import loaded
from tablescribe.projections.texts import FreeText
from tablescribe.projections.tournaments.tournament import extended
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.erasing import erase_tournament_texts


class Mention(Struct, frozen=True):
    """A text that may be about the person, and where it stands."""

    id: Annotated[str, Meta(description="What `keep` and `erase` call it.")]
    log: Annotated[str, Meta(description="The id of its game, tournament or box.")]
    seq: int
    text: str


class Forgetting(Struct, frozen=True):
    """What forgetting a member reaches. Only a dry run has `names` and the lists of texts."""

    member: str
    games: Annotated[list[str], Meta(description="The games that show their name, forks and deleted ones included.")]
    tournaments: list[str]
    purgeable: Annotated[list[str], Meta(description="The games and tournaments to purge, to be rid of `permanent`.")]
    names: Annotated[list[str], Meta(description="Their name, those merged into it, and those on their seats.")] = []
    texts: Annotated[list[Mention], Meta(description="The texts about them, each of which is erased whole.")] = []
    others: Annotated[
        list[Mention],
        Meta(description="The other texts of their games, and those that may mean a namesake. They stay."),
    ] = []
    permanent: Annotated[
        list[Mention],
        Meta(description="What cannot be erased: older texts, seats, pinned packs, the cards of a box."),
    ] = []
    namesakes: Annotated[
        list[Mention],
        Meta(description="Like names on seats that are linked to nobody. They stay, unless linked first."),
    ] = []


def preview(store: Store, id_: str, app: str | None) -> Forgetting:
    member = members.current(store, id_)
    found = traces_of(store, member, app)
    told = map(_mentions, (found.texts, found.others, found.permanent, found.namesakes))
    return Forgetting(member.id, *_reach(store, found), found.names, *told)


def forget(
    store: Store, id_: str, by: Author, time: str, keep: Collection[str] = (), erase: Collection[str] = ()
) -> tuple[Forgetting, Write]:
    member = members.current(store, id_)
    # First, so that the write conflicts if they are linked to another game during the search.
    write = unlinking(store, member)
    found = traces_of(store, member, by.app)
    write.merge(renaming(store, found.links, None, by, time))
    for stream, texts in groupby(_chosen(found, keep, erase), lambda text: text.stream):
        if stream.startswith(BOX_PREFIX):
            write.merge(_erasing_in_box(boxes.box_with_id(store, stream), [text.field for text in texts]))
        else:
            write.merge(_erasing(store, stream, write, [text.at for text in texts], by, time))
    return Forgetting(member.id, *_reach(store, found)), write


def _chosen(found: Traces, keep: Collection[str], erase: Collection[str]) -> list[FreeText]:
    """The texts to erase, by log. A tournament's name takes its tables' titles with it."""
    listed = {_id_of(text) for text in (*found.texts, *found.others)}
    for field, ids in (("keep", keep), ("erase", erase)):
        if unknown := set(ids) - listed:
            raise Malformed(
                f"{field}: the preview has no text '{clipped(min(unknown))}'; look at it again", field=field
            )
    chosen = [text for text in found.texts if _id_of(text) not in keep]
    chosen += [text for text in found.others if _id_of(text) in erase]
    titles = [title for text in chosen if text.seq == 1 for title in found.titles.get(text.stream, ())]
    return sorted({*chosen, *titles}, key=astuple)


def _erasing_in_box(box: boxes.Box, fields: Collection[str]) -> Write:
    name = f"Box {box.id[-4:]}" if "name" in fields else None
    pack = pack_without(box, fields) if any(field.startswith(IN_PACK) for field in fields) else None
    return edit_box(box, name, pack, None)[1]


def _erasing(store: Store, stream: str, earlier: Write, chosen: list[TextAt], by: Author, time: str) -> Write:
    """Its entry follows any that the `earlier` part of the write adds to the log."""
    rows = [*store.read(stream), *earlier.rows.get(stream, ())]
    if not rows:
        return Write()
    # Those past the first bad entry of a damaged log are out of any entry's reach.
    write, reached = Write(), 0
    try:
        if stream.startswith(TOURNAMENT_PREFIX):
            draft = TournamentDraft(extended(None, rows), by, time)
            erase_tournament_texts(draft, chosen)
            write, reached = draft.write, len(rows)
        else:
            history = loaded(store, rows)
            write, reached = erase_texts(history, chosen, by, time)[1] or write, history.version
    except Unavailable:
        raise
    except Problem:
        pass  # A log that cannot be read or added to must not keep a text from being erased.
    write.merge(Write(labels={stream: {f"{LABEL}{text.seq}": None for text in chosen if text.seq > reached}}))
    return write


def _reach(store: Store, found: Traces) -> tuple[list[str], list[str], list[str]]:
    tournaments = {stream for stream in found.seats if stream.startswith(TOURNAMENT_PREFIX)}
    purgeable = {whole_of(store, text.stream) for text in found.permanent if not text.stream.startswith(BOX_PREFIX)}
    return sorted(found.seats.keys() - tournaments), sorted(tournaments), sorted(purgeable)


def _mentions(texts: Iterable[FreeText]) -> list[Mention]:
    return [Mention(_id_of(text), text.stream, text.seq, text.text) for text in texts]


def _id_of(text: FreeText) -> str:
    return f"{text.stream}:{text.seq}:{text.field}"
