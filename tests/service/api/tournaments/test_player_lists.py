"""The cases in fixtures/rosters have model-labelled names."""

import io
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tablescribe.events.errors import Malformed, TooLarge
from tablescribe.events.text import read_text
from tablescribe.tournaments.lists.roster import Choices, read_roster
from tests.playing import ROOT
from tests.service.test_tournaments import Event
from tests.serving import KEY, cli

CASES = ROOT / "tests/fixtures/rosters"
EXPECTED = [line.split("\t") for line in (CASES / "expected.tsv").read_text("utf-8").splitlines()[1:]]
OFFICE = "http://schemas.openxmlformats.org"
OPEN = "urn:oasis:names:tc:opendocument:xmlns"


def zipped(parts):
    out = io.BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return out.getvalue()


def xlsx(rows, more=""):
    cells = ("".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in row) for row in rows)
    sheet = "".join(f"<row>{row}</row>" for row in cells) + more
    links = f"{OFFICE}/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="a" Type="{}/{}" Target="{}"/></Relationships>'.format
    book = f'<workbook xmlns:r="{links}"><sheets><sheet name="A" sheetId="1" r:id="a"/></sheets></workbook>'
    return zipped(
        {
            "_rels/.rels": link(links, "officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": book,
            "xl/_rels/workbook.xml.rels": link(links, "worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{sheet}</sheetData></worksheet>",
        }
    )


def ods(rows, repeat=1):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'.format
    empty = row(1_000_000, '<table:table-cell table:number-columns-repeated="1024"/>')
    table = "".join(row(repeat, "".join(map(cell, cells))) for cells in rows) + empty
    spaces = " ".join(f'xmlns:{name}="{OPEN}:{name}:1.0"' for name in ("office", "table", "text"))
    body = f'<office:spreadsheet><table:table table:name="A">{table}</table:table></office:spreadsheet>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )


@pytest.mark.parametrize(("file", "names"), EXPECTED)
def test_the_cases(file, names):
    assert read_roster((CASES / file).read_bytes(), {}).names == names.split("|")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((name, "cp1252") for name in ("Zoé", "Þórður Guðnason", "Søren Kjær", "Niccolò", "O\u2019Neil", "Mª Muñoz")),
        *((name, "cp1252") for name in ("Tõnu Mägi", "JOSÉ\u2019s café", "Zoë Bœuf", "Miloš", "Ääriö", "à 5€")),
        ("Jiří Dvořák\nPetr Černý", "cp1250"),
        ("Νίκος Παππάς", "cp1253"),
    ],
)
def test_a_short_text_in_a_code_page(text, encoding):
    assert read_text(text.encode(encoding)) == text


def test_a_doubtful_encoding_is_refused_until_it_is_named():
    mixed = "Name\nJörg\n".encode() + "Michał Żak\n".encode("cp1250")
    with pytest.raises(Malformed, match="encoding is in doubt: line 3"):
        read_text(mixed)
    assert read_text("Szőke".encode("cp1250"), "Windows-1250") == "Szőke"
    assert read_text("Zoé".encode(), "ISO-8859-1") == read_text("Zoé".encode("cp1252"), "utf-8") == "Zoé"
    with pytest.raises(Malformed, match="not a known encoding"):
        read_text(b"Zo", "unicode_escape")


@pytest.mark.parametrize(
    ("saved", "names"),
    [
        ("Name\nAna\nSum\n", "Ana|Sum"),
        ("Name,Fee\nAna,5\nSum,5\n", "Ana|Sum"),
        ("Name,Fee\nAna,5\nBo,5\nSum,10\n", "Ana|Bo"),
        ("Name,Fee\nAna,5\nBo,5\nSum,10\nCy,5\n", "Ana|Bo|Sum|Cy"),
        ("Name,Club\nAna,N\n\nLate Arrival,\n\nExported on 2 May,\n2 players,\n", "Ana|Late Arrival"),
        ("Player,Role\nAna,Player\nBo,Judge\n", "Ana|Bo"),
    ],
)
def test_footers_are_passed_over_but_never_a_player(saved, names):
    assert read_roster(saved.encode(), {}).names == names.split("|")


def test_chosen_columns():
    saved = b"Open;;\nNr;Family;Given\n1;Li;Bo\n"
    for columns in ("given, family", "3,2"):
        assert read_roster(saved, {}, Choices(columns=columns)).names == ["Bo Li"]
    assert read_roster(b"Li, Bo\nAna\n", {}, Choices(header=False)).names == ["Li, Bo", "Ana"]


@pytest.mark.parametrize("save", [xlsx, ods])
def test_a_workbook(save):
    assert read_roster(save([["Open"], ["Club", "Name"], ["N", "Michał Żak"]]), {}).names == ["Michał Żak"]


@pytest.mark.parametrize(
    "save",
    [
        lambda: zipped({"content.xml": bytes(33 * 2**20)}),
        lambda: xlsx([["Name"]], '<row r="9000"><c r="ZZ9000"><v>1</v></c></row>'),
        lambda: ods([["Name"]], repeat=600_000),
    ],
)
def test_a_small_workbook_that_unfolds_past_the_limits(save):
    with pytest.raises(TooLarge):
        read_roster(save(), {})


def test_a_preview_and_then_a_large_export(api):
    event = Event(api)
    seen = event.send("POST", "players?dry_run=true", 200, content=(CASES / "footer.csv").read_bytes()).json()
    assert (seen["names"], seen["taken"], seen["columns"][2]) == (["Voss Mira", "Lund Ake"], [3], "Name")
    assert ([one["row"] for one in seen["passed_over"]], seen["encoding"]) == ([1, 2, 7, 8], "utf-8")
    assert event.send("POST", "players", 400, content=b"Who,As\nAna,x\n").json()["columns"] == ["Who", "As"]
    assert event.read()["players"] == []
    rows = ["Name" + ",Answer" * 29, *(f"Szőke {n}" + ",a longer answer" * 29 for n in range(2000))]
    headers = {"Content-Type": "text/csv; charset=windows-1250"}
    players = event.send("POST", "players", 201, content="\n".join(rows).encode("cp1250"), headers=headers).json()
    assert [player["name"] for player in players["players"]] == [f"Szőke {n}" for n in range(2000)]


def test_a_text_record_in_a_named_encoding(api, tmp_path):
    record = tmp_path / "game.txt"
    record.write_bytes(("# Szőke\n" + cli("simulate", "card-game", "--seed", "a").stdout).encode("cp1250"))
    assert "# Szőke" in cli("repair", str(record), "--encoding", "windows-1250").stdout
    api.call("POST", "records?charset=cp932x", KEY, 400, content=record.read_bytes())
    api.call("POST", "records?charset=windows-1250", KEY, 201, content=record.read_bytes())
