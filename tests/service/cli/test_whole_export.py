"""What `export --out` writes gives everything back."""

import json
import random
from types import SimpleNamespace

import pytest

from tablescribe.events.stores.sqlite import SqliteStore
from tests.support.bots import marks, settled
from tests.support.serving import KEY, Api, Game, cli, running
from tests.support.store_marks import both_stores, sqlite_only
from tests.support.tournaments import Event

pytestmark = both_stores


SECRET = "a very secret seed of the deal"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    db, out = folder / "club.db", folder / "out"
    with running(SqliteStore(db)) as url, Api(url) as api:
        game = api.open(seed=SECRET, names={"ana": "Ana Ruiz", "bo": "Bo Lund"})
        fork = Game(api, game.write("forks", {}))
        further = Game(api, fork.write("forks", {}))
        api.call("PATCH", f"games/{fork.id}/names", status=200, json={"names": {"bo": None}})
        api.write("games", {"ruleset": "card-game", "seats": ["a", "b"], "cut": True})
        bots, cup = (
            api.open(bots=["bo"]),
            Event(api, ["Cy", "Dee", "Eli", "Fay"], table_size=2, mode="seeded", same_deal=True),
        )
        cup.pair()
        cup.write("rounds/1/cancel", {"reason": "too soon"})
        of_table = Game(api, cup.pair()[0].write("forks", {}))
        Event(api, "abc", same_deal=True).pair()
        Event(api)
        runs = [cli("export", "--db", db, "--out", out) for _ in range(2)]
        yield SimpleNamespace(**locals())


def entries(store):
    return store.query("select stream, seq, body, hash, sealed from entries order by stream, seq")


def names(api):
    return {game["id"]: game["names"] for game in api.read("games")["games"]}


def test_the_message_is_true_and_sealed_seeds_are_private(club):
    for run in club.runs:
        assert (run.returncode, "11 of 11 games and 3 of 3 tournaments" in run.stdout) == (0, True)
        assert "Keep this folder private" in run.stdout
    secret = [club.out / f"{id_}.json" for id_ in (club.game.id, club.cup.id)]
    assert [path.stat().st_mode & 0o777 for path in (club.out, *secret)] == [0o700, 0o600, 0o600]
    assert cli("verify", *club.out.iterdir()).returncode == 0
    for file in secret:
        assert cli("publish", file, "--out", club.folder / "site").returncode == 1


def test_no_other_export_has_a_sealed_seed(club, tmp_path):
    assert cli("export", club.game.id, club.fork.id, "--db", club.db, "--out", tmp_path).returncode == 0
    assert "no tournament" in cli("export", "--db", club.db, "--out", tmp_path, "--format", "text").stdout
    alone = cli("export", club.game.id, "--db", club.db).stdout
    assert SECRET not in alone + club.game.record() + "".join(file.read_text() for file in tmp_path.iterdir())
    assert "lacks its seed" in cli("import", "-", "--db", tmp_path / "new.db", input=alone).stderr


@pytest.mark.parametrize("order", ["folder", "forwards", "backwards"])
def test_everything_comes_back_in_any_order(club, order, db, store, api):
    files = sorted(club.out.iterdir())
    random.Random(1).shuffle(files)
    for name in {"folder": [club.out], "forwards": files, "backwards": files[::-1]}[order]:
        run = cli("import", name, "--db", db)
        assert (run.returncode, run.stderr) == (0, "")
    assert entries(store) == entries(SqliteStore(club.db))
    assert names(api) == names(club.api)
    assert api.read(f"tournaments/{club.cup.id}/archive") == club.cup.read("archive")
    assert SECRET not in json.dumps(api.read(f"games/{club.game.id}/record"))

    api.call("PATCH", f"games/{club.game.id}/names", status=200, json={"names": {"ana": None}})
    for player in club.of_table.read()["seats"]:
        api.call("PATCH", f"tournaments/{club.cup.id}/players/{player}", status=200, json={"name": None})
    assert [names(api)[fork.id] for fork in (club.fork, club.further, club.of_table)] == [{}, {}, {}]

    bots = Game(api, club.bots.created)
    bots.move("ana end", by="ana")
    settled(bots)
    assert marks(bots)[-1] == ("bo", True)
    api.write(f"tournaments/{club.cup.id}/rounds/1/close", {"time": True}, KEY)


@sqlite_only
def test_out_never_replaces_a_database_or_its_key(api, db, tmp_path):
    game, key = api.open(), tmp_path / "games.db.key"
    key.write_text("an-admin-key")
    for target in (db, f"{db}-wal", key):
        for command in (("export", game.id, "--db", db), ("simulate", "card-game")):
            assert "would destroy" in cli(*command, "--out", target).stderr
    assert (key.read_text(), game.read()["id"]) == ("an-admin-key", game.id)
