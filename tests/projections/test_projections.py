import asyncio
import dataclasses

import msgspec
import pytest

from tablescribe.events.stores import log
from tablescribe.events.stores.log import Write
from tablescribe.games import registry
from tablescribe.projections.state import state_of
from tablescribe.projections.stored import game_list
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.projections.stored.writes import write_for
from tablescribe.replays.checks.verification import Checks, verify
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.service.storage.ledger import Ledger, weight
from tests.support.histories import played
from tests.support.store_marks import both_stores

pytestmark = both_stores


def test_rebuild_gives_the_same_list(api, store):
    api.open(options={"target": 2}, names={"ana": "Ana Ruiz"}).finish()
    reopened = api.open(options={"target": 2})
    reopened.finish()
    reopened.write("undo")
    api.open(mode="table", title="Final")
    before = api.read("games")
    assert [game["status"] for game in before["games"]] == ["playing", "playing", "finished"]
    with store.transaction() as sql:
        sql.run("delete from games")
    assert rebuild(store) == (3, {})
    assert api.read("games") == before


def test_the_list_is_filtered_and_paged(api):
    ids = [api.open(seats=["ana", other], mode=mode).id for other in ("bo", "cy") for mode in ("seeded", "table")][::-1]
    first = api.read("games", limit=3)
    second = api.read("games", limit=3, after=first["next"])
    assert ([game["id"] for game in first["games"] + second["games"]], second["next"]) == (ids, None)
    assert [game["id"] for game in api.read("games", seat="cy", mode="table")["games"]] == ids[:1]
    assert api.read("games?status=finished")["games"] == api.read("games", tournament="' or 1=1 --")["games"] == []


def test_the_cache_is_bounded_and_never_the_truth(store):
    games = [played(str(seed)) for seed in range(4)]
    log.commit(store, [write_for(None, game.at(10)) for game in games])
    room = 2 * max(map(weight, games))
    ledger = Ledger(store, cached_bytes=room)

    async def versions():
        return [(await ledger.history(game.opened.game)).version for game in games]

    assert asyncio.run(versions()) == [10] * 4
    log.commit(store, [write_for(game.at(10), game) for game in games])
    assert asyncio.run(versions()) == [game.version for game in games]
    assert len(ledger._cache) < len(games)
    assert sum(map(weight, ledger._cache.values())) <= room


def test_a_stored_game_opens_with_evolve_alone_after_its_rules_change(store, monkeypatch):
    game = played()
    log.commit(store, [write_for(None, game)])

    def changed(*_):
        pytest.fail("a stored game was judged again")

    play = dataclasses.replace(game.ruleset.play, decide=changed, proceed=changed)
    corrected = dataclasses.replace(game.ruleset, version=2, play=play)
    monkeypatch.setitem(registry.rulesets(), "card-game", corrected)
    assert state_of(game_list.stored_history(store, game.opened.game)) == state_of(game)
    assert verify(write_json_record(game, {})).checks == Checks("ok", "ok", "unchecked")


@pytest.mark.parametrize("harm", [{"body": b"{broken"}, {"hash": "0" * 64}, {"seq": 900}])
def test_a_damaged_game_names_its_first_bad_entry_and_serves_what_precedes_it(api, store, harm):
    game, other = played(), api.open()
    write, path = write_for(None, game), f"games/{game.opened.game}"
    rows = [msgspec.structs.replace(row, **harm) if row.seq == 7 else row for row in game.rows]
    log.commit(store, [Write({game.opened.game: rows}, write.documents, statements=write.statements)])
    state = api.read(f"{path}/state")
    assert (state["version"], state["damaged"][:7]) == (6, "entry 7")
    assert len(api.read(f"{path}/replay")["frames"]) == 6
    assert api.write(f"{path}/undo", status=409)["seq"] == 7
    other.move("ana end")
    assert list(rebuild(store)[1]) == [game.opened.game]
