"""A record that Windows PowerShell 5 has redirected to a file."""

import codecs
import json

import pytest

from tablescribe.events.text import read_text
from tests.serving import cli

NAMES = {"ana": "Zoë Łuczyńska 🎲", "bo": "李 Ольга"}


def redirected(output, code_page):
    lines = output.decode(code_page, "replace").rstrip("\n").split("\n")
    return codecs.BOM_UTF16_LE + "".join(f"{line}\r\n" for line in lines).encode("utf-16-le")


@pytest.fixture
def db(tmp_path):
    return str(tmp_path / "games.db")


def test_a_record_verifies_and_keeps_its_names(api, db, tmp_path):
    game, file = api.open(names=NAMES), tmp_path / "game"
    game.move("ana end")
    game.write("notes", {"text": "the café closes"})
    exported = cli("export", game.id, "--db", db).stdout.encode()
    assert json.loads(exported)["entries"] == json.loads(game.record())["entries"]
    fetched = [game.record(form).encode() for form in ("json", "text")]
    cases = [
        (output, page) for output in (exported, *fetched) for page in ("cp437", "cp850", "cp852", "cp866", "utf-8")
    ]
    for output, page in [*cases, (exported, "cp932"), (exported, "cp1252")]:
        file.write_bytes(redirected(output, page))
        assert cli("verify", file).returncode == 0, page
        assert f"ana is {NAMES['ana']}, bo is {NAMES['bo']}." in cli("replay", file).stdout, page


@pytest.mark.parametrize("page", ["cp437", "cp850", "cp852", "cp866"])
@pytest.mark.parametrize(
    "name", ["José", "Jürgen Groß", "O\u2019Brien", "Søren Ågård", "Dvořák", "Ольга", "王", "さくら"]
)
def test_one_name_is_enough_to_tell_the_code_page(name, page):
    assert read_text(redirected(f"# {name}".encode(), page)) == f"# {name}\n"


@pytest.mark.parametrize("word", ["Zoë", "Běž", "чай", "Ďáša", "«Müller» ±½", "├ ─ ┤"])
def test_what_was_typed_in_utf_16_is_left_alone(word):
    assert read_text(f"# {word}".encode("utf-16")) == f"# {word}"


def test_where_two_code_pages_fit_the_reader_is_asked(tmp_path):
    record = "ruleset: card-game\nseats: ana, bo\nseed: Žofie\n"
    (file := tmp_path / "game.txt").write_bytes(redirected(record.encode(), "cp850"))
    assert "line 3 could hold 'ś' from cp437 or 'Ž' from cp850" in cli("verify", file).stdout
    assert cli("verify", file, "--encoding", "cp850").returncode == 0
    assert read_text(file.read_bytes(), "850") == record
