"""The model's advice, and a same-deal round's cards, reach nobody who is still playing."""

import pytest

from tablescribe.service.work import bot_player
from tests.support.analyses import RECORD, refusal
from tests.support.bots import marks, pass_every_bot
from tests.support.publishing import content, publish
from tests.support.serving import Game, cli, until
from tests.support.tournaments import Event


def fork_of(game, by, **body):
    return Game(game.api, game.write("forks", body, by))


def test_only_an_official_has_bots_in_a_fork_of_a_game_in_play(api):
    game, other = api.open(public=True), api.open()
    fork = fork_of(game, "ana")
    further = fork_of(fork, "judge")
    fork.write("conclusions", {"reason": "time"}, "judge")
    tries = [(game, by) for by in ("ana", "scribe", "viewer", other.tokens["judge"])]
    for source, by in [*tries, (fork, "judge"), (further, "judge")]:
        for seat in ("ana", "bo"):
            assert "comes from is over" in source.write("forks", {"bots": [seat]}, by, 403)["detail"]
    overseen = fork_of(game, "judge", bots=["ana"])
    until(lambda: marks(overseen))
    game.write("conclusions", {"reason": "time"}, "judge")
    fork.write("forks", {"bots": ["ana"]}, "ana")


def test_a_game_that_can_be_restored_is_still_in_play(api):
    game = api.open()
    fork = fork_of(game, "ana")
    api.call("DELETE", f"games/{game.id}", status=200)
    assert "comes from is over" in refusal(fork, "judge")
    fork.write("forks", {"bots": ["ana"]}, "judge", 403)
    api.call("DELETE", f"games/{game.id}?purge=true", status=200)
    assert fork.read("analysis/status", "judge")["refusal"] is None


def test_a_round_that_can_be_restored_still_has_its_deal(api):
    event = Event(api, "abcd", table_size=2, mode="seeded", same_deal=True)
    table, _ = event.pair()
    table.write("conclusions", {"reason": "time"}, event.tokens["judge"])
    fork = fork_of(table, table.created["seats"][0], at=1)
    api.call("DELETE", f"tournaments/{event.id}", status=200)
    assert "any round that shares its deal" in refusal(fork, "judge")


def test_bots_wait_while_the_original_is_reopened(api, monkeypatch):
    monkeypatch.setattr(bot_player, "LOOK_SECONDS", 0.05)
    game = api.load(RECORD)
    fork = fork_of(game, "ana", at=1, bots=["bo"])
    game.write("undo", {}, "judge")
    fork.move("ana end", by="ana")
    pass_every_bot(api)
    assert marks(fork) == [("ana", False)]
    game.write("conclusions", {"reason": "time"}, "judge")
    until(lambda: ("bo", True) in marks(fork))


@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_a_finished_table_gives_no_advice_while_others_play_its_deal(api, mode):
    event = Event(api, "abcd", table_size=2, mode=mode, same_deal=True)
    table, _ = event.pair()
    player = table.created["seats"][0]
    table.write("conclusions", {"reason": "time"}, event.tokens["judge"])
    fork = fork_of(table, player, at=1)
    assert all("before the round closes" in refusal(table, by) for by in (player, "scribe"))
    assert "before the round closes" in content(table.record("html", player))["absent"]
    assert "any round that shares its deal" in refusal(fork, "judge")
    table.write("forks", {"bots": [player]}, player, 403)
    event.write("rounds/1/close", {"time": True})
    assert table.read("analysis/status", player)["refusal"] is None
    table.write("forks", {"bots": [player]}, player)


@pytest.mark.parametrize("mode", ["seeded", "table"])
def test_no_file_of_an_open_same_deal_round_is_published(api, db, mode, tmp_path):
    event = Event(api, "abcd", table_size=2, mode=mode, same_deal=True)
    table, _ = event.pair()
    table.write("conclusions", {"reason": "time"})
    fork = fork_of(table, "admin", at=1)
    games = {"table": table, "fork": fork, "further": fork_of(fork, "admin", title="Further")}
    files = {f"{name}.{form}": game.record(form) for name, game in games.items() for form in ("json", "text")}
    for name, text in (files | {"archive": event.read("archive")}).items():
        assert "nothing was published" in publish(tmp_path, **{name: text}).stderr
    assert publish(tmp_path, **files).stderr.count("\n  ") == len(files)
    assert not (tmp_path / "site").exists()
    assert "Exported 0 of 4" in cli("export", "--db", db, "--tables", tmp_path / "tables.db").stdout
    event.write("rounds/1/close", {"time": True})
    del files["table.json"]
    run = publish(tmp_path, "--no-analysis", archive=event.read("archive"), **files)
    assert (run.returncode, run.stderr) == (0, "")


def test_a_real_card_table_without_its_tournament_stays_out_of_the_tables(api, tmp_path):
    [table] = Event(api, "abc", same_deal=True).pair()
    cli("import", "-", "--db", tmp_path / "other.db", input=table.record())
    assert "Exported 0 of 1" in cli("export", "--db", tmp_path / "other.db", "--tables", tmp_path / "t.db").stdout
