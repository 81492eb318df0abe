"""The league: its points, and its ratings as a projection."""

from collections import Counter
from random import Random

import pytest
from openskill.models import PlackettLuce

from tablescribe.club import league_totals, ratings
from tablescribe.service.cli.shared import opened_store
from tests.support.club import Club
from tests.support.publishing import content, files_in, publish
from tests.support.serving import Api, cli, running
from tests.support.tournaments import Event

both_stores = pytest.mark.stores("sqlite", "postgres")


@pytest.fixture
def club(api):
    return Club(api, "Ana", "Bo", "Cy", "Di")


def rated(games):
    """By openskill alone, from each game's scores in the order of play."""
    model, known = PlackettLuce(), {}
    for scores in games:
        teams = [[known.get(seat) or model.rating()] for seat in scores]
        after = model.rate(teams, scores=list(scores.values()))
        known |= {seat: team[0] for seat, team in zip(scores, after, strict=True) if seat != "guest"}
    return {seat.title(): round(rating.ordinal(), 2) for seat, rating in known.items()}


@both_stores
def test_a_league_worked_out_by_hand(club, api):
    club.result("2026-03-01", ana=9, bo=5, cy=5)  # 6, 1.5, 1.5
    club.result("2026-03-08", bo=7, guest=6, ana=2)  # 6, 3, 0
    event = Event(api, table_size=2, played_on="2026-03-15")
    event.write("players", {"players": [{"member": club.ids[who]} for who in ("ana", "cy", "di")]})
    [table] = event.pair(tables=[["p1", "p2"]], byes=["p3"])
    table.write("conclusions", {"reason": "time", "scores": {"p1": 1, "p2": 4}})  # 0, 6
    [table] = event.pair(tables=[["p1", "p3"]], byes=["p2"])
    table.write("conclusions", {"reason": "time", "scores": {"p1": 8, "p3": 4}})
    event.write("rounds/2/cancel", {"reason": "Wrong", "discard": True})
    club.game("ana", "di", result={"reason": "void"})
    club.game("ana", "di", "robot", bots=["robot"], result={"reason": "time", "scores": {"di": 5}})
    club.game("ana", "di")
    cards = [(1, "Bo", 2, 7.5), (1, "Cy", 2, 7.5), (3, "Ana", 3, 6)]
    assert club.league("rank", "name", "games", "points") == cards
    assert club.league("name", "points", since="2026-03-08", until="2026-03-08") == [("Bo", 6), ("Ana", 0)]
    games = [{"ana": 9, "bo": 5, "cy": 5}, {"bo": 7, "guest": 6, "ana": 2}, {"ana": 1, "cy": 4}]
    assert dict(club.league("name", "rating")) == rated(games)
    assert dict(club.league("name", "rating", until="2026-03-08")) == rated(games[:2])
    club.game("ana", "di", ruleset="explorers", mode="table", result={"reason": "time", "won": True})
    assert club.league(ruleset="explorers") == [("Ana", 1, 6, None), ("Di", 1, 6, None)]
    assert club.league("rank", "name", "games", "points", ruleset="card-game") == cards
    assert (club.league("rank", "name", offset=2, limit=1), api.read("league", limit=3)["next"]) == ([(2, "Cy")], 3)
    page = club.page("ana")
    met = [(one["name"], one["wins"], one["draws"], one["losses"]) for one in page["head_to_head"]]
    assert met == [("Bo", 1, 0, 1), ("Cy", 1, 0, 1)]
    chart = [point["rating"] for point in page["results"][0]["ratings"]]
    assert chart == [rated(games[:upto])["Ana"] for upto in (1, 2, 3)]


