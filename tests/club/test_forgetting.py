"""Forgetting a member, through the API."""

import json

import pytest

from tablescribe.events.stores import copying
from tablescribe.games.card_game.pack import Pack
from tablescribe.games.kit.packs import Part
from tablescribe.inputs.limits import PACK_BYTES
from tablescribe.replays.checks.verification import verify
from tablescribe.service.cli.shared import opened_store
from tests.support.apps import App
from tests.support.serving import KEY, Api, Game, cli, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import PAIRS, Event, verified


def member(api, name):
    return api.write("members", {"name": name})["id"]


def forget(api, id_, status=200, **query):
    return api.call("DELETE", f"members/{id_}", status=status, params=query).json()


def played(api, first, second, seats=("s1", "s2"), **rest):
    result = {"reason": "reported", "scores": dict(zip(seats, (20, 10), strict=True))}
    return api.open(
        seats=seats, mode="table", members=dict(zip(seats, (first, second), strict=True)), result=result, **rest
    )


def everything(store):
    tables = ("entries", "member_games", *copying.TABLES)
    return str([store.query(f"select * from {table}") for table in tables]).casefold()


@both_stores
def test_a_member_is_erased_everywhere_and_the_others_keep_their_results(api, store):
    mia, twin, sam, zed = (member(api, name) for name in ("Mia Kvalø", "Mimi Hovland", "Sam Lee", "Zed Quill"))
    casual, hidden, earlier = (
        played(api, mia, sam, title="Mia's birthday"),
        played(api, sam, mia),
        played(api, twin, zed),
    )
    fork, other = Game(api, casual.write("forks")), played(api, sam, zed)
    other.write("notes", {"text": "KVALO, mia watched"})
    other.write("notes", {"text": "Lent by Mimi Hovland"})
    other.write("notes", {"text": "Mia from the cafe came by"})
    event = Event(api, name="The Mia Kvalø Cup")
    event.write("players", {"players": [{"member": mia}, {"member": sam}, {"member": zed}, {"name": "Di"}]})
    tables = event.pair(tables=PAIRS)
    stranger = api.open(names={"ana": "Mia Kvalo"})
    api.write(f"members/{twin}/merge", {"into": mia}, status=200)
    others = [row | {"rank": 0} for row in api.read("league")["standings"] if row["member"] != mia]
    api.call("DELETE", f"games/{hidden.id}", status=200)

    before, preview = everything(store), forget(api, mia, dry_run=True)
    assert everything(store) == before
    assert preview["names"] == ["Mia Kvalø", "Mimi Hovland"]
    assert set(preview["games"]) == {casual.id, hidden.id, earlier.id, fork.id, tables[0].id}
    assert (preview["tournaments"], preview["permanent"], preview["purgeable"]) == ([event.id], [], [])
    assert {text["text"] for text in preview["texts"] if text["log"] not in [table.id for table in tables]} == {
        "Mia's birthday",
        "KVALO, mia watched",
        "Lent by Mimi Hovland",
        "The Mia Kvalø Cup",
    }
    assert [text["log"] for text in preview["namesakes"]] == [stranger.id]

    api.call("DELETE", f"games/{stranger.id}?purge=true", status=200)
    assert forget(api, mia)["games"] == preview["games"]
    assert not [word for word in ("kval", "mimi", "hovland", "birthday") if word in everything(store)]
    hidden.write("restore", status=200)
    assert [row | {"rank": 0} for row in api.read("league")["standings"]] == others
    assert (fork.read()["names"], hidden.read()["names"]) == ({"s2": "Sam Lee"}, {"s1": "Sam Lee"})
    assert "Mia from the cafe" in other.record()
    for game in (casual, hidden, earlier, fork, other):
        assert verify(game.record().encode()).problem is None
    assert len(verified(event).games) == 2
    forget(api, mia, 404)
    forget(api, twin, 404)


