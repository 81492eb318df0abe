"""Applications' keys, and what each application owns."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from tablescribe.club.owner_backups import restoring_owners, write_owners_backup
from tablescribe.events.stores import log
from tablescribe.inputs.errors import Malformed
from tablescribe.service.api.streams import sse
from tablescribe.service.auth.rate_limits import Limits
from tablescribe.service.cli.shared import opened_store
from tablescribe.service.runtime.app import services_for
from tests.support.apps import App
from tests.support.serving import KEY, Api, Game, cli, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import Event, rule

NEW_GAME = {"ruleset": "card-game", "seats": ["ana", "bo"]}
NEW_TOURNAMENT = {"name": "Open", "ruleset": "card-game", "table_size": 3}
WON = {"mode": "table", "result": {"reason": "time", "scores": {"ana": 3, "bo": 1}}}


@pytest.fixture
def bot(api):
    with App(api) as app:
        yield app


@pytest.fixture
def rival(api):
    with App(api, "Rival") as app:
        yield app


def ids(client, things, **query):
    return [one["id"] for one in client.read(things, **query)[things]]


def test_each_entry_names_the_application_that_wrote_it(api, bot, rival):
    game = bot.open(person="Dee")
    game.move("ana mine 1")
    game.move("ana end", by="ana")
    api.write(f"games/{game.id}/notes", {"text": "Seen"})
    entries = json.loads(game.record())["entries"]
    assert [entry["by"].get("app") for entry in entries] == [bot.id, bot.id, None, None]
    copy = rival.load(game.record("text"))
    assert {entry["by"]["app"] for entry in json.loads(copy.record())["entries"]} == {rival.id}
    assert (ids(bot, "games"), ids(rival, "games")) == ([game.id], [copy.id])


def test_a_record_that_names_an_application_verifies_and_gives_it_nothing(api, bot, tmp_path):
    game = bot.open(mode="table")
    (file := tmp_path / "game.json").write_text(game.record())
    assert cli("verify", file).returncode == 0
    # Another database, which knows the same application.
    cli("import", file, "--db", other := tmp_path / "other.db")
    with opened_store(str(other)) as store, running(store) as url, Api(url) as there:
        with store.transaction() as sql:
            sql.run("insert into apps values (?, '2026', 'Chat bot', 0, null)", (bot.id,))
        assert there.read(f"games/{game.id}")["hash"] == game.read()["hash"]
        there.read(f"games/{game.id}", bot.key, 403)


@both_stores
def test_a_key_ends_at_once_on_every_node_and_its_links_stay(api, bot, open_store, store):
    game, signing = bot.open(), api.read("key")
    with running(open_store()) as url, Api(url) as node:
        node.read(f"games/{game.id}", bot.key)
        new = api.write(f"apps/{bot.id}/key")["key"]
        assert "replaced" in node.read("games", bot.key, 401)["detail"]
        node.read(f"games/{game.id}", new)
        assert api.call("DELETE", f"apps/{bot.id}", status=200).json()["revoked"]
        assert "revoked" in node.read(f"games/{game.id}", new, 401)["detail"]
        game.move("ana end", by="ana")
        assert api.read("key") == signing
        again = api.write(f"apps/{bot.id}/key")["key"]
        assert node.read(f"games/{game.id}", again)["you"] == {"role": "admin", "app": bot.id}
        node.read("games", new, 401)
    assert [(app["name"], app["revoked"]) for app in api.read("apps")["apps"]] == [("Chat bot", None)]
    assert again.rpartition(".")[2] not in str([store.query(f"select * from {one}") for one in ("apps", "answers")])


@both_stores
def test_revoking_ends_the_officials_links_until_the_admin_replaces_them(api, bot, rival):
    game, event, other = bot.open(), Event(bot, "ab"), rival.open()
    [table] = event.pair()
    fork = game.write("forks", by="ana")
    # The application's own replacement gives it nothing that lasts.
    judge = bot.write(f"games/{game.id}/tokens", {"role": "judge"})["judge"]
    api.call("DELETE", f"apps/{bot.id}", status=200)

    assert "revoked" in api.write(f"games/{game.id}/peeks", {"reason": "Curious"}, judge, 401)["detail"]
    event.write("players", {"name": "Cy"}, status=401)
    event.read("tokens", status=401)
    for token in (judge, table.tokens["judge"], event.tokens["judge"], event.tokens["organiser"]):
        api.read("games", token, 401)
        api.read("rulings", token, 401)
        api.read(f"games/{game.id if token == judge else table.id}", token, 401)

    game.move("ana end", by="ana")
    api.read(f"games/{table.id}", table.tokens["scribe"])
    api.read(f"games/{fork['id']}", fork["tokens"]["judge"])
    api.read(f"games/{other.id}", other.tokens["judge"])

    api.read(f"games/{game.id}", api.write(f"games/{game.id}/tokens", {"role": "judge"})["judge"])
    event.tokens = api.write(f"tournaments/{event.id}/tokens", {"role": "organiser"})
    event.read(by="judge", status=401)
    event.write("rounds/1/cancel", {"reason": "Rain"})
    [later] = event.pair()
    api.read(f"games/{later.id}", later.tokens["judge"])
    api.write(f"apps/{bot.id}/key")
    event.read(by="judge")


@pytest.mark.parametrize("link", ["key", "key of game", "key of tournament", "judge", "organiser"])
@both_stores
def test_revoking_ends_its_streams(api, bot, open_store, store, link, monkeypatch):
    # So that only being told can end it in time.
    monkeypatch.setattr(sse, "HEARTBEAT_SECONDS", 3600)
    event = Event(bot, "ab", mode="seeded", same_deal=True)
    event.pair()
    game = bot.open()
    path, token = {
        "key": ("stream", bot.key),
        "key of game": (f"games/{game.id}/stream", bot.key),
        "key of tournament": (f"tournaments/{event.id}/stream", bot.key),
        "judge": (f"games/{game.id}/stream", game.tokens["judge"]),
        "organiser": (f"tournaments/{event.id}/stream", event.tokens["organiser"]),
    }[link]
    with (
        running(open_store()) if store.remote else nullcontext(api.base_url) as url,
        Api(url) as node,
        node.stream("GET", f"/v1/{path}", headers={"Authorization": f"Bearer {token}"}) as answer,
    ):
        lines = answer.iter_lines()
        assert any(line.startswith("data: {") and '"kind":"open"' in line for line in lines)
        api.call("DELETE", f"apps/{bot.id}", status=200)
        assert not any("heartbeat" in line for line in lines)


@both_stores
def test_the_servers_stream_has_only_its_own(api, bot, rival):
    for client in (api, rival, bot):
        event = Event(client, "ab")
        [table], gone = event.pair(), client.open(public=True)
        client.call("DELETE", f"games/{gone.id}?purge=true", status=200)
        last = client.open(public=True)
    seen = []
    with bot.stream("GET", "/v1/stream", headers={"Authorization": f"Bearer {bot.key}"}) as answer:
        for line in answer.iter_lines():
            if line.startswith("data: {"):
                seen.append((frame := json.loads(line[5:]))["game"] or frame["tournament"])
            if last.id in seen:
                break
    assert list(dict.fromkeys(seen)) == [event.id, table.id, gone.id, last.id]


def test_each_application_has_its_own_rate_limit_and_idempotency_keys(store):
    with (
        running(store, services=services_for(store, KEY, Limits(2, 0, 0))) as url,
        Api(url) as api,
        App(api) as bot,
        App(api) as rival,
    ):
        first = bot.write("games", NEW_GAME, key="k")["id"]
        bot.read("games")
        bot.read("games", status=429)
        assert rival.write("games", NEW_GAME, key="k")["id"] != first


def test_a_retry_after_its_key_is_replaced_is_stored_once(api, bot):
    first = bot.write("games", NEW_GAME, key="k")
    bot.key = api.write(f"apps/{bot.id}/key")["key"]
    assert bot.write("games", NEW_GAME, key="k") == first


@both_stores
def test_external_ids_are_each_owners_own(api, bot, rival):
    for things, body in (("games", NEW_GAME), ("tournaments", NEW_TOURNAMENT), ("members", {"name": "Ana"})):
        body = body | {"external_id": "chat/7"}
        made = {client: client.write(things, body)["id"] for client in (api, bot, rival)}
        for client, id_ in made.items():
            [found] = client.read(things, external_id="chat/7")[things]
            assert (found["id"], found["external_id"]) == (id_, "chat/7")
            assert client.read(f"{things}/{id_}")["app"] == getattr(client, "id", None)
            assert id_ in client.write(things, body, status=409)["detail"]
            assert ids(client, things, external_id="chat/8") == []
        assert ids(api, things, app=bot.id) == ids(api, things, app=bot.id, external_id="chat/7") == [made[bot]]
        assert ids(api, things, app="server") == [made[api]]
        rival.read(things, status=403, app=bot.id)
    public = bot.open(public=True, external_id="secret")
    assert "secret" not in str([rival.read("games"), rival.read(f"games/{public.id}"), api.read("games", None)])


@both_stores
def test_of_two_at_once_with_one_external_id_one_is_stored(bot):
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(lambda _: bot.call("POST", "games", json=NEW_GAME | {"external_id": "x"}), range(4))
    assert sorted(answer.status_code for answer in answers) == [201, 409, 409, 409]
    assert len(ids(bot, "games")) == 1


def test_an_external_id_follows_deleting_merging_and_forgetting(bot, store):
    game = bot.open(external_id="g")
    bot.call("DELETE", f"games/{game.id}", status=200)
    assert "restore or purge" in bot.write("games", NEW_GAME | {"external_id": "g"}, status=409)["detail"]
    bot.call("DELETE", f"games/{game.id}?purge=true", status=200)
    bot.call("DELETE", f"games/{game.id}", status=410)
    bot.write("games", NEW_GAME | {"external_id": "g"})
    ana, twin = bot.member("Ana", external_id="@ana"), bot.member("Ana R", external_id="@ana2")
    bot.write(f"members/{twin}/merge", {"into": ana}, status=200)
    assert ids(bot, "members", external_id="@ana2") == [ana]
    bot.call("DELETE", f"members/{ana}", status=200)
    assert "@ana" not in str(store.query("select * from owners"))


@both_stores
def test_lists_the_league_and_rulings_keep_to_the_owner(api, bot, rival):
    made = {}
    for client in (api, bot, rival):
        member = client.write("members", {"name": "Ana Ruiz"})["id"]
        event, deleted = Event(client, "ab"), client.open()
        [table], game = event.pair(), client.open(members={"ana": member}, **WON)
        rule(table, {"type": "none"})
        client.call("DELETE", f"games/{deleted.id}", status=200)
        made[client] = member, event, table, game, deleted
    for client, (member, event, table, game, deleted) in made.items():
        link = client.read(f"members/{member}/token")["token"]
        for token in (KEY, link):
            assert [row["member"] for row in client.read("league", token)["standings"]] == [member]
        roster = event.write("players", {"name": "Ana Ruiz"}, status=200, dry_run=True)
        assert member in str(roster) and len(roster["matches"][0]) == 1
        if client is not api:
            assert ids(client, "games") == [game.id, table.id]
            assert ids(client, "games", name="ruiz") == ids(client, "games", member=member) == [game.id]
            assert (ids(client, "tournaments"), ids(client, "members")) == ([event.id], [member])
            assert ids(client, "deleted") == [deleted.id]
            assert [one["game"] for one in client.read("rulings")["rulings"]] == [table.id]
            assert api.read("league", app=client.id) == client.read("league")
    assert [len(ids(api, things)) for things in ("games", "tournaments", "members", "deleted")] == [6, 3, 3, 3]


def test_another_owners_member_or_box_is_as_one_that_does_not_exist(api, bot, rival):
    game, event, own = bot.open(), Event(bot, "a"), bot.member("Ana")
    box = rival.write("boxes", {"name": "Theirs", "ruleset": "card-game"})["id"]

    def uses(member, box):
        answers = [
            bot.call("POST", "games", json=NEW_GAME | {"members": {"ana": member}}),
            bot.call("POST", "games", json=NEW_GAME | {"box": box}),
            bot.call("POST", "tournaments", json=NEW_TOURNAMENT | {"box": box}),
            bot.call("PATCH", f"games/{game.id}/members", json={"members": {"ana": member}}),
            bot.call("POST", f"members/{own}/merge", json={"into": member}),
            bot.call("GET", f"games?member={member}"),
            bot.call("GET", f"rulings?member={member}"),
            event.send("POST", "players", 400, json={"member": member}),
            event.send("PATCH", "players/p1", 400, json={"member": member}),
        ]
        assert {answer.status_code for answer in answers} == {400}
        return [answer.json()["detail"].replace(member, "").replace(box, "") for answer in answers]

    absent = uses("m-" + "0" * 16, "b-" + "0" * 16)
    assert uses(rival.member("Bo"), box) == uses(api.write("members", {"name": "Cy"})["id"], box) == absent


def test_it_uses_the_servers_boxes_and_does_not_edit_them(api, bot, rival):
    ours, own, _ = [one.write("boxes", {"name": "Box", "ruleset": "card-game"})["id"] for one in (api, bot, rival)]
    assert ids(bot, "boxes") == [own, ours]
    assert bot.open(box=ours).read()["box_name"] == bot.read(f"boxes/{ours}")["name"] == "Box"
    bot.call("PATCH", f"boxes/{ours}", status=403, json={"name": "Mine"})
    bot.call("DELETE", f"boxes/{ours}", status=403)


def test_an_import_neither_reaches_nor_tells_of_another_owners_log(api, bot, rival):
    same, later, deleted, purged = games = [bot.open(mode="table") for _ in range(4)]
    event = Event(bot, "ab")
    [table] = event.pair()
    files = [*(game.record() for game in games), table.record(), json.dumps(event.read("archive"))]
    later.write("notes", {"text": "Later"})
    bot.call("DELETE", f"games/{deleted.id}", status=200)
    bot.call("DELETE", f"games/{purged.id}?purge=true", status=200)
    refusals = [rival.call("POST", "records", status=409, content=file).json() for file in files]
    assert len({(one["detail"], one.get("version")) for one in refusals}) == 1
    assert bot.load(files[0], 200).id == api.load(files[0], 200).id == same.id
    assert ids(rival, "games") == []


def test_a_table_and_its_tournament_are_imported_by_one_owner(api, bot, rival, tmp_path):
    with opened_store(str(tmp_path / "other.db"), create=True) as store, running(store) as url, Api(url) as there:
        event = Event(there, "ab")
        archive = json.dumps(event.read("archive"))
        [table] = event.pair()
        record, later = table.record(), json.dumps(event.read("archive"))
    bot.call("POST", "records?external_id=cup", status=201, content=archive)
    rival.call("POST", "records", status=409, content=record)
    api.call("POST", "records", status=201, content=later)
    assert (ids(bot, "tournaments", external_id="cup"), ids(bot, "games")) == ([event.id], [table.id])


def test_an_import_does_not_pass_over_an_external_id(api, bot):
    named, unnamed = bot.open(mode="table", external_id="first"), bot.open(mode="table")
    bot.call("POST", "records?external_id=first", status=200, content=named.record())
    for game in (named, unnamed):
        refused = bot.call("POST", "records?external_id=second", status=409, content=game.record())
        assert "is here already" in refused.json()["detail"]


def test_the_command_line_gives_no_application_a_table_of_the_servers_tournament(api, bot, db, tmp_path):
    with opened_store(str(tmp_path / "other.db"), create=True) as store, running(store) as url, Api(url) as there:
        event = Event(there, "ab")
        record, archive = event.pair()[0].record(), json.dumps(event.read("archive"))
    bot.load(record)
    assert "has another owner" in cli("import", "-", "--db", db, input=archive).stderr
    assert ids(api, "tournaments") == []


def test_a_fork_belongs_to_whoever_its_maker_acts_for(api, bot, rival):
    game = bot.open(public=True)
    by_player, by_rival = game.write("forks", {}, "ana"), game.write("forks", {}, rival.key)
    api.write(f"games/{game.id}/forks", {})
    assert (ids(bot, "games"), ids(rival, "games")) == ([by_player["id"], game.id], [by_rival["id"], game.id])
    # Owning the fork must not give advice on a game that others are playing.
    fork = Game(rival, by_rival)
    fork.read("analysis", status=403)
    fork.write("forks", {"bots": ["ana"]}, status=403)


def test_forgetting_its_member_reaches_only_what_it_owns(api, bot, rival):
    member = bot.member("Mia Wong")
    games = [bot.open(members={"ana": member}, public=True), rival.open(names={"bo": "Mia Wong"}), api.open()]
    games.append(Game(rival, games[0].write("forks", {}, rival.key)))
    for game in games:
        game.write("notes", {"text": "Mia Wong was late"})
    preview = bot.call("DELETE", f"members/{member}?dry_run=true", status=200).text
    assert [game.id in preview for game in games] == [True, False, False, False]
    bot.call("DELETE", f"members/{member}", status=200)
    assert ["was late" in game.record() for game in games] == [False, True, True, True]
    assert games[3].read()["names"] == {}


def test_tournaments_are_listed_in_pages(api):
    made = [Event(api).id for _ in range(3)]
    first = api.read("tournaments", limit=2)
    second = api.read("tournaments", limit=2, after=first["next"])
    assert [one["id"] for one in first["tournaments"] + second["tournaments"]] == made[::-1] == ids(api, "tournaments")
    assert second["next"] is None


@pytest.mark.parametrize("way", ["rebuild", "backup", "export"])
def test_owners_and_external_ids_outlast(way, api, bot, rival, db, tmp_path):
    game, event = bot.open(external_id="g"), Event(bot, "ab")
    [table], member = event.pair(), bot.member("Ana", external_id="@ana")
    api.call("DELETE", f"apps/{rival.id}", status=200)
    moved, folder = db if way == "rebuild" else str(tmp_path / "moved.db"), tmp_path / "all"
    steps = {
        "rebuild": [("rebuild", "--db", db)],
        "backup": [("backup", moved, "--db", db)],
        "export": [("export", "--db", db, "--out", folder), *[("import", folder, "--db", moved)] * 2],
    }
    assert {cli(*step).returncode for step in steps[way]} == {0}
    with opened_store(moved) as store, running(store) as url, Api(url) as there:
        assert ids(there, "games", token=bot.key) == [table.id, game.id]
        assert ids(there, "games", token=bot.key, external_id="g") == [game.id]
        assert ids(there, "members", token=bot.key, external_id="@ana") == [member]
        there.read("games", rival.key, 401)


def test_an_export_brings_back_no_ended_key_and_no_erased_id(api, bot, store):
    game, member = bot.open(external_id="g"), bot.member("Ana", external_id="@ana")
    older = write_owners_backup(store, [game.id])
    api.call("DELETE", f"apps/{bot.id}", status=200)
    api.call("DELETE", f"members/{member}", status=200)
    newer = write_owners_backup(store, [game.id])
    with store.transaction() as sql:
        sql.run("delete from owners")
        sql.run("update apps set revoked = null")
    for backup in (older, newer):
        log.commit(store, [restoring_owners(store, backup)[1]])
    assert restoring_owners(store, older)[1] is None
    bot.read("games", status=401)
    assert dict(store.query("select id, external_id from owners")) == {game.id: "g", member: None}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"app": "a-" + "0" * 16}, "has no application"),
        ({"id": "1" * 16}, "there twice"),
        ({"id": "../x"}, r"owned\[1\].id"),
    ],
)
def test_a_wrong_file_of_owners_is_refused(store, change, words):
    first = {"id": "0" * 16, "app": "", "kind": "game", "external_id": "g"}
    with pytest.raises(Malformed, match=words):
        restoring_owners(store, json.dumps({"apps": [], "owned": [first, first | change]}).encode())
