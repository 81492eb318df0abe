"""The result sheet as a pure function. Every value is worked out by hand from docs/judging.md."""

import pytest

from tablescribe.projections.sheet import Ranking, ResultSheet, SeatResult, make_sheet

SCORES = {"cy": 5, "ana": 20, "bo": 16}


def test_a_score_and_its_adjustment_stay_apart():
    sheet, winners = make_sheet("reported", SCORES, {"ana": -3}, {}, Ranking())
    assert sheet == ResultSheet(
        "reported",
        {
            "cy": SeatResult(5, 0, 5, "played", 3),
            "ana": SeatResult(20, -3, 17, "played", 1),
            "bo": SeatResult(16, 0, 16, "played", 2),
        },
    )
    assert winners == ("ana",)


@pytest.mark.parametrize(
    ("adjustments", "statuses", "ranking", "places", "winners"),
    [
        ({"ana": -5}, {}, Ranking(), [3, 2, 1], ("bo",)),
        ({"ana": -4}, {}, Ranking(), [3, 1, 1], ("ana", "bo")),
        ({"ana": -4}, {}, Ranking(ties={"cy": 9, "ana": 1, "bo": 2}), [3, 2, 1], ("bo",)),
        ({"ana": -15, "bo": -11}, {}, Ranking(), [1, 1, 1], ("cy", "ana", "bo")),
        ({"cy": -9}, {}, Ranking(given={"cy": 1, "ana": 2, "bo": 2}), [1, 2, 2], ("cy",)),
        ({}, {"ana": "disqualified"}, Ranking(), [2, 3, 1], ("bo",)),
        ({}, {"cy": "disqualified"}, Ranking(given={"cy": 1, "ana": 3, "bo": 2}), [3, 2, 1], ("bo",)),
        ({}, {"ana": "no-show", "bo": "withdrawn"}, Ranking(), [1, 2, 3], ("cy",)),
        ({}, dict.fromkeys(SCORES, "no-show"), Ranking(), [3, 1, 2], ()),
        ({}, {}, Ranking(out=["ana"]), [2, 3, 1], ("bo",)),
        ({}, {}, Ranking(decided=False), [3, 1, 2], ()),
        ({}, {"ana": "disqualified"}, None, [None, None, None], ()),
    ],
)
def test_places_and_winners(adjustments, statuses, ranking, places, winners):
    sheet, found = make_sheet("reported", SCORES, adjustments, statuses, ranking)
    assert ([line.place for line in sheet.seats.values()], found) == (places, winners)
    assert [line.status for line in sheet.seats.values()] == [statuses.get(seat, "played") for seat in SCORES]
