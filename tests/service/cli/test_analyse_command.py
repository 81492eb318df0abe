import json
import re

from tests.support.analyses import RECORD
from tests.support.serving import cli


def test_the_command_gives_the_same_and_goes_on_past_bad_files(api, tmp_path):
    game = api.load(RECORD)
    api.call("PATCH", f"games/{game.id}/names", status=200, json={"names": {"ana": "Ana Ruiz"}})
    (tmp_path / "good.json").write_text(game.record())
    (tmp_path / "bad.txt").write_text("ruleset: card-game\nseed: 7\nseats: ana, bo\n\nbo mine 1\n")
    served, files = game.read("analysis"), ("bad.txt", "gone.txt", "good.json")

    run = cli("analyse", "--json", *files, cwd=tmp_path)
    bad, gone, good = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, bad["ok"], bad["line"], gone["ok"]) == (1, False, 5, False)
    assert good == {"file": "good.json", "ok": True} | served

    run = cli("analyse", *files, cwd=tmp_path)
    assert [line.split(": ")[:2] for line in run.stderr.splitlines()] == [["Error", file] for file in files[:2]]
    marked = [str(point["seq"]) for point in served["turning_points"] if point["kind"] == "choice"]
    costly = [served[words][seq] for seq in marked for words in ("better", "gains")]
    assert costly
    leading = rf" +Ana Ruiz +{served['seats']['ana']['accuracy']} +{served['luck']['ana']} +\d+% \S+ \d+%"
    assert re.fullmatch(leading, run.stdout.splitlines()[3])
    assert all(part in run.stdout for part in ("Ana Ruiz", served["note"], *costly))
    run = cli("analyse", "-", input=RECORD)
    assert (run.returncode, run.stderr) == (0, "")


def test_a_cooperative_table_shares_its_luck_and_each_player_owns_their_choices():
    record = cli("simulate", "explorers", "--players", 2, "--seed", 7).stdout
    ana, bo, table = cli("analyse", "-", input=record).stdout.splitlines()[3:6]
    assert re.fullmatch(r" +ana +\d+\n +bo +\d+", f"{ana}\n{bo}")
    assert re.fullmatch(r" +the table +[a-z ]*lucky +\d+% \S+ \d+%", table)
