import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablescribe.inputs.errors import Problem
from tablescribe.tournaments.lists.roster import read_roster


def names(data):
    return read_roster(data if isinstance(data, bytes) else data.encode(), {"p1": "Taken"}).names


@pytest.mark.parametrize(
    "saved",
    [
        'name\nJosé\n"Li, Bo"\n',
        "NAME\r\nJosé\r\nLi, Bo\r\n",
        'Club,Player Name,Paid\nNorth, José ,yes\n,,\nSouth,"Li, Bo",\n'.encode("utf-8-sig"),
        "Players;;\n\nNr;Name;Fee\n1;Jose\u0301;2,50\n;;\n2;Li, Bo;2,50\n;Total;5\n",
        "sep=;\nName;Club\nJosé;\nName;Club\nLi, Bo;\n",
        "Saturday, 2 May\nname\tclub\nJosé\tNorth\nLi,\u00a0Bo\t\n".encode("utf-16"),
        'First name,Last name\nJosé,\n"Li,",Bo\n',
        'Name,Surname\nJosé,\n"Li,",Bo\n',
        'Player,Name\n1,José\n2,"Li, Bo"\n',
        "Player #;Name\n1;José\n2;Li, Bo\n",
        "Player\tName\n1\tJosé\n2\tLi, Bo\n",
    ],
)
def test_a_roster_as_spreadsheets_save_it(saved):
    assert names(saved) == ["José", "Li, Bo"]


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("Title\nname\nAna\n\nBo\nANA\n", "row 3 and row 6 are both 'ANA'"),
        ("name\ntaken\n", "player p1 and row 2"),
        ("name,club\nAna,North\n,South\n", "row 3: it has no name"),
        ("name,club\nLi, Bo,North\n", "row 2 has more cells"),
        ("name\n" + "x" * 41, "at most 40"),
        ('name\n"Ana\nBo\n', "quote left open"),
        ("Name,Saturday Open\nDate,today\n\nName,Club\nAna,N\n", "rows 1 and 4 both look like the header"),
        ("Ana\nBo\n", "no header row"),
        (b"PK\x03\x04\x00", "cannot be opened"),
        (b"\x89PNG\r\n\x1a\n\0", "not a text file"),
        ("name\nO'Neil\nO\u2019Ne\u00adil\u200e\n", "row 2 and row 3 are both"),
        ("Who,As\nMira,Player\nTam,Judge\n", "no header row"),
        ("Name,Mail,Club\nAna,a@x.org,N\n\n,b@x.org,S\n", "row 4: it has no name"),
    ],
)
def test_a_bad_roster_names_its_rows(saved, message):
    with pytest.raises(Problem, match=message):
        names(saved)


@settings(max_examples=300)
@given(st.binary(max_size=40) | st.text('name,;\t"\n\r é=', max_size=40).map(lambda text: f"name{text}".encode()))
def test_any_file_gives_tidy_names_or_a_clear_error(data):
    try:
        found = names(data)
    except Problem:
        return
    assert all(name == name.strip() and 0 < len(name) <= 40 for name in found)
