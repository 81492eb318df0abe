"""What a game's new entries ask of the store."""

from collections.abc import Mapping
from functools import partial

from tablescribe.events.stores.log import Write
from tablescribe.projections.history import History
from tablescribe.projections.stored import feed, game_list, people


def write_for(before: History | None, after: History) -> Write:
    rows = after.rows[before.version if before else 0 :]
    documents = [] if before else [after.documents.pack, after.documents.rules]
    write = Write({after.opened.game: rows}, documents, statements=game_list.statements(before, after))
    if not before:
        write.afterwards.append(partial(people.index, games=[after.opened.game]))
    if seating := after.opened.seating:
        write.statements += feed.statements(seating.tournament, after.opened.game, [row.seq for row in rows])
        write.topics.add(seating.tournament)
    return write


def renaming(stream: str, names: Mapping[str, str | None]) -> Write:
    """New display names for a game or a tournament. None erases one."""
    reindex = partial(people.index_with_borrowers, stream=stream)
    return Write(labels={stream: name_labels(names)}, afterwards=[reindex])


def name_labels(names: Mapping[str, str | None]) -> dict[str, str | None]:
    return {game_list.NAME + seat: name for seat, name in names.items()}
