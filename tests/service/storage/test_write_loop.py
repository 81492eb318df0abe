"""One way to write: what it stores, what it answers again, and what it leaves behind when it fails."""

import asyncio
import shutil
import sqlite3
from base64 import b64decode
from contextlib import closing

import pytest

from tablescribe.club import deleting
from tablescribe.commands import rulings
from tablescribe.commands.draft import Draft
from tablescribe.commands.new_game import Plan
from tablescribe.commands.room import Room
from tablescribe.events.chain import Row
from tablescribe.events.stores import log
from tablescribe.events.stores.log import End
from tablescribe.events.stores.sqlite import SqliteStore
from tablescribe.events.types.rulings import Ruled
from tablescribe.inputs.errors import Conflict, Problem
from tablescribe.projections.stored.writes import write_for
from tablescribe.replays.checks.verification import verify, verify_log
from tablescribe.service.storage.committer import Committer
from tablescribe.tournaments import players, rounds
from tablescribe.tournaments.new_tournament import open_tournament
from tablescribe.tournaments.seating import Wishes
from tests.support.playing import ADMIN, ROOT, TABLE_RECORD, TIME
from tests.support.serving import Api, Game, running
from tests.support.store_marks import both_stores
from tests.support.table_games import new_game
from tests.support.tournaments import Event

pytestmark = both_stores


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


def test_another_request_under_a_used_key_is_refused_after_a_renaming_too(api):
    game = api.open(names={"ana": "Ana Ruiz"})
    first = game.write("notes", {"text": "One", "move": 1}, key="k")
    api.call("PATCH", f"games/{game.id}/names", status=200, json={"names": {"ana": None}})
    for path, body in (("notes", {"text": "Two", "move": 1}), ("forks", {}), ("actions", {"text": "ana end"})):
        assert game.write(path, body, key="k", status=422)["field"] == "Idempotency-Key"
    assert game.write("notes", {"move": 1, "text": "One"}, key="k") == first


def test_a_stored_answer_holds_nothing_that_was_typed(api, store):
    game, batch = api.open(mode="table"), {"moves": [{"id": "a", "text": "Cy Quill mine 1"}]}
    first = game.write("batches", batch, status=200, key="Quill-1")
    assert "Cy Quill" in first["refused"]["detail"]
    [(key, answer)] = store.query("select key, answer from answers")
    assert b"Quill" not in (key + answer).encode() + b64decode(answer)
    game.write("notes", {"text": "Another"}, status=422, key="Quill-1")
    assert game.write("batches", batch, status=200, key="Quill-1") == first


def test_a_key_expires_after_seven_days(api, store):
    game = api.open()

    def age(hours):
        with store.transaction() as sql:
            sql.run("update answers set stored = stored - ?", (hours * 3600,))

    for key in "kl":
        game.write("notes", {"text": "One"}, key=key)
    age(7 * 24 - 1)
    game.write("notes", {"text": "Two"}, key="k", status=422)
    age(2)
    assert game.write("notes", {"text": "Two"}, key="k")["version"] == 4
    assert store.query("select count(*) from answers") == [(1,)]


def test_a_refusal_from_before_an_upgrade_loses_its_words_and_keeps_its_key(tmp_path):
    path = shutil.copy(ROOT / "tests/fixtures/schema-6/games.sqlite", tmp_path / "games.db")
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("insert into answers values ('.admin.0', 'old', 'digest', 422, 'Cy Quill', null)")
    with closing(SqliteStore(path)) as store, running(store) as url, Api(url) as api:
        api.write("games", {"ruleset": "card-game", "seats": ["ana", "bo"]}, key="old", status=422)
    assert b"Cy Quill" not in path.read_bytes()


@pytest.mark.parametrize("step", [(log, "check_not_deleted"), (deleting, "logs_of")], ids=["decision", "commit"])
def test_a_retry_that_overtakes_its_first_try_does_not_get_that_one_refused(api, monkeypatch, step):
    game, original, retries = api.open(), getattr(*step), []

    def purge():
        return api.call("DELETE", f"games/{game.id}?purge=true", status=200, headers={"Idempotency-Key": "k"}).json()

    def overtaken(*arguments, **named):
        monkeypatch.undo()
        retries.append(purge())
        return original(*arguments, **named)

    monkeypatch.setattr(*step, overtaken)
    assert [purge()] == retries
