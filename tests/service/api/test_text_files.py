"""How files are decoded, and how commands save them."""

import codecs

import pytest

from tablescribe.games.kit.packs import pinned, read_toml
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Malformed
from tablescribe.inputs.text import read_text
from tests.support.playing import ROOT, TABLE_RECORD
from tests.support.serving import KEY, cli

TEXT = "Name\r\nAyşe\ufeff 李\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("charset", [None, "windows-1250"])
def test_a_byte_order_mark_decides_and_only_it_is_stripped(encoding, charset):
    assert read_text(f"\ufeff{TEXT}".encode(encoding), charset) == "Name\nAyşe\ufeff 李\n"


def test_a_file_of_another_kind_is_named_and_no_encoding_is_suggested():
    backup = (ROOT / "tests/fixtures/format-1/games.sqlite").read_bytes()
    workbook = (ROOT / "tests/fixtures/rosters/merged-header.xlsx").read_bytes()
    for data, kind in ((backup, "backup"), (workbook, "spreadsheet"), (b"\x1f\x8b\x08", "gzip"), (b"%PDF-1.7", "PDF")):
        with pytest.raises(Malformed, match=kind) as refused:
            read_text(data)
        assert "encoding" not in refused.value.message


@pytest.mark.parametrize(
    ("data", "line"),
    [
        ("Name\rBo\rAyşe".encode("cp1254"), 3),
        (codecs.BOM_UTF8 + b"a\n\xe9", 2),
        (TEXT.encode("utf-16") + b"a", 3),
        ("Name".encode("utf-16-le"), 1),
    ],
)
def test_anything_else_is_refused_with_its_line(data, line):
    with pytest.raises(Malformed, match=f"line {line}: .*save it as UTF-8.*name its encoding"):
        read_text(data)


@pytest.mark.parametrize("label", ["unicode_escape", "base64", "\udc80"])
def test_only_a_character_set_can_be_named(label):
    with pytest.raises(Malformed, match="not a known encoding"):
        read_text(b"Zo", label)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a = 1\nb\u00a0= 2", "line 2.*no-break space"),
        ("\u200ba = 1", "zero width space"),
        ("a = \u22121", "minus sign"),
        ("a = \u201cb\u201d", "curly quotes"),
    ],
)
def test_a_pack_names_the_character_that_spoils_it(text, cause):
    with pytest.raises(Malformed, match=cause):
        read_toml(text.encode())


def test_a_pack_that_a_browser_could_not_decode_is_refused():
    with pytest.raises(Malformed, match=r"line 2 .*UTF-8"):
        pinned(ruleset_named("card-game"), '\nnotice = "caf\ufffd"')


def test_an_exported_page_is_not_a_record(api):
    page = api.open().record("html")
    assert "this is a web page" in api.call("POST", "records", KEY, 400, content=page.encode()).json()["detail"]


@pytest.mark.parametrize(
    "command", ["simulate card-game --seed Zoë", "pack export card-game", "repair", "audit", "replay", "verify --json"]
)
def test_out_saves_what_would_be_printed(command, tmp_path):
    record, out = tmp_path / "game.txt", tmp_path / "out"
    record.write_text(f'names: ana "Zoë"\n{TABLE_RECORD}', "utf-8")
    words = command.split() + ([] if "card-game" in command else [str(record)])
    saved = cli(*words, "--out", str(out))
    assert (saved.returncode, saved.stdout) == (0, "")
    assert out.read_text("utf-8") == cli(*words).stdout


def test_out_spoils_no_file(tmp_path):
    (record := tmp_path / "game.txt").write_text(TABLE_RECORD)
    assert cli("verify", str(record), "--out", str(record)).returncode == 1
    assert cli("simulate", "chess", "--out", str(record)).returncode == 1
    assert record.read_text() == TABLE_RECORD
