"""The dispute "the deal was rigged", from the cheat to the proof."""

import json
import shutil
import subprocess

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.games.kit.chance.cutting import Cut
from tablescribe.games.kit.chance.dealer import Dealer
from tablescribe.games.kit.moves import Conclude, Move
from tablescribe.replays.checks.verification import verify
from tablescribe.replays.formats.json_record import write_json_record
from tests.support.playing import ADMIN, ROOT, TIME
from tests.support.serving import KEY, cli, required

GAME = {"ruleset": "card-game", "seats": ["ana", "bo"]}
EVENT = {"name": "Open", "ruleset": "card-game", "mode": "seeded", "table_size": 2, "cut": True}


def cards(events):
    return [event["card"] for event in events if event["type"] == "revealed"]


def shown(game):
    return cards(event for entry in game.read("events")["entries"] for event in entry["events"])


def node_accepts(path):
    node = required(shutil.which("node"), "node")
    return not subprocess.run([node, ROOT / "docs/examples/check-record.mjs", path], capture_output=True).returncode


def test_the_deal_was_rigged(api, tmp_path):
    def deal(seed, *moves):
        return cards(api.write("reproductions", GAME | {"seed": seed, "moves": moves}, status=200)["events"])

    best = max((f"try {n}" for n in range(40)), key=lambda seed: sum("-3" in card for card in deal(seed)))
    rigged = api.open(seed=best)
    rigged.move("conclude time")
    assert shown(rigged) == deal(best)
    assert [rigged.read("audit")[key] for key in ("deal", "seed_origin")] == ["ok", "chosen"]

    assert api.write("games", GAME | {"seed": best, "cut": True}, status=400)["field"] == "seed"
    game = api.open(seed=None, cut=True)
    assert (shown(game), game.read("state")["awaiting"]["seats"]) == ([], ["ana", "bo"])
    game.write("actions", {"seat": "bo", "action": {"type": "cut", "words": "Blue, owl #1"}}, "bo")
    game.move("ana cut red fox", by="ana")
    game.move("conclude time")
    audit, secret = game.read("audit"), game.read()["seed"]
    assert (audit["deal"], audit["seed_origin"]) == ("ok", "cut")
    assert [(one["by"]["seat"], one["reason"]) for one in audit["cuts"]] == [("bo", ""), ("ana", "")]
    assert shown(game) == deal(secret, "ana cut red fox", 'bo cut "Blue, owl #1"') != deal(secret)
    (path := tmp_path / "game.json").write_text(game.record())
    assert node_accepts(path)
    assert "Seed cut" in cli("audit", path).stdout
    copy = api.load(game.record("text"))
    assert (shown(copy), copy.read("audit")["seed_origin"]) == (shown(game), "chosen")


def test_a_host_that_ignores_the_cuts_fails_the_deal(monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setattr(Dealer, "after", lambda self, cuts: self)
        draft = open_game(Plan("card-game", ("ana", "bo"), cut=True), ADMIN, TIME)
        for move in (Move("ana", Cut("red fox")), Move("bo", Cut("owl")), Move("", Conclude("time"))):
            play(draft, move)
        (path := tmp_path / "game.json").write_bytes(write_json_record(draft.done(), {}))
    checks = verify(path.read_bytes()).checks
    assert (checks.chain, checks.deal, node_accepts(path)) == ("ok", "failed", False)


def test_a_host_that_takes_a_cut_back_fails_the_deal(api, monkeypatch, tmp_path):
    monkeypatch.setattr("tablescribe.commands.undo.keep_cuts", lambda *_: None)
    game = api.open(seed=None, cut=True)
    game.move("ana cut one", "bo cut two")
    game.write("undo", {})
    game.move("bo cut again")
    assert verify(game.record().encode()).checks.deal == "failed"
    game.move("conclude time")
    (path := tmp_path / "game.json").write_text(game.record())
    assert not node_accepts(path)


def test_there_is_one_try_at_the_deal(api):
    game = api.open(seats=["ana", "bo", "cy"], seed=None, cut=True)

    def refused(path, body):
        assert game.write(path, body, "judge", 422)["rule"]["id"] == "game.cut"

    game.move("bo cut for another", by="ana", status=403)
    game.move("ana cut one", by="ana")
    game.write("actions", game.read("legal-actions")["actions"][0], "scribe")
    refused("peeks", {"reason": "curious"})
    refused("undo", {})
    for text in ("ana cut again", "ana mine 1"):
        refused("actions", {"text": text})
    for text in ("cy cut three", "cy withdraw"):
        refused("amendments", {"insert_after": 3, "text": text, "reason": "trying"})
        tried = json.dumps(game.move(text, by="cy", status=200, dry_run=True))
        assert '"revealed"' not in tried
        assert '"order"' not in tried
    game.move("cy withdraw", by="cy")
    refused("undo", {})
    refused("amendments", {"delete": 4, "reason": "a poor deal"})
    refused("amendments", {"replace": 2, "text": "ana cut other", "reason": "a poor deal"})
    assert game.write("peeks", {"reason": "a claim"}, "judge")["orders"][0]["seq"] == 4
    # The deal is random, and TNT is mined with other words.
    mine = next(one["text"] for one in game.read("legal-actions")["actions"] if one["action"]["type"] == "mine")
    edit = {"insert_after": 4, "text": mine, "reason": "trying"}
    assert '"revealed"' not in json.dumps(game.write("amendments", edit, "judge", 200, dry_run=True))
    game.move(mine)
    game.write("undo", {}, "judge")
    assert [one["reason"] for one in game.read("audit")["cuts"]] == ["", "entered for bo by the scribe"]


def test_a_game_whose_secret_was_shown_is_not_cut(api):
    game = api.open(seed=None, cut=True)
    game.move("ana cut one", "conclude void")
    assert "secret has been shown" in str(game.write("undo", {}, "judge", 422))
    assert verify(game.record().encode()).problem is None


def test_other_games_say_where_their_seed_is_from(api):
    games = api.open(seed=None), api.open(mode="table")
    assert [game.read("audit")["seed_origin"] for game in games] == ["drawn", None]
    games[0].move("ana cut one", status=422)
    api.write("games", GAME | {"mode": "table", "cut": True}, status=400)


def test_a_tournament_has_every_table_cut(api, tmp_path):
    for clash in ({"same_deal": True}, {"mode": "table"}):
        assert api.write("tournaments", EVENT | clash, status=400)["field"] == "cut"
    event = f"tournaments/{api.write('tournaments', EVENT)['id']}"
    api.write(f"{event}/players", {"players": ["ana", "bo"]})
    api.write(f"{event}/rounds", {})
    game = f"games/{api.read(event)['rounds'][0]['tables'][0]['game']}"
    api.write(f"{game}/actions", {"text": "ana withdraw"})
    assert api.read(game)["seed"] is None
    api.write(f"{game}/undo", {})
    for text in ("ana cut one", "bo cut two", "conclude time"):
        api.write(f"{game}/actions", {"text": text})
    assert api.read(f"{game}/audit")["seed_origin"] == "cut"
    (path := tmp_path / "archive.json").write_bytes(api.call("GET", f"{event}/archive", KEY, 200).content)
    assert cli("verify", path).returncode == 0
