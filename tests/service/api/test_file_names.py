import pytest

from tablescribe.service.api.file_names import disposition, file_name
from tests.support.tournaments import Event


@pytest.mark.parametrize(
    ("title", "named"),
    [
        ("Spring Cup: final", 'filename="spring-cup-final-g1.txt"'),
        ('../a"; b\r\nSet-Cookie: c\u202e', 'filename="a-b-set-cookie-c-g1.txt"'),
        ("Zoë", "filename=\"zoe-g1.txt\"; filename*=UTF-8''zo%C3%AB-g1.txt"),
        ("杯", "filename=\"g1.txt\"; filename*=UTF-8''%E6%9D%AF-g1.txt"),
        ("a" * 300, f'filename="{"a" * 40}-g1.txt"'),
        ("", 'filename="g1.txt"'),
    ],
)
def test_only_a_titles_words_reach_the_header(title, named):
    assert disposition(file_name(title, "g1", suffix="txt")) == f"attachment; {named}"


def test_no_two_exports_share_a_name(api):
    paths = []
    for event in (Event(api, "abc"), Event(api, "abc")):
        [game] = event.pair()
        game.write("notes", {"move": 1, "text": "A note."})
        exports = ("archive", "standings?format=csv", "standings?format=csv&delimiter=semicolon")
        paths += [f"tournaments/{event.id}/{export}" for export in exports]
        paths += [f"games/{game.id}/record{query}" for query in ("", "?at=1", "?format=text")]
    assert len({api.call("GET", path, status=200).headers["content-disposition"] for path in paths}) == len(paths)
