import csv
import json
import re
from itertools import islice

import pytest

from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.service.auth import roles
from tablescribe.tournaments.archive import verify_archive
from tests.support.playing import ROOT
from tests.support.serving import cli
from tests.support.streams import watching
from tests.support.tournaments import Event, scribe_a_game


def test_a_whole_saturday(api, store, tmp_path):
    event = Event(api, options={"target": 6}, seed="saturday")
    roster = "Sign-ups;\r\nName;Club\r\n" + "".join(f"Joueur n°{n};x\r\n" for n in range(23)) + "=SUM(A1);\r\n"
    event.send(
        "POST",
        "players",
        422,
        content=(roster + "joueur N°3;\r\n").encode(),
        headers={"Content-Type": "text/csv"},
    )
    assert event.read()["players"] == []
    event.send("POST", "players", 201, content=roster.encode(), headers={"Content-Type": "text/csv"})

    first = event.pair()
    assert [len(game.created["seats"]) for game in first] == [3] * 8
    first[1].move("show pile-1 tnt", by=first[0].tokens["scribe"], status=403)
    [late] = event.write("players", {"name": "Late Arrival"})["players"]
    for number, game in enumerate(first):
        scribe_a_game(game, str(number), moves=5 if number == 7 else None)
    assert "table 8" in event.write("rounds", status=409)["detail"]
    event.write("rounds/1/close", {"time": True}, "judge")
    assert first[7].read()["reason"] == "time"
    first[7].write("undo", by="scribe", status=403)

    second = event.pair()
    assert (sorted(len(game.created["seats"]) for game in second), second[0].tokens["scribe"]) == (
        [2, 2] + [3] * 7,
        first[0].tokens["scribe"],
    )
    event.send("PATCH", "players/p1", 200, json={"dropped": True, "name": None})
    for game in second:
        scribe_a_game(game, game.created["seats"][0])
    third = event.pair()
    seated = [seat for game in third for seat in game.created["seats"]]
    assert (len(seated), "p1" in seated, late["id"] in seated) == (24, False, True)
    for game in third:
        game.write(
            "conclusions",
            {"reason": "reported", "places": {seat: n for n, seat in enumerate(game.created["seats"], 1)}},
            "scribe",
        )
    event.write("rounds/3/close")

    winner, rounds = (
        first[0].read()["winners"][0],
        [[table["seats"] for table in one["tables"]] for one in event.read()["rounds"]],
    )
    points = {row["player"]: row["points"] for row in event.read("standings", "viewer")["standings"]}
    remedy = {"type": "forfeit", "seat": winner}
    first[0].write(
        "rulings",
        {"move": 1, "rule": "marked cards", "reasons": "Found later.", "judge": "J", "remedy": remedy},
        event.tokens["judge"],
    )
    after = {row["player"]: row["points"] for row in event.read("standings")["standings"]}
    assert (after[winner], sum(after.values())) == (points[winner] - 6, 3 * (24 + 25 + 24))
    assert [[table["seats"] for table in one["tables"]] for one in event.read()["rounds"]] == rounds

    sheet = event.send("GET", "standings?format=csv", 200).content
    names = [row["name"] for row in csv.DictReader(sheet.decode("utf-8-sig").splitlines())]
    assert (sheet[:3], {"'=SUM(A1)", "Joueur n°3", ""} <= set(names), "Joueur n°0" in names) == (
        b"\xef\xbb\xbf",
        True,
        False,
    )
    numbers = event.read("statistics", "viewer")
    assert (numbers["games"], numbers["by_player"]["p1"]["games"], [row["seat"] for row in numbers["by_seat"]]) == (
        25,
        2,
        [1, 2, 1, 2, 3],
    )
    assert numbers["moves"]["least"] == 5

    slip, file = second[0].read("slip", "scribe"), tmp_path / "event.json"
    assert set(slip["names"]) == set(slip["seats"]) - {"p1"}
    file.write_bytes(event.send("GET", "archive", 200).content)
    assert cli("verify", file, "--receipt", slip["receipt"]).returncode == 0
    for harm, cause in (
        (lambda archive: archive["standings"][0].update(points=99), "standings"),
        (lambda archive: archive["games"].reverse(), "not the game that was paired"),
        (lambda archive: archive["games"][2]["entries"][4].update(seat="p1"), "round 1, table 3: entry 5"),
        (lambda archive: archive["entries"].pop(2), "entry 3"),
    ):
        harm(archive := json.loads(file.read_text()))
        assert cause in cli("verify", "-", input=json.dumps(archive)).stdout
    before = store.query("select * from feed order by n"), event.read("standings")
    rebuild(store)
    assert (store.query("select * from feed order by n"), event.read("standings")) == before


