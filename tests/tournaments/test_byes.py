"""Nobody gets a bye that the organiser did not expect."""

from itertools import product
from string import ascii_lowercase

import pytest

from tablescribe.inputs.errors import Problem
from tests.support.tournament_days import Day


def test_one_bye_among_eight_is_refused():
    with pytest.raises(Problem, match="byes: the other 7 players do not fill tables of 2"):
        Day("abcdefgh").preview(byes=["a"])


@pytest.mark.parametrize("method", ["swiss", "random"])
@pytest.mark.parametrize("size", [2, 3])
def test_every_mix_of_named_tables_and_byes(size, method):
    for count, named, fixed in product(range(4, 10), range(4), (0, 2, 3)):
        if (rest := count - named - fixed) < 0:
            continue
        players = list(ascii_lowercase[:count])
        wishes = {"method": method, "byes": players[:named], "tables": [players[-fixed:]] if fixed else []}
        left_over = rest % 2 if size == 2 else int(rest == 1)
        # Only an odd field at tables of two has a bye that nobody asked for.
        unavoidable = size == 2 and count % 2 and not named and rest > 1
        if (left_over and not unavoidable) or not rest + fixed:
            with pytest.raises(Problem):
                Day(players, size).preview(**wishes)
        else:
            byes = Day(players, size).preview(**wishes).byes
            assert (byes[:named], len(byes)) == (players[:named], named + left_over)