@both_stores
def test_ratings_follow_every_correction(club, api, monkeypatch):
    monkeypatch.setattr(ratings, "STEP", 7)
    monkeypatch.setattr(league_totals, "KEPT", 3)
    luck, games, hidden = Random(1), {}, set()
    for _ in range(45):
        day, change = f"2026-03-{luck.randint(10, 15)}", luck.choice(["new", "new", "score", "day", "hide"])
        game = luck.choice(list(games)) if games else None
        if change == "new" or not game:
            scores = {seat: luck.randrange(4) for seat in luck.sample([*club.ids, "guest"], luck.randint(2, 4))}
            games[club.result(day, **scores)] = [day, scores]
        elif game in hidden:
            game.write("restore", status=200)
            hidden.remove(game)
        elif change == "score":
            games[game][1] = {seat: luck.randrange(4) for seat in games[game][1]}
            game.write("conclusions", {"reason": "time", "scores": games[game][1]}, status=None)
        elif change == "day":
            games[game][0] = day
            club.patch(f"games/{game.id}", played_on=day)
        else:
            api.call("DELETE", f"games/{game.id}", status=200)
            hidden.add(game)
        in_order = sorted((games[one] for one in games if one not in hidden), key=lambda one: one[0])
        assert dict(club.league("name", "rating")) == rated(scores for _, scores in in_order)
        since = f"2026-03-{luck.randint(11, 14)}"
        seated = [seat.title() for played, scores in in_order if played >= since for seat in scores if seat != "guest"]
        assert dict(club.league("name", "games", since=since)) == Counter(seated)


def test_the_others_keep_their_league_through_a_forgetting_and_every_move(club, api, db, store, tmp_path):
    club.result("2026-03-01", ana=9, bo=5)
    club.result("2026-03-02", ana=1, cy=5)
    club.result("2026-03-03", di=1, bo=5)
    club.merge("di", "cy")
    others, token = [row for row in club.league() if row[0] != "Ana"], club.token("bo")
    assert cli("export", "--db", db, "--out", tmp_path / "before").returncode == 0
    api.call("DELETE", f"members/{club.ids['ana']}", status=200)
    assert club.league() == others
    cli("import", tmp_path / "before" / "members.json", "--db", db)
    club.page("ana", status=404)
    for command in [
        ("rebuild", "--db", db),
        ("backup", tmp_path / "backup.db", "--db", db),
        ("copy", db, tmp_path / "copy.db"),
        ("export", "--db", db, "--out", tmp_path / "after"),
        ("import", tmp_path / "after", "--db", tmp_path / "import.db"),
    ]:
        assert cli(*command).returncode == 0, command
    assert store.query("select * from league_changes") == []
    assert not ratings.are_behind(store)
    assert club.league() == others
    for file in ("backup.db", "copy.db", "import.db"):
        with opened_store(str(tmp_path / file)) as store, running(store) as url, Api(url) as moved:
            assert Club(moved).league() == others
            assert moved.read(f"members/{club.ids['bo']}", token)["name"] == "Bo"
            moved.write(f"members/{club.ids['di']}/part", status=200)
            assert ("Di", 1) in Club(moved).league("name", "games")


def test_a_first_round_is_seeded_by_rating(club, api):
    club.result("2026-03-01", cy=9, ana=7, di=5, bo=1)
    event = Event(api, table_size=2)
    event.write("players", {"players": [{"member": member} for member in club.ids.values()]})
    tables = event.pair(by_rating=True)
    assert [set(table.created["seats"]) for table in tables] == [{"p3", "p2"}, {"p1", "p4"}]
    for table in tables:
        table.write("conclusions", {"reason": "time"})
    assert event.write("rounds", {"by_rating": True}, status=400)["field"] == "by_rating"


def test_the_league_as_a_sheet_and_in_a_site(api, tmp_path):
    club = Club(api, "Ana", "Bo")
    club.result("2026-03-01", ana=9, bo=5)
    club.patch(f"members/{club.ids['ana']}", name="=1+1")
    rows = api.call("GET", "league?format=csv&delimiter=semicolon", status=200).text.splitlines()
    rating = str(rated([{"ana": 9, "bo": 5}])["Ana"]).replace(".", ",")
    assert rows[1] == f"1;'=1+1;{club.ids['ana']};1;6;{rating}"
    assert publish(tmp_path, league=api.read("league")).returncode == 0
    [published] = content(files_in(tmp_path)["index.html"])["leagues"]
    assert [(row["name"], row["points"]) for row in published["standings"]] == [("=1+1", 6), ("Bo", 0)]
    assert club.ids["ana"] not in str(published)