def test_a_fork_of_a_purged_game_is_still_reached(api, store):
    mia, sam = member(api, "Mia Kvalø"), member(api, "Sam Lee")
    game = played(api, mia, sam)
    fork = Game(api, game.write("forks"))
    api.call("DELETE", f"games/{game.id}?purge=true", status=200)
    assert fork.read()["names"] == {"s1": "Mia Kvalø", "s2": "Sam Lee"}
    assert forget(api, mia)["games"] == [fork.id]
    assert "kval" not in everything(store)
    assert api.read("league")["standings"] == []


def test_a_seat_that_is_their_name_is_offered_for_purging(api):
    mia, sam = member(api, "Mia Kvalø"), member(api, "Sam Lee")
    game, unlinked, _ = (
        played(api, mia, sam, seats=("mia", "sam")),
        api.open(seats=("mia-kvalo", "bo")),
        played(api, mia, sam),
    )
    api.open(seats=("mia", "bo"))
    preview = forget(api, mia, dry_run=True)
    assert {(one["log"], one["text"]) for one in preview["permanent"]} == {(game.id, "mia"), (unlinked.id, "mia-kvalo")}
    assert preview["purgeable"] == forget(api, mia)["purgeable"] == sorted([game.id, unlinked.id])


@both_stores
def test_a_purge_takes_their_seat_out_of_the_leagues_rows_at_once(api, store):
    mia, sam = member(api, "Mia Kvalø"), member(api, "Sam Lee")
    game, _ = played(api, mia, sam, seats=("kvalo", "sam")), played(api, sam, mia)
    api.read("league")
    assert forget(api, mia)["purgeable"] == [game.id]
    api.call("DELETE", f"games/{game.id}?purge=true", status=200)
    assert "kval" not in everything(store)
    # 27.635 - 3 * 8.066, for a newcomer's first win.
    assert [(row["games"], row["points"], row["rating"]) for row in api.read("league")["standings"]] == [(1, 6, 3.44)]


def test_all_typed_words_that_stay_for_good_are_offered_for_purging(api):
    mia = member(api, "Mia Kvalø")
    theirs = {"seats": ("s1", "s2"), "members": {"s1": mia}}
    cut, teams, batch = api.open(cut=True, seed=None, **theirs), api.open("survival", **theirs), api.open(**theirs)
    cut.move("s1 cut Mia rules")
    choice = teams.read("legal-actions")["actions"][0]
    teams.write("actions", {"seat": choice["seat"], "action": choice["action"] | {"team": "Mia and co"}})
    batch.write("batches", {"moves": [{"id": "mia-1", "text": "s1 end"}]})
    over, _ = api.open(seed="Mia is ten", result={"reason": "time"}, **theirs), api.open(seed="Mia, sealed", **theirs)
    named, event = api.open(external_id="mia-kvalo-3"), Event(api, seed="Mia Kvalo")
    preview = forget(api, mia, dry_run=True)
    found = {one["log"]: one["text"] for one in preview["permanent"]}
    assert found == {
        cut.id: "Mia rules",
        teams.id: "Mia and co",
        batch.id: "mia-1",
        over.id: "Mia is ten",
        named.id: "mia-kvalo-3",
        event.id: "Mia Kvalo",
    }
    assert preview["purgeable"] == sorted(found)


def test_after_an_export_a_fork_is_reached_without_its_original_and_under_another_owner(api, db, tmp_path):
    mia, sam = member(api, "Mia Kvalø"), member(api, "Sam Lee")
    hidden, between = played(api, mia, sam), Game(api, played(api, mia, sam, public=True).write("forks"))
    forks = [hidden.write("forks"), between.write("forks")]
    api.call("DELETE", f"games/{hidden.id}", status=200)
    api.call("DELETE", f"games/{between.id}?purge=true", status=200)
    with App(api) as bot:
        una = bot.member("Una Kvalø")
        forks.append(api.write(f"games/{bot.open(members={'ana': una}).id}/forks", {}))
    cli("export", "--db", db, "--out", tmp_path / "all")
    assert cli("import", tmp_path / "all", "--db", tmp_path / "moved.db").returncode == 0
    with opened_store(str(tmp_path / "moved.db")) as store, running(store) as url, Api(url) as there:
        for id_, key in ((mia, KEY), (una, bot.key)):
            there.call("DELETE", f"members/{id_}", key, 200)
        assert [Game(there, fork).read()["names"] for fork in forks] == [{"s2": "Sam Lee"}, {"s2": "Sam Lee"}, {}]
        assert "kval" not in everything(store)


