import json

from click.testing import CliRunner

from tablescribe.service.cli import main
from tests.support.tournaments import PAIRS, Event, rule, scribe_a_game


def test_an_archive_gives_the_servers_audit_of_a_day(api, tmp_path):
    event = Event(api, ["Ana", "Bo", "Cy", "Di"], table_size=2, mode="table", options={"target": 6})
    first, second = event.pair(tables=PAIRS)
    scribe_a_game(first, "one")
    second.write("conclusions", {"reason": "reported", "scores": {"p3": 5, "p4": 4}}, "scribe")
    rule(first, {"type": "warning", "seat": "p1"})
    lifted = rule(first, {"type": "warning", "seat": "p2"})
    rule(first, {"type": "none"}, supersedes=lifted)
    deduction = rule(second, {"type": "adjustment", "seat": "p3", "points": -2})
    rule(second, {"type": "adjustment", "seat": "p4", "points": 1})
    event.send("PATCH", "players/p4", 200, json={"name": "Dee"})
    event.write("rounds/1/close")
    again, _ = event.pair(tables=[["p1", "p3"], ["p2", "p4"]])
    rule(again, {"type": "warning", "seat": "p1"})

    audit = event.read("audit", "judge")
    players = audit["players"]
    counts = {id_: (one["warnings"], one["penalties"]) for id_, one in players.items()}
    assert counts == {"p1": (2, 0), "p2": (0, 0), "p3": (0, 1), "p4": (0, 0)}
    assert [one["game"] for one in players["p1"]["rulings"] if one["player"]] == [first.id, again.id]
    assert [one["in_force"] for one in players["p2"]["rulings"] if one["player"]] == [False]
    assert [len(table["corrections"]) for table in audit["tables"]] == [0, 2, 0, 0]
    correction = players["p4"]["corrections"][0]
    assert correction["seq"] == deduction
    assert correction["story"] == (
        "The result was Cy 5 (place 1, won), Dee 4 (place 2). It became Cy 3 (place 2), Dee 4 (place 1, won)."
    )
    assert [id_ for id_, one in players.items() if one["renamings"]] == ["p4"]

    (archive := tmp_path / "day.json").write_text(json.dumps(event.read("archive")))
    assert json.loads(CliRunner().invoke(main, ["audit", str(archive), "--json"]).output) == audit
    assert "Ana (p1): warnings 2, penalties 0" in CliRunner().invoke(main, ["audit", str(archive)]).output
    archive.write_text(archive.read_text().replace("Came late", "Came soon"))
    assert CliRunner().invoke(main, ["audit", str(archive)]).exit_code == 1


def test_turns_given_up_and_peeks_in_a_sealed_game(api):
    event = Event(api, ["Ana", "Bo"], table_size=2, mode="seeded")
    [game] = event.pair(tables=PAIRS[:1])
    game.move("p1 end", "p2 end")
    game.write("peeks", {"reason": "A card is missing"}, "judge")
    audit = event.read("audit")
    [table] = audit["tables"]
    assert [(one["move"], one["story"]) for one in table["turns_given_up"]] == [
        (2, "Ana ends the turn without taking any action."),
        (3, "Bo ends the turn without taking any action."),
    ]
    assert [one["player"] for one in table["peeks"]] == [None]
    assert list(audit["players"]["p2"]["thinking"]) == [game.id]
    offline = CliRunner().invoke(main, ["audit", "-", "--json"], input=json.dumps(event.read("archive")))
    assert json.loads(offline.output) == audit


def test_what_a_scribe_mends_is_told_of_its_player_or_its_table(api):
    event = Event(api, ["Ana", "Bo"], table_size=2, mode="table", options={"target": 6})
    [game] = event.pair(tables=PAIRS[:1])
    scribe_a_game(game, "one", 1)
    ended = game.write("actions", {"text": "p1 end"}, "scribe")["version"]
    game.write("actions", {"text": "p2 end"}, "scribe")
    game.write("amendments", {"delete": ended + 1, "reason": "Entered twice"}, "scribe")
    game.write("actions", {"text": "@fix turn p1"}, "scribe")
    game.write("conclusions", {"reason": "time"}, "scribe")
    reopened = game.write("undo", {"reason": "There was time left"}, "judge")["version"]
    audit = event.read("audit")
    [table] = audit["tables"]
    assert [(one["player"], one["move"]) for one in table["amendments"]] == [("p2", ended + 1)]
    assert [(one["move"], one["story"]) for one in table["turns_given_up"]] == [
        (ended, "Ana ends the turn with actions left.")
    ]
    assert [one["player"] for one in table["fixes"]] == [None]
    assert [one["seq"] for one in table["corrections"]] == [reopened]
    assert audit["players"]["p1"]["amendments"] == []
    assert audit["players"]["p1"]["fixes"] == table["fixes"]


def test_a_cancelled_rounds_warning_is_set_aside(api):
    event = Event(api, ["Ana", "Bo"], table_size=2, mode="table")
    rule(event.pair(tables=PAIRS[:1])[0], {"type": "warning", "seat": "p1"})
    event.write("rounds/1/cancel", {"reason": "Wrong tables", "discard": True})
    rule(event.pair(tables=PAIRS[:1])[0], {"type": "warning", "seat": "p1"})
    ana = event.read("audit")["players"]["p1"]
    assert (ana["warnings"], len(ana["rulings"])) == (1, 2)
    assert [one["retired"] for one in api.read("rulings")["rulings"]] == [False, True]
    printed = CliRunner().invoke(main, ["audit", "-"], input=json.dumps(event.read("archive"))).output
    assert "round 1, table 1 (set aside), move 1" in printed
    assert "round 1, table 1, move 1" in printed


def test_audits_name_a_broken_rule_and_the_game_in_plain_words(api):
    event = Event(api, ["Ana", "Bo"], table_size=2, mode="table", options={"target": 6})
    [game] = event.pair(tables=PAIRS[:1])
    scribe_a_game(game, "one", 1)
    game.write("actions", {"text": "p2 mine 1 (stood)"}, "scribe")
    [stood] = event.read("audit")["tables"][0]["stood"]
    assert stood["story"].endswith("(It broke “Whose turn it is”.)")
    printed = CliRunner().invoke(main, ["audit", "-"], input=game.record()).output
    assert printed.startswith("A game of Minecraft Card Game?\n")
