"""What a game's new entries ask of the store."""

from collections.abc import Collection, Sequence
from functools import partial

from tablescribe.events.bound_texts import LABEL, texts_in
from tablescribe.events.chain import Row
from tablescribe.events.salted_names import SaltedNames
from tablescribe.events.stores.log import Sql, Write, forget_digests
from tablescribe.events.types.record import TextsErased
from tablescribe.projections.history import History
from tablescribe.projections.stored import bot_turns, feed, game_list, rulings, search_index, sightings
from tablescribe.projections.stored.game_list import NAME, SALT
from tablescribe.projections.texts import Log, stream_of

# A table that was imported before its tournament has names of its own.
_TABLES_COPY = "delete from labels where name in (?, ?) and stream in (select id from games where tournament = ?)"


def write_for(before: History | None, after: History) -> Write:
    rows = after.rows[before.version if before else 0 :]
    documents = [] if before else [after.documents.pack, after.documents.rules]
    write = Write({after.opened.game: rows}, documents, statements=game_list.statements(before, after))
    if not before or (write.statements and search_index.may_differ(before, after)):
        write.afterwards.append(partial(search_index.index, games=[after.opened.game]))
    write.statements += rulings.statements(after, before.version if before else 0)
    if before and before.erased != after.erased:
        write.merge(erased_since(after, before.version))
    if after.opened.bots:
        write.statements += bot_turns.statements(after)
    teach_box(write, before, after)
    if seating := after.opened.seating:
        write.statements += feed.statements(seating.tournament, after.opened.game, [row.seq for row in rows])
        write.topics.add(seating.tournament)
    return write


def teach_box(write: Write, before: History | None, after: History) -> None:
    """Add to the write what the game's box learns from its new entries."""
    if after.opened.box and (learnt := sightings.statements(before, after)):
        write.statements += learnt
        write.topics.add(after.opened.box)


def erased_since(log: Log, version: int) -> Write:
    """What takes out of a store, which has the log up to `version`, the texts that its later entries erase."""
    events = [event for entry in log.entries[version:] for event in entry.events if isinstance(event, TextsErased)]
    seqs = {text.seq for event in events for text in event.texts if text.seq <= version}
    return erasing(stream_of(log), log.rows, seqs) if seqs else Write()


def erasing(stream: str, rows: Sequence[Row], seqs: Collection[int]) -> Write:
    """These entries keep only the texts that their rows still have."""
    return Write(labels={stream: {f"{LABEL}{seq}": texts_in(rows[seq - 1]) or None for seq in seqs}}, erases=True)


def naming(stream: str, seats: Collection[str], new: SaltedNames, *, erases: bool) -> Write:
    """These seats of a game or a tournament get the `new` names, or none. It `erases` if any of them had one."""
    # An empty name also hides one that is borrowed.
    cleared = {key: value for seat in seats for key, value in ((NAME + seat, ""), (SALT + seat, None))}
    follow = partial(_follow_naming, stream, list(seats), erases)
    return Write(labels={stream: cleared | name_labels(new)}, afterwards=[follow], erases=erases)


def _follow_naming(stream: str, seats: list[str], erases: bool, sql: Sql) -> None:
    if erases:
        sql.guard("names", alone=True)
        forget_digests(sql)
        sql.run_many(_TABLES_COPY, [(NAME + seat, SALT + seat, stream) for seat in seats])
    search_index.index(sql, search_index.with_borrowers(sql, stream), frozenset(seats))


def name_labels(given: SaltedNames) -> dict[str, object]:
    labels: dict[str, object] = {NAME + seat: name for seat, name in given.names.items()}
    return labels | {SALT + seat: (given.salts[seat], bound) for seat, bound in given.hashes().items()}
