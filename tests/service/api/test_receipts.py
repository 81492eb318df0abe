"""The dispute "They changed the result", from the cheat to the proof, and the receipts that settle it."""

import json
import shutil
import subprocess

import pytest
from click.testing import CliRunner

from tablescribe.events.signing import read_note, read_signer, read_verifier
from tablescribe.inputs.errors import Malformed
from tablescribe.service.auth import roles
from tablescribe.service.cli import main
from tablescribe.service.cli.shared import opened_store
from tablescribe.service.runtime.app import services_for
from tests.support.histories import rehashed
from tests.support.playing import ROOT
from tests.support.receipts import HOST, PUBLIC, STRANGER, receipt
from tests.support.serving import KEY, Api, required, running
from tests.support.tournaments import Event


@pytest.fixture
def verdict(tmp_path):
    def run(record, note=None, *flags):
        (tmp_path / "record.json").write_text(json.dumps(record))
        if note:
            (tmp_path / "receipt.txt").write_bytes(note if isinstance(note, bytes) else note.encode())
            flags += ("--receipt", str(tmp_path / "receipt.txt"))
        result = CliRunner().invoke(main, ["verify", "--json", str(tmp_path / "record.json"), *flags])
        report = json.loads(result.stdout)
        assert result.exit_code == (not report["ok"])
        return report["ok"], report.get("receipts")

    return run


def signed(record, signer):
    """As a host that has rewritten its log would export it."""
    record = rehashed(record)
    lines = f"tablescribe/{record['id']}\n{record['version']}\n{record['hash']}\n{record['entries'][-1]['time']}\n"
    return record | {"receipt": signer.sign(lines)}


def test_the_published_examples():
    """From c2sp.org/signed-note, and from the documentation of golang.org/x/mod/sumdb/note."""
    key = read_verifier("example.com/foo+530d903a+AekyeRrm56hApGFkyQR4ZCbV54Id2LKaANYcrnKv3U2k")
    note = (
        "This is an example message.\n\n— example.com/foo "
        "Uw2QOkn8srV1yJGh2VYRlL1Tnagv1YEq6TfXppzi2ONncAlTgK7Ztg1ERYNZXsYjOBH3mFXmRKuwHjG1Yu72IneyaQM=\n"
    )
    assert key.signed(read_note(note))
    assert not key.signed(read_note(note.replace("an example", "another")))
    signer = read_signer("PRIVATE+KEY+PeterNeumann+c74f20a3+AYEKFALVFGyNhPJEMzD1QIDr+Y7hfZx09iUvxdXHKDFz")
    assert str(signer.verifier) == "PeterNeumann+c74f20a3+ARpc2QcUPDhMQegwxbzhKqiBfsVkmqq/LDE4izWy10TW"
    text = "If you think cryptography is the answer to your problem,\nthen you don't know what your problem is.\n"
    assert signer.sign(text) == (
        f"{text}\n— PeterNeumann "
        "x08go/ZJkuBS9UG/SffcvIAQxVBtiFupLLr8pAcElZInNIuGUgYN1FFYC2pZSNXgKvqfqdngotpRZb6KE6RyyBwJnAM=\n"
    )
    for bad in (str(key)[:-1], str(key).replace("Aeky", "Aekz"), signer.private_text()):
        with pytest.raises(Malformed):
            read_verifier(bad)


def test_they_changed_the_result(api, verdict, tmp_path):
    game = api.open(mode="table")
    game.write("conclusions", {"scores": {"ana": 20, "bo": 12}, "reason": "time"})
    kept, honest = game.read("slip", "ana")["note"], game.read("record")
    assert kept == receipt(api, f"games/{game.id}") == honest["receipt"]
    last = honest["entries"][-1]
    assert kept.split("\n")[:4] == [f"tablescribe/{game.id}", str(last["seq"]), last["hash"], last["time"]]
    assert verdict(honest, kept) == (True, "ok")

    def swapped():
        record = json.loads(json.dumps(honest))
        ending = json.dumps(last).replace('"ana"', '"?"').replace('"bo"', '"ana"').replace('"?"', '"bo"')
        record["entries"][-1] = json.loads(ending)
        return record

    cheat = signed(swapped(), HOST)
    assert verdict(cheat) == (True, "ok")
    assert verdict(cheat, kept) == (False, "contradicted")
    assert verdict(signed(honest | {"entries": honest["entries"][:-1]}, HOST), kept) == (False, "contradicted")
    assert verdict(rehashed(swapped())) == (False, "contradicted")

    disowned = swapped()
    disowned["entries"][0]["events"][0]["key"] = str(STRANGER.verifier)
    disowned = signed(disowned, STRANGER)
    assert verdict(disowned, kept, "--key", PUBLIC) == (False, "contradicted")
    assert verdict(disowned, None, "--key", PUBLIC) == (False, "forged")

    # Nor can a player frame an honest host.
    assert verdict(honest, kept.replace(honest["hash"], cheat["hash"])) == (False, "forged")
    assert verdict(honest, signed(swapped(), STRANGER)["receipt"]) == (False, "forged")
    assert verdict(honest, receipt(api, f"games/{api.open().id}")) == (False, None)

    node = [required(shutil.which("node"), "node"), ROOT / "docs/examples/check-record.mjs"]
    forged = kept.replace(last["time"], "2020-01-01T00:00:00Z")
    for record, note, said in ((honest, kept, "holds"), (cheat, kept, "contradicted"), (honest, forged, "forged")):
        verdict(record, note)
        run = subprocess.run([*node, "record.json", "receipt.txt"], cwd=tmp_path, capture_output=True, text=True)
        assert (run.returncode, said in run.stdout + run.stderr) == (said != "holds", True)


