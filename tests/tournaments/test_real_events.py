"""Real events, against the standings that were published for them. Each file names its source."""

import json
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations

import pytest

from tablescribe.projections.tournaments.standings import opponents
from tests.support.playing import CASES, needs_cases
from tests.support.tournament_days import Day

pytestmark = needs_cases


def case(name):
    return json.loads((CASES.parent / "tournaments" / f"{name}.json").read_text())


def scores(games):
    return [{str(one): mine, str(other): theirs} for one, other, mine, theirs in games if other]


def played(event):
    """Its rounds as tables made by hand. Whoever sits a round out is dropped."""
    day = Day(event["published"])
    for games in event["rounds"]:
        present = {str(player) for game in games for player in game[:2]}
        for player, is_in in day.tournament.players.items():
            if is_in and player not in present:
                day.drop(player)
        day.play(*scores(games), byes=[str(game[0]) for game in games if not game[1]])
    return day


def published(event, name):
    return {player: line[name] for player, line in event["published"].items()}


def test_the_points_of_a_chess_swiss():
    event = case("chess-lichess-9")
    assert played(event).column("points") == published(event, "points")


@pytest.mark.parametrize("name", ["netrunner-cobra-16", "netrunner-nrtm-9"])
def test_the_opponents_of_netrunner_events(name):
    """They have partial wins, which no game of ours gives, so the formula gets their own points."""
    event, points, rounds, met = case(name), Counter(), Counter(), defaultdict(list)
    for one, other, mine, theirs in (game for games in event["rounds"] for game in games):
        for player, share, opponent in ((one, mine, other), (other, theirs, one)):
            if player:
                points[str(player)] += share
                rounds[str(player)] += 1
                met[str(player)] += [str(opponent)] if opponent else []
    found = opponents({player: Fraction(points[player], rounds[player]) for player in rounds}, met)
    assert {player: float(mean) for player, mean in found.items()} == pytest.approx(
        published(event, "opponents"), abs=1e-5
    )


def test_the_cut_of_a_netrunner_event():
    event = case("netrunner-cobra-16")
    day, (semi_finals, (final, losers)) = played(event), map(scores, event["cut"])
    before = day.column("opponents")
    # A partial win counts whole here, which exchanges seeds 2 and 3. They meet either way.
    assert list(map(set, day.pair(top=4).tables)) == list(map(set, semi_finals))
    day.report(*semi_finals)
    assert day.pair(top=2).tables == [list(final)]
    # Its second table is for the two who lost, which an organiser adds as a play-off.
    assert set(list(day.column("rank"))[2:4]) == set(losers)
    day.reseat(2, losers)
    day.report(final, losers)
    assert day.column("opponents") == before
    assert list(day.column("rank").items())[:4] == list(published(event, "rank").items())[:4]


def test_the_order_of_a_pokemon_event():
    event = case("pokemon-tom-23")
    ours, theirs = played(event).column("rank"), published(event, "rank")
    # Player 13 left after one round, which the two systems weigh differently.
    stayed = sorted(theirs.keys() - {"13"}, key=theirs.get)
    assert [(one, other) for one, other in combinations(stayed, 2) if ours[one] > ours[other]] == []
    assert max(Counter(ours.values()).values()) <= 2