def test_the_standings_worked_by_hand_in_the_docs(api):
    page, ids = (
        (ROOT / "docs/tournaments.md").read_text(),
        {name: f"p{n}" for n, name in enumerate(["Ana", "Bo", "Cy", "Dee", "Eli"], 1)},
    )
    event = Event(api, ids)
    for row in re.findall(r"(?m)^\| \d \| (\w+ \d+,.*) \|$", page):
        tables = [{ids[name]: int(score) for name, score in map(str.split, cell.split(","))} for cell in row.split("|")]
        for game, scores in zip(event.pair(tables=[list(table) for table in tables]), tables, strict=True):
            game.write("conclusions", {"reason": "reported", "scores": scores})
    rows = [
        "| {rank} | {name} | {points:g} | {opponents:g} | {wins} | {score} |".format(**row)
        for row in event.read("standings")["standings"]
    ]
    assert "\n".join(rows) in page
    assert [(row["name"], row["points"]) for row in event.read("standings", round=1)["standings"]][:3] == [
        ("Ana", 6),
        ("Dee", 6),
        ("Bo", 3),
    ]


def test_seating_by_hand_is_checked(api):
    event = Event(api, "abcd")
    for tables, cause in (
        ([["p1", "p2"], ["p2", "p3", "p4"]], "seated twice: p2"),
        ([["p1", "p2", "p3"]], "neither seated"),
        ([["p1", "p2", "p3"], ["p4"]], "table 2"),
    ):
        assert cause in event.write("rounds", {"tables": tables}, status=422)["detail"]
    event.pair(tables=[["p1", "p2", "p3"]], byes=["p4"])
    assert event.read("standings")["standings"][0]["player"] == "p4"


def test_cooperative_tables_are_ranked_by_result(api):
    event = Event(api, "abcdef", ruleset="explorers", table_size=2)
    games = event.pair(tables=[["p1", "p2"], ["p3", "p4"], ["p5", "p6"]])
    games[0].write("conclusions", {"reason": "time"})
    games[1].write("conclusions", {"reason": "time", "scores": {"p3": 2, "p4": 2}})
    games[2].write("conclusions", {"reason": "reported", "won": True})
    assert [(row["player"], row["rank"]) for row in event.read("standings")["standings"]][::2] == [
        ("p5", 1),
        ("p3", 3),
        ("p1", 5),
    ]


@pytest.mark.parametrize("ruleset", ["card-game", "explorers", "builders-and-biomes", "survival"])
def test_a_same_deal_round_is_hidden_and_sealed_until_it_closes(api, ruleset):
    event = Event(api, "abcd", ruleset=ruleset, table_size=2, mode="seeded", same_deal=True)
    one, two = event.pair()
    assert one.read()["commitment"] == two.read()["commitment"]
    for game in (one, two):
        game.write("conclusions", {"reason": "time"}, "scribe")
    for token in (
        event.tokens["viewer"],
        one.tokens["viewer"],
        two.tokens["scribe"],
        two.tokens[two.created["seats"][0]],
    ):
        one.read("state", token, 403)
    assert one.read(by=one.created["seats"][0])["sealed"]
    archive = event.send("GET", "archive", 200).text
    seed = event.write("rounds/1/close")["seed"]
    assert (one.read(by=event.tokens["viewer"])["seed"], two.read()["seed"], seed in archive) == (seed, seed, False)
    assert [
        cli("verify", "-", input=text).returncode for text in (archive, event.send("GET", "archive", 200).text)
    ] == [0, 0]


def test_a_judge_gets_the_sheet_for_stacking_real_cards(api):
    event = Event(api, "abc", same_deal=True)
    event.pair()
    event.write("rounds/1/sheet", by="viewer", status=403)
    [stacking] = event.write("rounds/1/sheet", by="judge")["stackings"]
    seed = event.write("rounds/1/close", {"time": True})["seed"]
    dealt = api.write("reproductions", {"ruleset": "card-game", "seats": list("abc"), "seed": seed}, status=200)[
        "events"
    ]
    assert [deck["order"] for deck in stacking["decks"]] == [
        event["order"] for event in dealt if event["type"] == "shuffled"
    ]