def test_a_receipt_as_people_save_it(api, verdict):
    record = api.open().read("record")
    note = record["receipt"]
    for saved in (note.replace("\n", "\r\n"), "\ufeff" + note, note.rstrip(), note + "\n", note.encode("utf-16")):
        assert verdict(record, saved) == (True, "ok")


def test_an_archive_and_a_delayed_viewer(api, verdict, monkeypatch):
    event = Event(api, "ab", table_size=2, delay=60)
    early = event.read("archive")
    [game] = event.pair()
    game.write("notes", {"move": 1, "text": "later"})
    archive, notes = event.read("archive"), [receipt(api, f"tournaments/{event.id}"), receipt(api, f"games/{game.id}")]
    assert [log["entries"][0]["events"][0]["key"] for log in (archive, *archive["games"])] == [PUBLIC] * 2
    assert [verdict(archive, note) for note in (*notes, early["receipt"])] == [(True, "ok")] * 3
    assert verdict(early, notes[0]) == (False, "contradicted")
    first = archive["games"][0]["entries"][0]["time"]
    monkeypatch.setattr(roles, "seconds_until", lambda time, delay: time > first)
    assert receipt(api, f"games/{game.id}", event.tokens["viewer"]).split("\n")[1] == "1"


def test_forks_and_typed_records_pin_the_key(api):
    game = api.open()
    assert api.read("key", None) == {"key": PUBLIC}
    for id_ in (game.id, game.write("forks", {})["id"], api.load(game.record("text")).id):
        assert api.read(f"games/{id_}/record")["entries"][0]["events"][0]["key"] == PUBLIC


def test_logs_from_before_keys_and_from_another_host(api, verdict, tmp_path):
    old = api.load((ROOT / "tests/fixtures/format-1/card-game.json").read_bytes()).read("record")
    assert [verdict(old), verdict(old, old["receipt"])] == [(True, None), (False, None)]
    assert verdict(old, old["receipt"], "--key", PUBLIC) == (True, "ok")
    record = api.open(mode="table").read("record")
    with (
        opened_store(str(tmp_path / "other.db"), create=True) as store,
        running(store, services=services_for(store, "another key")) as url,
        Api(url) as other,
    ):
        other.call("POST", "records", "another key", 201, json=record)
        moved, key = other.read(f"games/{record['id']}/record", "another key"), other.read("key", None)["key"]
    assert verdict(moved) == (True, None)
    assert verdict(moved, moved["receipt"]) == (False, None)
    assert verdict(moved, moved["receipt"], "--key", PUBLIC) == (False, "forged")
    assert verdict(moved, signed(moved, STRANGER)["receipt"]) == (False, "forged")
    assert [verdict(moved, record["receipt"]), verdict(moved, None, "--key", key)] == [(True, "ok")] * 2


def test_the_key_outlasts_the_admin_key_and_signs_exports(api, store, db, monkeypatch):
    game, run = api.open(), CliRunner().invoke
    assert "receipt" not in json.loads(run(main, ["export", game.id, "--db", db]).stdout)
    private = run(main, ["key", "--private", "--db", db], env={"TABLESCRIBE_ADMIN_KEY": KEY}).stdout
    monkeypatch.setenv("TABLESCRIBE_SIGNING_KEY", private)
    assert services_for(store, "a new admin key").keys.public == PUBLIC
    assert json.loads(run(main, ["export", game.id, "--db", db]).stdout) == json.loads(game.record())
