import json

from tests.service.test_analysis import RECORD, one_store
from tests.serving import cli


@one_store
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
    costly = [served["better"][str(point["seq"])] for point in served["turning_points"] if point["kind"] == "choice"]
    assert costly
    assert all(part in run.stdout for part in ("Ana Ruiz", served["note"], *costly))
    run = cli("analyse", "-", input=RECORD)
    assert (run.returncode, run.stderr) == (0, "")