@pytest.mark.parametrize("purge", ["true", "false"])
def test_an_export_has_no_name_of_a_deleted_game_in_another_owners_forks(api, db, tmp_path, purge):
    game = played(api, member(api, "Mia Kvalø"), member(api, "Sam Lee"), public=True)
    with App(api) as bot:
        fork = Game(bot, game.write("forks", {}, bot.key))
        bot.call("PATCH", f"games/{fork.id}/names", status=200, json={"names": {"s2": "Robin"}})
        forks = [fork.id, fork.write("forks")["id"]]
    api.call("DELETE", f"games/{game.id}?purge={purge}", status=200)
    assert cli("export", "--db", db, "--out", tmp_path / "all").returncode == 0
    assert [json.loads((tmp_path / f"all/{id_}.json").read_bytes())["names"] for id_ in forks] == [{"s2": "Robin"}] * 2
    assert cli("import", tmp_path / "all", "--db", tmp_path / "moved.db").returncode == 0


def test_an_archive_erases_their_name_in_a_table_that_was_imported_before_it(api, tmp_path):
    mia, event = member(api, "Mia Kvalø"), Event(api)
    event.write("players", {"players": [{"member": mia}, {"name": "Bo"}]})
    record = event.pair()[0].record()
    forget(api, mia)
    with opened_store(str(tmp_path / "other.db"), create=True) as store, running(store) as url, Api(url) as there:
        table = there.load(record)
        there.call("POST", "records", status=201, content=json.dumps(event.read("archive")))
        assert (table.read()["names"], "kval" in everything(store)) == ({"p2": "Bo"}, False)
        there.call("PATCH", f"games/{table.id}/names", status=422, json={"names": {"p2": "Cy"}})


@pytest.mark.parametrize("purged", [True, False])
def test_an_exports_link_to_a_game_that_is_not_here_does_not_stop_a_forgetting(api, db, store, tmp_path, purged):
    mia = member(api, "Mia Kvalø")
    game, saved = played(api, mia, member(api, "Sam Lee")), tmp_path / "members.json"
    cli("export", "--db", db, "--out", tmp_path)
    api.call("DELETE", f"games/{game.id}?purge=true", status=200)
    saved.write_text(saved.read_text().replace(game.id, game.id if purged else "0" * 16))
    assert cli("import", saved, "--db", db).returncode == 0
    assert game.id not in forget(api, mia)["games"]
    assert "kval" not in everything(store)


@both_stores
def test_a_first_name_goes_from_all_tables_of_their_tournament_and_a_whole_name_from_a_box(api, store):
    xiomara = member(api, "Xiomara Vance")
    api.write("boxes", {"name": "Xiomara Vance's box", "ruleset": "card-game"})
    event = Event(api, name="Xiomara birthday cup")
    event.write("players", {"players": [{"member": xiomara}, {"name": "Bo"}, {"name": "Cy"}, {"name": "Di"}]})
    event.pair(tables=PAIRS)[1].write("notes", {"text": "Xiomara was late"})
    told = {text["text"] for text in forget(api, xiomara, dry_run=True)["texts"]}
    assert told == {"Xiomara Vance's box", "Xiomara birthday cup", "Xiomara was late"}
    forget(api, xiomara)
    assert "xiomara" not in everything(store) + str(api.read("boxes")).casefold()
    assert len(verified(event).games) == 2


def test_the_admin_chooses_among_texts_that_may_be_about_someone_else(api):
    will, other_will, bo = (member(api, name) for name in ("Will", "Will", "Bo Li"))
    nicknamed, namesakes = played(api, will, bo, title="Billy wins"), played(api, other_will, bo, title="Will wins")
    final = api.open(title="The final will be replayed")
    preview = forget(api, will, dry_run=True)
    ids = {text["text"]: text["id"] for text in preview["others"]}
    assert set(ids) == {"Billy wins", "Will wins"}
    assert [text["log"] for text in preview["texts"]] == [final.id]
    assert forget(api, will, 400, keep="a-typo")["field"] == "keep"
    forget(api, will, keep=preview["texts"][0]["id"], erase=ids["Billy wins"])
    titles = [game.read()["title"] for game in (nicknamed, namesakes, final)]
    assert titles == ["(erased)", "Will wins", "The final will be replayed"]


