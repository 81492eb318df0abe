"""The cases in fixtures/rosters have model-labelled names."""

import pytest

from tablescribe.inputs.errors import Malformed, TooLarge
from tablescribe.tournaments.lists.roster import Choices, read_roster
from tests.support.rosters import CASES, ods, two_sheets, zipped
from tests.support.serving import KEY, cli
from tests.support.tournaments import Event

EXPECTED = [line.split("\t") for line in (CASES / "expected.tsv").read_text("utf-8").splitlines()[1:]]
OFFICE = "http://schemas.openxmlformats.org"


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


@pytest.mark.parametrize(("file", "names", "charset"), EXPECTED)
def test_the_cases(file, names, charset):
    data = (CASES / file).read_bytes()
    if charset or names.startswith("(refused"):
        with pytest.raises(Malformed, match=r"line \d: .*UTF-8.*xlsx.*name its encoding"):
            read_roster(data, {})
    if not names.startswith("(refused"):
        assert read_roster(data, {}, Choices(charset or None)).names == names.split("|")


@pytest.mark.parametrize(
    ("saved", "names"),
    [
        ("Name\nAna\nSum\n", "Ana|Sum"),
        ("Name,Fee\nAna,5\nSum,5\n", "Ana|Sum"),
        ("Name,Fee\nAna,5\nBo,5\nTotal,10\n", "Ana|Bo"),
        ("Name,Club\nAna,N\n\nLate Arrival,\n\n,Exported on 2 May\n", "Ana|Late Arrival"),
        ("name,first_name,last_name\nTam Reed,,Reed\n,Bo,Li\nX,Cy,Ng\n", "Tam Reed|Bo Li|Cy Ng"),
        ("Full name,First name,Last name\nTam Reed,,\n,Bo,Li\n", "Tam Reed|Bo Li"),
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


def test_a_first_row_that_is_taken_for_titles_is_listed():
    roster = read_roster(b"Ana;North\nBo;South\n", {}, Choices(columns="1"))
    assert (roster.names, [(one.row, one.text) for one in roster.passed_over]) == (["Bo"], [(1, "Ana, North")])


def test_a_sheet_is_named_and_chosen_and_rows_are_left_out(api):
    event = Event(api)

    def send(query, status):
        return event.send("POST", f"players?{query}", status, content=two_sheets()).json()

    seen = send("dry_run=true", 200)
    assert (seen["sheet"], seen["sheets"], seen["names"]) == ("A", ["A", "Today"], ["Old Hand"])
    seen = send("dry_run=true&sheet=Today", 200)
    assert (seen["names"], seen["rows"]) == (["Ana Ruiz", "Bo Chen"], [2, 3])
    assert "A, Today" in send("sheet=Tomorrow", 400)["detail"]
    send("skip=two", 400)
    assert send("columns=Who", 400)["sheets"] == ["A", "Today"]
    assert [player["name"] for player in send("sheet=Today&skip=2", 201)["players"]] == ["Bo Chen"]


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


def test_an_updated_sheet_adds_only_its_new_names(api):
    event = Event(api, ["Ana O'Neil", "Bo"])
    event.send("PATCH", "players/p2", 200, json={"dropped": True})
    sheet = "Name\nCy\nANA O\u2019NEIL\nBo\nDee\n".encode()

    def send(query, status, content=sheet):
        return event.send("POST", f"players?{query}", status, content=content).json()

    assert send("", 422)["field"] == "only_new"
    seen = send("only_new=true&dry_run=true", 200)
    assert (seen["names"], seen["already_entered"]) == (["Cy", "Dee"], ["ANA O\u2019NEIL", "Bo"])
    assert "row 4 and row 6 are both 'Bo'" in send("only_new=true", 422, sheet + b"Bo\n")["detail"]
    assert [player["id"] for player in send("only_new=true", 201)["players"]] == ["p3", "p4"]
    before = event.read()
    assert send("only_new=true", 201)["players"] == []
    send("only_new=true", 400, b"Name\n")
    assert event.read() == before
    event.write("players", {"players": ["cy", "Eli"]}, only_new="true")
    players = [(player["name"], player["dropped"]) for player in event.read()["players"]]
    assert players == [("Ana O'Neil", False), ("Bo", True), ("Cy", False), ("Dee", False), ("Eli", False)]
