"""No request holds the event loop. These count work, and see where it is done; benchmarks/stalls.py has the times."""

import asyncio
from contextlib import suppress
from functools import cache
from itertools import cycle, islice

import pytest

from tablescribe.commands.draft import Draft
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.entry import Author
from tablescribe.events.stores import log
from tablescribe.events.types.rulings import Disputed, Ruled
from tablescribe.games.kit.chance import guesses
from tablescribe.projections.docket import Docket
from tablescribe.projections.history import History
from tablescribe.projections.stored import game_list, search_index
from tablescribe.projections.stored.writes import write_for
from tablescribe.service.api import included
from tablescribe.service.auth import roles
from tablescribe.service.storage import ledger as ledgers
from tablescribe.service.storage import lookups, writer
from tablescribe.service.storage.ledger import Ledger
from tablescribe.tournaments import rounds
from tests.support.histories import played
from tests.support.playing import TABLE_RECORD, TIME
from tests.support.streams import watching
from tests.support.tournaments import Event

LOOP, THREAD = "on the loop", "in a thread"


@pytest.fixture
def spy(monkeypatch):
    """Gives a list that tells, for each call of a function, where it ran."""

    def on(owner, name):
        calls, function = [], getattr(owner, name)

        def noted(*arguments, **keywords):
            calls.append(THREAD)
            with suppress(RuntimeError):
                asyncio.get_running_loop()
                calls[-1] = LOOP
            return function(*arguments, **keywords)

        monkeypatch.setattr(owner, name, noted)
        return calls

    return on


@cache
def much_ruled():
    """300 disputes, and then a ruling on each of the first 299."""
    draft = open_game(Plan("card-game", ("ana", "bo"), seed="1"), Author("admin"), TIME)
    for _ in range(300):
        draft.note(Disputed(1, "A misdeal."))
    for dispute in range(2, 301):
        draft.note(Ruled(1, "deal", "It was fair.", "Jo", "none", dispute=dispute))
    return draft.done()


def test_a_ruling_costs_the_same_however_many_came_before(spy):
    game = much_ruled()
    origins, copies, made = spy(History, "origin"), spy(Docket, "copy"), set()
    past = game.at(1)
    for row, entry in zip(game.rows[1:], game.entries[1:], strict=True):
        past.add(row, entry)
        made |= {id(past.docket.rulings), id(past.docket.disputes)}
    assert (len(origins), len(copies), len(made)) == (599, 1, 2)
    assert (list(past.docket.disputes), len(past.docket.rulings)) == ([301], 299)


def test_a_drafts_ruling_leaves_the_history_and_its_bookmark_alone():
    game = much_ruled().at(3)
    draft = Draft(game, Author("judge"), TIME)
    take_back = draft.bookmark()
    for _ in range(2):
        draft.note(Ruled(1, "deal", "It was fair.", "Jo", "none"))
        assert (list(draft.history.docket.disputes), list(draft.history.docket.rulings)) == ([], [4])
        take_back()
    assert (list(game.docket.disputes), game.docket.rulings) == ([2, 3], {})


def test_a_long_games_past_is_folded_off_the_loop(api, store, spy):
    game = much_ruled()
    log.commit(store, [write_for(None, game)])
    path, folds = f"games/{game.opened.game}", spy(History, "at")
    for route in ("state", "position", "legal-actions", "receipt"):
        api.call("GET", f"{path}/{route}?at=590", status=200)
    with watching(api, path, last=590, query={"include": "state"}) as entries:
        assert next(entries)[1]["state"]["version"] == 591
    assert folds == [THREAD] * 5


def test_a_delayed_viewers_past_is_found_off_the_loop(api, spy, monkeypatch):
    event = Event(api, "ab", delay=600)
    [game] = event.pair()
    game.move("show pile-1 tnt")
    hidden = game.read("events")["entries"][1]["time"]
    monkeypatch.setattr(roles, "seconds_until", lambda time, _: time >= hidden)
    looks = spy(roles, "seconds_until")
    assert (game.read("state", event.tokens["viewer"])["version"], looks) == (1, [THREAD] * 2)


def test_those_who_want_a_cold_game_share_one_load_off_the_loop(store, spy):
    game = much_ruled()
    log.commit(store, [write_for(None, game)])
    ledger, loads, reads = Ledger(store), spy(game_list, "load"), spy(type(store), "read")

    async def crowd():
        return await asyncio.gather(*(ledger.history(game.opened.game) for _ in range(8)))

    assert len(set(asyncio.run(crowd()))) == 1
    assert (loads, reads[0]) == ([THREAD], THREAD)


def test_two_games_of_15000_entries_stay_cached_together():
    """Their rows are those of real play, over and over. The ledger weighs a game without reading it."""
    games = [played(seed).copy() for seed in "12"]
    ledger = Ledger(None)
    for game in games:
        game.rows = list(islice(cycle(game.rows), 15_000))
        game.size = sum(len(row.body) for row in game.rows)
        ledger._cache[game.opened.game] = game
    assert [asyncio.run(ledger.history(game.opened.game, trust_cache=True)) for game in games] == games