def test_a_seat_that_is_given_to_the_right_member_loses_the_wrong_ones_name(api, store):
    wrong, right, bo = (member(api, name) for name in ("Wendeline Oke", "Victor Amadi", "Bo Li"))
    game, event = played(api, wrong, bo), Event(api)
    event.write("players", {"players": [{"member": wrong}, {"member": bo}]})
    [table] = event.pair()
    api.call("PATCH", f"games/{game.id}/members", status=200, json={"members": {"s1": right}})
    api.call("PATCH", f"tournaments/{event.id}/players/p1", status=200, json={"member": right})
    assert game.read()["names"] == {"s1": "Victor Amadi", "s2": "Bo Li"}
    assert table.read()["names"] == {"p1": "Victor Amadi", "p2": "Bo Li"}
    forget(api, wrong)
    assert "wendeline" not in everything(store)


@both_stores
def test_a_name_is_erased_from_a_boxs_pack_and_reported_in_the_games_that_pinned_it(api, store):
    mia, box = member(api, "Mia Kvalø"), api.write("boxes", {"name": "Ours", "ruleset": "card-game"})["id"]
    plain = api.call("GET", f"boxes/{box}/pack", status=200).text
    pack = "# Counted by Mia Kvalo\n" + plain.replace('"Minecraft Card Game?"', '"Mia Kvalø\'s #1 set" # A gift')
    api.call("PATCH", f"boxes/{box}", status=200, json={"pack": pack})
    game, _ = api.open(box=box), api.open()
    # The built-in pack has this word, and it is about nobody.
    unrelated = forget(api, member(api, "Minecraft"), dry_run=True)
    assert unrelated["texts"] == unrelated["permanent"] == []

    preview = forget(api, mia, dry_run=True)
    assert {one["text"] for one in preview["texts"]} == {"Counted by Mia Kvalo", "Mia Kvalø's #1 set"}
    assert [(one["log"], one["text"]) for one in preview["permanent"]] == [(game.id, "Mia Kvalø's #1 set")]
    assert forget(api, mia)["purgeable"] == [game.id]
    left = api.read(f"boxes/{box}")
    assert left["name"] == "Ours"
    assert left["pack"] == "# (erased)\n" + plain.replace('"Minecraft Card Game?"', '"(erased)" # A gift')
    api.call("DELETE", f"games/{game.id}?purge=true", status=200)
    assert "kval" not in everything(store)


def box_with(api, pack_from):
    box = api.write("boxes", {"name": "Ours", "ruleset": "card-game"})["id"]
    pack = pack_from(api.call("GET", f"boxes/{box}/pack", status=200).text)
    api.call("PATCH", f"boxes/{box}", status=200, json={"pack": pack})
    return box


def test_two_texts_of_a_pack_that_must_differ_are_both_erased(api, monkeypatch):
    def stricter(pack, holds, cause):
        """No built-in game has such a rule, but someone else's may."""
        Part.require(pack, holds and pack.name != pack.table.source, cause)

    monkeypatch.setattr(Pack, "require", stricter)
    box = box_with(
        api, lambda pack: pack.replace("Minecraft Card Game?", "Kvalo's").replace("The publisher's rules.", "Kvalo")
    )
    forget(api, member(api, "Kvalo"))
    assert "kvalo" not in api.read(f"boxes/{box}")["pack"].casefold()


def test_a_short_name_is_erased_from_a_pack_that_has_no_room_to_grow(api):
    box = box_with(api, lambda pack: f"{pack}# Bo\n# Bo\n#".ljust(PACK_BYTES - 8, "-"))
    forget(api, member(api, "Bo"))
    assert "\n#\n# (erased)\n#--" in api.read(f"boxes/{box}")["pack"]
