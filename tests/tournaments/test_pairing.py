from collections import Counter
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tablescribe.events.types.tournament import Pairing, RoundPaired
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.tournaments import pairing
from tablescribe.tournaments.pairing import Past, pair, table_sizes


def rounds_of(players, size, count, seed=0, swiss=True, least=2):
    """Gives each round's tables and byes, with the past that it was paired under."""
    points, rounds, luck = {f"p{n}": 0.0 for n in range(players)}, [], Stream(str(seed), "test")
    for number in range(count):
        tables, byes = pair(points, size, least, past := Past(rounds), luck, swiss)
        yield tables, byes, past
        rounds.append(RoundPaired(number, "swiss", tuple(Pairing("", tuple(table)) for table in tables), tuple(byes)))
        for winner in [*byes, *map(luck.choice, tables)]:
            points[winner] += 6


@pytest.mark.parametrize("size", [2, 3, 4, 8])
@settings(max_examples=2)
@given(seed=st.integers(0, 1000), swiss=st.booleans())
def test_everyone_is_seated_exactly_once_in_every_field_from_2_to_100(size, seed, swiss):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pairing, "SEARCH_BOUND", 2000)
        patch.setattr(pairing, "SWAPS", 200)
        for players in range(2, 101):
            for tables, byes, _ in rounds_of(players, size, 2, seed, swiss):
                assert sorted([*byes, *(seat for table in tables for seat in table)]) == sorted(
                    f"p{n}" for n in range(players)
                )
                assert all(2 <= len(table) <= size for table in tables)
                assert len(byes) == (size == 2 and players % 2)


def test_uneven_numbers_give_smaller_tables():
    assert (table_sizes(25, 3, 2), table_sizes(5, 4, 2), table_sizes(5, 2, 2), table_sizes(5, 2, 1)) == (
        [3] * 7 + [2, 2],
        [3, 2],
        [2, 2],
        [2, 2, 1],
    )
    assert [sorted(map(len, tables)) for tables, _, _ in rounds_of(5, 2, 1, least=1)] == [[1, 2, 2]]


@pytest.mark.parametrize(("players", "size"), [(6, 2), (7, 2), (7, 3), (8, 3)])
def test_no_rematch_where_trying_every_seating_finds_none(players, size):
    for tables, byes, past in rounds_of(players, size, 4):
        if any(map(past.rematches, tables)):
            for order in permutations(f"p{n}" for n in range(players) if f"p{n}" not in byes):
                rest = iter(order)
                assert any(past.rematches([next(rest) for _ in table]) for table in tables)


def test_a_saturday_has_no_rematch_and_shares_out_first_seats_and_byes():
    day = list(rounds_of(24, 3, 6))
    assert not any(past.rematches(table) for tables, _, past in day for table in tables)
    firsts = Counter(table[0] for tables, _, _ in day for table in tables)
    assert (len(firsts), max(firsts.values()) <= 3) == (24, True)
    assert len({byes[0] for _, byes, _ in rounds_of(7, 2, 7)}) == 7


@pytest.mark.parametrize("size", [2, 3])
def test_swiss_seats_like_points_together_and_follows_its_seed(size):
    points = {f"p{n}": float(n % 2) for n in range(12)}
    first, again, other = (pair(points, size, 2, Past([]), Stream(seed, "r"), True)[0] for seed in "aab")
    assert first == again != other
    assert [{points[seat] for seat in table} for table in first] == [{1}] * (6 // size) + [{0}] * (6 // size)
