"""Free text is bound as names are: it reads as typed, cannot be altered, and can be erased for good."""

import json
import pickle
from hashlib import sha256
from pathlib import Path

import pytest

from tablescribe.commands.erasing import erase_texts
from tablescribe.events.entry import Author, now
from tablescribe.events.stores import log
from tablescribe.inputs.errors import Problem
from tablescribe.projections.stored.game_list import stored_history
from tablescribe.projections.stored.text_search import texts_mentioning
from tablescribe.projections.texts import bound_texts, mentions, plain_texts
from tablescribe.projections.tournaments.tournament import extended
from tablescribe.replays.checks.verification import verify
from tablescribe.service.cli.shared import opened_store
from tablescribe.tournaments.archive import verify_archive
from tablescribe.tournaments.draft import TournamentDraft
from tablescribe.tournaments.erasing import erase_tournament_texts
from tests.support.playing import ROOT
from tests.support.serving import Api, running
from tests.support.tournaments import Event

ADMIN = Author("admin")


def verified(record):
    return verify(json.dumps(record).encode())


def in_files(db, word):
    return any(word.encode() in path.read_bytes() for path in Path(db).parent.glob(Path(db).name + "*"))


def talked_over(api):
    """A game with the word Quill in thirteen fields."""
    game = api.open(title="Quill's day", person="Quill")
    game.write("actions", {"text": "ana mine 1", "person": "Quill"})
    game.write("notes", {"text": 'Quill said "bound":{ 🙂'})
    game.write("disputes", {"reason": "Quill peeked"})
    game.write("rulings", {"move": 2, "rule": "Quill's rule", "reasons": "Quill did", "judge": "Quill"})
    for path in ("hold", "resume", "peeks", "undo", "redo"):
        game.write(path, {"reason": f"Quill, {path}"})
    return game


def erase_all(store, game):
    history = stored_history(store, game)
    after, write = erase_texts(history, [text.at for text in bound_texts(history)], ADMIN, now())
    log.commit(store, [write])
    return after


@pytest.mark.stores("sqlite", "postgres")
def test_every_text_reads_as_typed_and_is_outside_the_chain_until_it_is_erased(api, store):
    game = talked_over(api)
    record, entries = game.read("record"), game.read("events")["entries"]
    assert "Quill" not in json.dumps(record["entries"])
    assert json.dumps(entries).count("Quill") == len(texts_mentioning(store, ["quill"])) == 13
    assert verified(record).problem is None
    history = pickle.loads(pickle.dumps(stored_history(store, game.id)))
    assert (history.opened.title, plain_texts(history)) == ("Quill's day", [])

    after = erase_all(store, game.id)
    assert after.entries == stored_history(store, game.id).entries
    assert erase_texts(after, [text.at for text in bound_texts(history)], ADMIN, now()) == (after, None)
    answers = [game.read(path) for path in ("", "audit", "replay", "record", "state")]
    answers += [game.read("events", include="story"), game.read("record", at=5), api.read("games")]
    assert "Quill" not in json.dumps(answers)
    assert (api.read("games")["games"][0]["title"], game.read("audit")["fault"]) == ("(erased)", None)
    assert game.read("record")["entries"][:-1] == record["entries"]
    assert texts_mentioning(store, ["Quill"]) == []


def test_a_served_entry_and_its_text_check_as_the_docs_say(api):
    game = api.open()
    receipt = game.write("notes", {"text": "Café"})
    first, note = game.read("events")["entries"]
    assert receipt["events"] == note["events"] == [{"type": "noted", "move": 1, "text": "Café"}]
    salt = game.read("record")["texts"]["2"]["/events/0/text"]["salt"]
    assert note["bound"] == {"/events/0/text": sha256(f'["{salt}","/events/0/text","Café"]'.encode()).hexdigest()}
    note["events"][0]["text"] = ""
    claimed, body = note.pop("hash"), json.dumps(note, sort_keys=True, separators=(",", ":"))
    assert sha256((first["hash"] + body).encode()).hexdigest() == claimed


