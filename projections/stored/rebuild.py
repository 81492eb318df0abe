"""Making every stored projection again from the log alone."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store
from tablescribe.events.types.tournament import TOURNAMENT_ID
from tablescribe.projections.history import Damaged, Listed
from tablescribe.projections.stored import bot_turns, feed, game_list, rulings, search_index, sightings
from tablescribe.projections.tournaments.tournament import extended


def rebuild(store: Store, progress: Callable[[Sequence[str]], Iterable[str]] = iter) -> tuple[int, dict[str, str]]:
    """In one transaction. Gives the number of logs, and any damage by log."""
    damage: dict[str, str] = {}
    listed: list[str] = []
    feeds = defaultdict[str, list[feed.Timed]](list)
    with store.transaction(alone=True) as sql:
        # What only a game's package can work out is kept, in case that is missing.
        of_packages = sql.query("select id from games where summary like ?", ('%"plugin":{%',))
        kept = {game: game_list.listed_of(sql, game) for (game,) in of_packages}
        awaited = dict(sql.query("select game, awaited from bot_turns"))
        for table in (
            "games",
            "game_people",
            "bot_turns",
            "rulings",
            "rulings_unread",
            "member_games",
            "league_totals",
        ):
            sql.run(f"delete from {table}")
        streams = log.streams(store, hidden=True)
        for stream in progress(streams):
            try:
                if re.fullmatch(TOURNAMENT_ID, stream):
                    feeds[stream] += [
                        feed.Timed(entry.time, 0, stream, entry.seq)
                        for entry in extended(None, store.read(stream)).entries
                    ]
                    continue
                history = game_list.stored_history(store, stream)
            except Damaged as problem:
                damage[stream] = problem.message
                continue
            if history.damage:
                damage[stream] = history.damage.message
            turns = bot_turns.statements(history) if history.opened.bots else []
            if history.needs:
                history.listed = kept.get(stream, Listed())
                turns = [bot_turns.adding(stream, awaited[stream])] if stream in awaited else []
            learnt, ruled = sightings.statements(None, history), rulings.statements(history)
            for statement in (*game_list.statements(None, history), *turns, *learnt, *ruled):
                sql.run(*statement)
            listed.append(stream)
            if seating := history.opened.seating:
                feeds[seating.tournament] += [
                    feed.Timed(entry.time, seating.table, stream, entry.seq) for entry in history.entries
                ]
        search_index.index(sql, listed)
        for tournament, entries in feeds.items():
            feed.mend(sql, tournament, entries)
    return len(streams), damage