def test_one_stream_announces_new_games_and_resumes(api):
    event = Event(api, "abcd", table_size=2)
    with watching(api, f"tournaments/{event.id}", event.tokens["viewer"]) as entries:
        one, two = event.pair()
        got = list(islice(entries, 5))
    two.move("show pile-1 tnt")
    with watching(api, f"tournaments/{event.id}", event.tokens["viewer"], got[3][0]) as entries:
        got += islice(entries, 2)
    assert [(id_, entry["game"], entry["kind"]) for id_, entry in got[2:]] == [
        ("3", None, "round-paired"),
        ("4", one.id, "open"),
        ("5", two.id, "open"),
        ("5", two.id, "open"),
        ("6", two.id, "move"),
    ]


def test_viewers_are_delayed_and_officials_are_not(api, monkeypatch):
    event = Event(api, "abc", delay=1)
    [game] = event.pair()
    with watching(api, f"tournaments/{event.id}", event.tokens["viewer"]) as entries:
        assert all(roles.seconds_until(entry["time"], 1) <= 0 for _, entry in islice(entries, 4))
    game.move("show pile-1 tnt")
    moved = game.read("events")["entries"][1]["time"]
    monkeypatch.setattr(roles, "seconds_until", lambda time, _: time >= moved)
    assert [game.read("state", event.tokens[by])["version"] for by in ("viewer", "judge")] == [1, 2]


def test_a_tables_token_can_be_replaced(api):
    event = Event(api, "abc")
    [game] = event.pair()
    fresh = event.write("tokens", {"role": "scribe", "table": 1})["tables"][0]
    game.move("show pile-1 tnt", by="scribe", status=401)
    game.move("show pile-1 tnt", by=fresh)


def test_lan_prints_its_address_a_code_and_a_warning(monkeypatch, capsys):
    from tablescribe.service.cli import lan

    assert "127.0.0.1" not in lan.addresses()
    monkeypatch.setattr(lan, "addresses", lambda: ["192.0.2.7"])
    lan.announce(8000)
    printed = capsys.readouterr().out
    assert all(part in printed for part in ("http://192.0.2.7:8000/", "▀", "NOT encrypted"))


@pytest.mark.parametrize("setting", [{"delay": 300}, {"same_deal": True}])
def test_the_list_keeps_a_table_from_its_viewer_as_the_table_does(api, setting):
    [game] = Event(api, "abc", **setting).pair()
    game.read(by="viewer", status=403)
    listed = [len(api.read("games", game.tokens[role])["games"]) for role in ("viewer", "p1", "judge")]
    assert listed == [0, 1, 1]


def test_a_table_where_nothing_happened_has_no_wins_and_its_archive_is_known_again(api):
    event = Event(api, "abc")
    event.pair()
    event.write("rounds/1/close", {"time": True})
    assert [(row["points"], row["wins"]) for row in event.read("standings")["standings"]] == [(3, 0)] * 3
    assert [player["name"] for player in event.read("players")["players"]] == list("abc")
    archive = event.read("archive")
    assert api.write("records", archive, status=200)["id"] == event.id
    api.write("records", archive["games"][0], status=200)


def test_the_preview_of_a_final_gives_its_seeds_and_says_who_goes_on_by_seed(api):
    event = Event(api, "abcde", table_size=2)
    cut = event.write("rounds", {"top": 4}, status=200, dry_run=True)
    assert cut["level"] == [{"seated": ["p1", "p2", "p3", "p4"], "out": ["p5"], "by": "entry"}]
    for game, scores in zip(event.pair(top=4), ({"p1": 3, "p4": 9}, {"p2": 5, "p3": 5}), strict=True):
        game.write("conclusions", {"reason": "reported", "scores": scores})
    final = event.write("rounds", {"top": 2}, status=200, dry_run=True)
    assert (final["seeds"], final["level"]) == ({"p2": 2, "p4": 4}, [{"seated": ["p2"], "out": ["p3"], "by": "seed"}])
    event.pair(top=2)
    event.write("rounds/2/swaps", {"players": ["p1", "p3"]})
    for table, winner in zip(event.read()["rounds"][1]["tables"], ("p4", "p1"), strict=True):
        scores = {seat: int(seat == winner) for seat in table["seats"]}
        api.write(f"games/{table['game']}/conclusions", {"reason": "reported", "scores": scores}, event.tokens["judge"])
    assert [row.get("seed") for row in event.read("standings")["standings"]] == [4, 2, 1, 3, None]
    assert len(event.send("GET", "standings?format=csv", 200).text.splitlines()) == 6
    assert verify_archive(json.dumps(event.read("archive"))).tournament.opened.scoring == 3