def test_a_text_that_is_altered_moved_or_added_fails_and_one_that_is_left_out_does_not(api, store):
    game = talked_over(api)
    record = game.read("record")
    note = record["texts"]["3"]
    altered = {"/events/0/text": note["/events/0/text"] | {"text": "Other words"}}
    for texts in ({"3": altered}, {"4": note}, {"3": {"/by/person": note["/events/0/text"]}}):
        assert "is not one that it binds" in verified(record | {"texts": texts}).problem.message
    assert verified(record | {"texts": {}}).problem is None
    with store.transaction() as sql:
        sql.run("update labels set value = ? where name = 'text/3'", (json.dumps(altered),))
    with running(store) as url, Api(url) as restarted:
        assert "entry 3" in restarted.read(f"games/{game.id}/audit")["fault"]


def test_an_official_strikes_out_a_note_and_no_export_brings_it_back(api, db, tmp_path):
    game = api.open(mode="table", seed=None)
    seq = game.write("notes", {"text": "Quill smells", "person": "Quill's foe"}, "ana")["version"]
    judges = game.write("notes", {"text": "Watch this table"}, "judge")["version"]
    older = game.read("record")

    def strike(seq, by, status):
        return api.call("DELETE", f"games/{game.id}/notes/{seq}", game.tokens[by], status).json()

    for refused in ((seq, "ana", 403), (seq, "viewer", 403), (judges, "scribe", 403), (1, "judge", 404)):
        strike(*refused)
    assert in_files(db, "Quill")
    assert [strike(seq, "scribe", 200)["version"] for _ in range(2)] == [4, 4]
    assert not in_files(db, "Quill")
    audit = game.read("audit")
    assert [one["story"] for one in audit["erasures"]] == ["The note in entry 2 is struck out."]
    assert [one["in_force"] for one in audit["notes"]] == [False, True]
    api.call("POST", "records", status=409, json=older)
    moved = tmp_path / "other.db"
    with opened_store(str(moved), create=True) as other, running(other) as url, Api(url) as there:
        there.call("POST", "records", status=201, json=game.read("record") | {"texts": older["texts"]})
        told = [one["story"] for one in there.read(f"games/{game.id}/audit")["notes"]]
        assert told == ["A note on move 1: (erased)", "A note on move 1: Watch this table"]
        assert not in_files(moved, "Quill")


def test_a_tournaments_name_goes_with_its_tables_titles_also_where_its_archive_was_imported(api, store, db, tmp_path):
    event = Event(api, ["Ana", "Bo"], name="Quill Cup", table_size=2, mode="table")
    [table] = event.pair()
    event.write("rounds/1/cancel", {"reason": "Quill was late"})
    older, moved = event.read("archive"), tmp_path / "other.db"
    with pytest.raises(Problem, match="not one that it binds"):
        verify_archive(json.dumps(older).replace('"Quill Cup"', '"Other Cup"'))
    with opened_store(str(moved), create=True) as other, running(other) as url, Api(url) as there:
        there.call("POST", "records", status=201, json=older)
        assert there.read(f"tournaments/{event.id}")["name"] == "Quill Cup"
        draft = TournamentDraft(extended(None, store.read(event.id)), ADMIN, now())
        chosen = [text.at for text in bound_texts(draft.tournament)]
        erase_tournament_texts(draft, chosen, [stored_history(store, table.id)])
        log.commit(store, [draft.write])
        there.call("POST", "records", status=201, json=event.read("archive"))
        there.call("POST", "records", status=409, json=older)
        for server, file in ((api, db), (there, moved)):
            shown = server.read(f"tournaments/{event.id}")
            assert (shown["name"], shown["cancelled"][0]["reason"]) == ("(erased)", "(erased)")
            assert not in_files(file, "Quill")


def test_an_earlier_releases_texts_are_listed_as_plain():
    archive = verify_archive((ROOT / "tests/fixtures/format-1/tournament.json").read_text())
    tournament = archive.tournament
    assert (plain_texts(tournament)[0].text, bound_texts(tournament)) == (tournament.opened.name, [])


@pytest.mark.parametrize(
    ("text", "name", "found"),
    [
        ("RUIZ, Ana!", "Ana Ruiz", True),
        ("Zoe's card", "Zoë", True),
        ("obrien won", "O'Brien", True),
        ("我看到李明了", "李明", True),
        ("Sam Leeson", "Sam Lee", False),
        ("banana", "Ana", False),
    ],
)
def test_a_name_is_found_in_a_text_by_its_whole_words(text, name, found):
    assert mentions(text, name) == found
