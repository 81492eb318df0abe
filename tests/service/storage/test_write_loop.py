"""One way to write: what it stores, what it answers again, and what it leaves behind when it fails."""

import asyncio
import json
from pathlib import Path

import msgspec
import pytest
from litestar import Litestar

from tablescribe.commands import rulings
from tablescribe.commands.draft import Draft
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.room import Room
from tablescribe.events.chain import Row
from tablescribe.events.errors import Conflict, Problem
from tablescribe.events.stores import log
from tablescribe.events.stores.log import End
from tablescribe.events.types.rulings import Ruled
from tablescribe.projections.stored.writes import write_for
from tablescribe.replays.verification import verify, verify_log
from tablescribe.service.api.requests import data_shape
from tablescribe.service.api.routers import api_routers
from tablescribe.service.storage.committer import Committer
from tablescribe.tournaments import players, rounds
from tablescribe.tournaments.new_tournament import open_tournament
from tablescribe.tournaments.seating import Wishes
from tests.playing import ADMIN, TABLE_RECORD, TIME
from tests.service.test_tournaments import Event
from tests.serving import Api, Game, running


def new_game():
    return open_game(Plan("card-game", ("ana", "bo")), ADMIN, TIME).done()


def committed_together(store, writes):
    async def commit():
        return await asyncio.gather(*map(committer.commit, writes), return_exceptions=True)

    committer = Committer(store)
    return asyncio.run(commit()), committer.commits


def test_writes_that_arrive_together_share_one_commit(store):
    assert committed_together(store, [write_for(None, new_game()) for _ in range(5)]) == ([None] * 5, 1)
    assert len(log.streams(store)) == 5


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda write, taken: write.merge(write_for(None, taken)), Conflict),
        (lambda write, taken: setattr(write, "follows", (End(taken.opened.game, 1, "another hash"),)), Conflict),
        (lambda write, _: write.rows.update(odd=[Row(1, b"\xff", "")]), UnicodeError),
    ],
    ids=["a taken seq", "a stale reading", "a fault of our own"],
)
def test_one_bad_write_does_not_fail_the_others_in_its_group(store, spoil, error):
    taken, before, bad, after = (new_game() for _ in range(4))
    log.commit(store, [write_for(None, taken)])
    writes = [write_for(None, game) for game in (before, bad, after)]
    spoil(writes[1], taken)
    (first, failure, last), _ = committed_together(store, writes)
    assert (first, isinstance(failure, error), last) == (None, True, None)
    assert set(log.streams(store)) == {game.opened.game for game in (taken, before, after)}


def test_a_dry_run_is_answered_as_the_move_would_be(api):
    event = Event(api, "ab")
    [game] = event.pair()
    api.write(f"tournaments/{event.id}/rounds/1/close", {"time": True})
    for dry_run in (True, False):
        game.move("show pile-1 tnt", by="scribe", status=403, dry_run=dry_run)
        game.write("amendments", {"delete": 2, "reason": "r"}, "scribe", 403, dry_run=dry_run)


def test_a_move_on_a_cached_tournament_is_judged_by_the_store(api, open_store):
    event = Event(api, "ab")
    [game] = event.pair()
    game.move("show pile-1 tnt", by="scribe")
    with running(open_store()) as url, Api(url) as other_node:
        fresh = other_node.write(f"tournaments/{event.id}/tokens", {"role": "scribe", "table": 1})["tables"][0]
    game.move("show pile-2 tnt", by="scribe", status=401)
    assert game.move("show pile-2 tnt", by=fresh)["version"] == 3


def test_a_command_that_fails_adds_nothing_to_its_draft():
    history = verify(TABLE_RECORD.encode()).history
    draft = Draft(history, ADMIN, TIME)
    with pytest.raises(Problem, match="not a move in force before"):
        rulings.rule(draft, Ruled(5, "slow play", "r", "j", "rewind"), rewind_to=99)
    assert (draft.entries, draft.history.docket, draft.history.hash) == ([], history.docket, history.hash)
    rulings.attach_note(draft, 5, "It goes on from where it was.")
    assert verify_log(draft.done()).problem is None


def test_a_tournaments_command_that_fails_adds_nothing_either():
    draft = open_tournament("t", Plan("card-game", ()), 2, False, 0, ADMIN, TIME)
    players.enter(draft, ["a", "b"])
    before = draft.tournament, draft.write.copy()
    with pytest.raises(Problem, match="pack"):
        rounds.pair_round(draft, {}, {"cards": "none"}, Wishes())
    assert (draft.tournament, draft.write, draft.games) == (*before, [])


def test_a_batch_at_the_entry_limit_stores_no_half_of_a_rewrite(api, monkeypatch):
    game = api.load(TABLE_RECORD.replace("pile-1 wood-2", "pile-1 ? gold-1") + "ana mine 1\nshow pile-1 wood-1")
    monkeypatch.setattr("tablescribe.commands.room.FOR_PLAY", Room(game.version + 4, 2**20))
    answer = game.write("batches", {"moves": [{"id": "1", "text": "ana craft wood-hoe pay wood-3"}]}, status=200)
    assert (answer["refused"]["status"], game.version, len(game.read("replay")["frames"])) == (413, 12, 12)


def test_every_answer_that_is_given_again_says_so(api):
    event, game = Event(api, "ab", same_deal=True), api.open()
    for path, body in (
        ("games", {"ruleset": "card-game", "seats": ["a", "b"]}),
        (f"games/{game.id}/actions", {"text": "ana end"}),
        (f"games/{game.id}/peeks", {}),
        (f"games/{game.id}/tokens", {"role": "viewer"}),
        (f"tournaments/{event.id}/players", {"name": "c"}),
        (f"tournaments/{event.id}/rounds", {}),
        (f"tournaments/{event.id}/rounds/1/sheet", None),
    ):
        first, again = (api.call("POST", path, status=201, headers={"Idempotency-Key": path}, json=body) for _ in "12")
        assert (first.json(), "idempotent-replayed" in first.headers) == (again.json(), False)
        assert again.headers["idempotent-replayed"] == "true"


def test_a_fork_that_is_asked_for_again_does_not_hand_out_later_tokens(api):
    game = api.open()
    fork = Game(api, game.write("forks", by="viewer", key="k"))
    fork.write("tokens", {"role": "judge"})
    assert game.write("forks", by="viewer", key="k") == fork.created


def test_a_key_that_the_first_release_stored_still_fits_its_request():
    """Each pair is a body as it is sent, and as that release put it into the key's digest."""
    bodies = json.loads(Path(__file__).with_name("first_release_bodies.json").read_text())
    routes = Litestar(api_routers(), logging_config=None).routes
    handlers = {one.handler_name: one for route in routes for one in route.route_handlers}
    for name, (sent, digested) in bodies.items():
        body = msgspec.json.decode(json.dumps(sent), type=data_shape(handlers[name]))
        assert json.loads(msgspec.json.encode(body)) == digested, "a new field's default must be UNSET"