def test_statistics_read_a_finished_game_once_and_no_other(api, spy):
    event = Event(api, "abcdef", table_size=2)
    games = event.pair()
    for game in games[:2]:
        game.write("conclusions", {"reason": "time"})
    reads, cached = spy(game_list, "stored_history"), spy(Ledger, "history")
    assert [event.read("statistics")["games"] for _ in range(3)] == [2] * 3
    assert (reads, cached) == ([THREAD] * 2, [])

    seat = games[0].created["seats"][0]
    remedy = {"type": "adjustment", "seat": seat, "points": 7}
    games[0].write("rulings", {"move": 1, "rule": "late", "reasons": "Owed.", "judge": "Jo", "remedy": remedy})
    assert (event.read("statistics")["by_player"][seat]["mean_score"], len(reads)) == (7, 3)
    games[1].write("undo")
    assert (event.read("statistics")["games"], len(reads)) == (1, 3)


def test_a_large_tournament_is_read_off_the_loop(api, store, spy):
    event = Event(api, "abcdef", table_size=2)
    event.pair()
    work = [spy(game_list, "of_tournament"), spy(log, "labels")]
    for path in ("", "standings", "players"):
        event.read(path)
    assert work == [[THREAD] * 2, [THREAD] * 3]
    folds = spy(ledgers, "extended")
    asyncio.run(Ledger(store).tournament(event.id))
    assert folds == [THREAD]


def test_a_table_reads_only_its_own_players_names(api, store, monkeypatch):
    game = Event(api, "abcdefgh", table_size=2).pair()[0]
    opened, labels, read = game_list.stored_history(store, game.id).opened, log.labels, []
    monkeypatch.setattr(log, "labels", lambda *arguments: read.extend((found := labels(*arguments)).values()) or found)
    assert game_list.names_in(game_list.labels_of_game(store, opened)).keys() == set(opened.seats)
    # A name and a salt for each of two seats.
    assert max(map(len, read)) == 4


def test_a_round_of_many_tables_is_stored_off_the_loop(api, spy):
    event = Event(api, [f"Player {n}" for n in range(140)], table_size=2)
    indexed = spy(search_index, "index")
    event.pair()
    assert indexed == [THREAD] * 70


def test_a_late_entry_indexes_no_game(api, spy):
    event = Event(api, "abcd", table_size=2)
    event.pair()
    indexed = spy(search_index, "index")
    assert (event.write("players", {"name": "Late"})["players"][0]["name"], indexed) == ("Late", [])


def test_a_renaming_indexes_only_that_players_games(api, spy):
    event = Event(api, "abcdef", table_size=2)
    event.pair()
    indexed = spy(search_index, "_row")
    event.send("PATCH", "players/p1", 200, json={"name": "Ana Ruiz"})
    assert (len(indexed), len(api.read("games", name="ruiz")["games"])) == (1, 1)


def test_closing_a_round_holds_only_the_games_that_it_changes(api, monkeypatch):
    event, close_round, given = Event(api, "abcdef", table_size=2), rounds.close_round, []
    *finished, playing = event.pair()
    for game in finished:
        game.write("conclusions", {"reason": "time"})
    monkeypatch.setattr(rounds, "close_round", lambda *all_, **how: given.extend(all_[1]) or close_round(*all_, **how))
    event.write("rounds/1/close", {"time": True})
    assert ([game.opened.game for game in given], playing.read()["status"]) == ([playing.id], "finished")


def test_a_game_larger_than_the_cache_is_kept_alone(store):
    games = [played(seed) for seed in "12"]
    log.commit(store, [write_for(None, game) for game in games])
    ledger = Ledger(store, cached_bytes=1)
    for game in games:
        assert asyncio.run(ledger.history(game.opened.game)).hash == game.hash
        assert list(ledger._cache) == [game.opened.game]


def test_a_plain_move_stays_on_the_loop_and_reads_names_only_if_it_uses_one(api, spy):
    seeded, table = api.open(), api.load(TABLE_RECORD)
    api.call("PATCH", f"games/{seeded.id}/names", status=200, json={"names": {"bo": "Bo Li"}})
    table.read("state")
    steps, names = [spy(writer, "_decision"), spy(log, "commit"), spy(included, "state_of")], spy(lookups, "seat_names")
    seeded.move("ana end")
    batch = {"moves": [{"id": "a", "text": "ana end"}]}
    api.call("POST", f"games/{table.id}/batches?include=state", status=201, json=batch)
    assert (steps, names) == ([[LOOP] * 2, [LOOP] * 2, [LOOP]], [])
    seeded.move("Bo Li end")
    assert (steps[0], len(names)) == ([LOOP] * 3, 1)
    table.write("batches", {"moves": [{"id": "b", "text": "bo end"}, {"id": "c", "text": "ana end"}]})
    assert steps[0][3:] == steps[1][3:] == [THREAD]


def test_an_amendments_search_for_guesses_says_when_it_gave_up(api, monkeypatch, jobs_in_threads):
    game = api.load(TABLE_RECORD.replace("pile-1 wood-2", "pile-1 ?") + "ana mine 1\nshow pile-1 wood-1\n")
    edit = {"insert_after": game.version, "text": "ana craft wood-hoe pay gold-2", "reason": "Left out."}
    monkeypatch.setattr(guesses, "GUESS_BOUND", 0)
    assert game.write("amendments", edit, "scribe", 422)["gave_up"]
