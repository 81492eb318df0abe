import json
import os
import pty
import re
import subprocess

import pytest
from click.testing import CliRunner

from tablescribe.games.registry import rulesets
from tablescribe.service.cli import main
from tests.support.playing import ROOT, TABLE_RECORD
from tests.support.serving import TABLESCRIBE, Api, cli, process
from tests.support.wheels import Site


@pytest.fixture
def record(tmp_path):
    file = tmp_path / "game.txt"
    file.write_text(cli("simulate", "card-game", "--players", 3, "--seed", 5, "--option", "target=6").stdout)
    return file


def test_verify_gives_a_line_for_each_file_in_order(record, tmp_path):
    (tmp_path / "bad.txt").write_text(TABLE_RECORD + "bo mine 1")
    (tmp_path / "open.txt").write_text(TABLE_RECORD)
    run = cli("verify", "--json", record, tmp_path / "bad.txt", tmp_path / "none.txt", tmp_path)
    good, bad, missing, folder = map(json.loads, run.stdout.splitlines())
    assert (run.returncode, run.stderr, good["ok"], good["status"]) == (1, "", True, "finished")
    assert good["scores"][good["winners"][0]] >= 6
    assert (bad["ok"], bad["line"], bad["rule"], bad["status"]) == (False, 14, "card-game.turn", "playing")
    assert "cannot be read" in missing["message"]
    assert not folder["ok"]
    assert cli("verify", tmp_path / "open.txt").returncode == 0


def test_replay_calls_players_by_their_names(tmp_path):
    record = TABLE_RECORD.replace("\n\n", '\nnames: ana "Ana Ruiz"\n\n', 1)
    (file := tmp_path / "game.txt").write_text(record + "ana mine 2")
    told = cli("replay", file).stdout
    assert all(part in told for part in ("Ana Ruiz's 1st turn", "Ana Ruiz mines 2 iron", "ana is Ana Ruiz"))
    drawn = told.partition("Version")[2]
    assert all(part in drawn for part in ("Ana Ruiz's 1st turn", "── Ana Ruiz ", "Scores: Ana Ruiz 0, bo 0"))


def test_replay_tells_and_draws(tmp_path):
    (file := tmp_path / "game.txt").write_text(TABLE_RECORD + "ana mine 2\nshow pile-2 gold-3")
    assert "ana mines 2 iron from pile 2." in cli("replay", file).stdout
    drawn = cli("replay", file, "--at", 11).stdout
    assert all(part in drawn for part in ("│Pile 1", "iron (value 2)", "Awaiting: the card at pile-2"))
    assert "ends at version 12" in cli("replay", file, "--at", 13).stderr


def test_import_export_and_rebuild(record, tmp_path):
    db, out = ("--db", tmp_path / "a.db"), tmp_path / "out"
    game = cli("import", record, *db).stdout.split()[0]
    assert cli("export", game, "--format", "text", *db).stdout == record.read_text()
    assert cli("export", "--out", out, *db).returncode == 0
    exported = json.loads((out / f"{game}.json").read_text())
    assert cli("verify", out / f"{game}.json", "--receipt", f"{exported['version']}:{exported['hash']}").returncode == 0
    assert "already there" in cli("import", out / f"{game}.json", *db).stdout
    assert cli("rebuild", *db).stdout == "Rebuilt 1 logs\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("simulate chess", "no ruleset 'chess'"),
        ("simulate card-game --players 9", "2 to 4 players"),
        ("simulate card-game --option targte=3", "did you mean 'target'"),
        ("export abc --db none.db", "no database"),
        ("serve --db /dev/null/x.db --port 0", "cannot be used"),
        ("verify x --receipt 3", "a receipt is"),
    ],
)
def test_mistakes_get_a_message(arguments, message, tmp_path):
    run = cli(*arguments.split(), cwd=tmp_path)
    assert (bool(run.returncode), message in run.stderr, "Traceback" in run.stderr) == (True, True, False)


def test_every_command_has_help():
    assert {"serve", "verify", "check-game"} <= set(main.list_commands(None))
    assert all(len(command.help.split()) > 2 for command in main.commands.values())


def test_only_train_is_left_out_of_the_main_help():
    listed = CliRunner().invoke(main, ["--help"]).output.partition("Commands:\n")[2]
    assert set(main.list_commands(None)) - {line.split()[0] for line in listed.splitlines()} == {"train"}


def test_long_work_shows_progress_on_a_terminal(record):
    ours, theirs = pty.openpty()
    subprocess.run([TABLESCRIBE, "verify", *[record] * 20], stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    assert b"Verifying" in os.read(ours, 10_000)


def test_the_demo_makes_a_key_and_adds_its_samples_once(tmp_path):
    for _ in range(2):
        with process(tmp_path / "demo.db", "--demo", key="") as server, Api(server.url) as api:
            key = server.stdout.readline().split("#token=")[1].strip()
            [event] = api.read("tournaments", key)["tournaments"]
            public, archive = api.read("games", None)["games"], api.read(f"tournaments/{event['id']}/archive", key)
            assert (len(public), sum(game["disputes"] for game in public)) == (2 * len(rulesets()) + 1, 1)
    assert cli("verify", "-", input=json.dumps(archive)).returncode == 0
    assert (tmp_path / "demo.db.key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("source", ["wheel", "git", "windows"])
def test_the_installed_package_runs_outside_the_checkout(request, tmp_path, source):
    site, wanted = Site(tmp_path), f"git+{ROOT.as_uri()}"
    if source == "wheel":
        wanted = request.getfixturevalue("our_wheel")
    if source == "windows":
        # The manual's line, in a checkout as Git for Windows makes it: with CRLF, and plain files for symlinks.
        site.run("git", "clone", "-c", "core.symlinks=false", "-c", "core.autocrlf=true", ROOT, "checkout")
        page = (ROOT / "docs/getting-started.md").read_text()
        wanted = tmp_path / "checkout" / re.search(r"Scripts\\pip install (.+?);", page)[1]
    site.install(wanted)
    for name in rulesets() if source == "wheel" else ["card-game"]:
        (tmp_path / "game.txt").write_text(site.tablescribe("simulate", name, "--seed", "1"))
        assert "finished" in site.tablescribe("verify", "game.txt")
