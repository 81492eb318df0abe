"""Every route against every role. A role that is let in gets anything but 401 or 403."""

import json
import re
from contextlib import ExitStack

import pytest

from tablescribe.events.stores.copying import TABLES
from tablescribe.service.auth.rate_limits import Limits
from tablescribe.service.runtime.app import services_for
from tests.support.apps import App
from tests.support.contracts import SCHEMA
from tests.support.serving import KEY, Api, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import Event, rule

ORGANISER = {"admin", "organiser"}
JUDGE = ORGANISER | {"judge", "event judge"}
SCRIBE = JUDGE | {"scribe", "table scribe"}
SEATED = {"seat", "member"}
SEAT = SCRIBE | SEATED
READER = SEAT | {"other seat", "viewer", "event viewer", "other table"}
SEES = READER | {"share", "event share"}
EVENT = ORGANISER | {"event judge", "table scribe", "event viewer", "other table"}
SIGNED_IN = READER | {"stranger", "other member"}
ANYONE = SIGNED_IN | {"nobody", "share", "event share"}
OPEN = ANYONE | {"forger", "revoked application", "revoked judge", "forgotten member"}

ALLOWED = {
    "list_rulesets get_ruleset get_health get_readiness get_metrics get_schema get_key": OPEN,
    "list_games": ANYONE,
    "get_addresses": ANYONE - {"nobody"},
    "share_tournament": EVENT,
    "create_reproduction make_qr_code check_receipts settle_lost_write": SIGNED_IN,
    "get_game get_state list_legal_actions list_entries get_replay get_reproduction export_record": SEES,
    "stream_entries get_audit get_fixes get_slip": SEES,
    "share_game": SEES - {"member"},
    "get_compact_replay get_game_clock get_position list_choices": SEES,
    "get_receipt get_analysis_status get_result get_result_details": SEES,
    "get_analysis get_retry": JUDGE,
    "get_tournament_receipt": EVENT | {"event share"},
    "get_tournament_clock": EVENT | {"event share"},
    "change_clock": ORGANISER | {"event judge"},
    "add_note fork_game": READER,
    "undo redo open_dispute": SEAT | {"other seat"},
    "append_action withdraw_seat": SEAT,
    "answer_undo_request": JUDGE | SEATED,
    "strike_out_note set_names append_batch conclude_game amend_game list_choices_in_correction": SCRIBE,
    "peek_at_deal hold_game resume_game confirm_result give_ruling": JUDGE,
    "get_tokens replace_token add_players change_player pair_round cancel_round swap_players": ORGANISER,
    "get_tournament_tokens replace_tournament_token": ORGANISER,
    "get_tournament list_players get_standings get_statistics stream_tournament": EVENT | {"event share"},
    "close_round make_stacking_sheet export_archive get_tournament_audit": ORGANISER | {"event judge"},
    "create_game import_record create_tournament list_tournaments stream_server": {"admin"},
    "delete_game restore_game delete_tournament restore_tournament list_deleted": {"admin"},
    "create_app list_apps replace_app_key revoke_app": {"admin"},
    "forget_member download_backup restore_backup": {"admin"},
    "create_box list_boxes get_box edit_box correct_face export_box delete_box": {"admin"},
    "create_member list_members rename_member merge_member part_member": {"admin"},
    "get_member_token replace_member_token set_game_members": {"admin"},
    "get_member get_member_analysis": {"admin", "member"},
    "get_league": {"admin", "member", "other member"},
    "list_rulings": JUDGE | {"stranger"},
    "take_call hand_back_call": JUDGE,
    "list_calls": ORGANISER | {"event judge"},
    "correct_game_day": SCRIBE,
    "correct_tournament_day": ORGANISER,
}
ROUTES = {
    re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", operation["operationId"]): (
        method.upper(),
        path,
        operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("example"),
    )
    for path, operations in SCHEMA["paths"].items()
    for method, operation in operations.items()
}
BODIES = {
    "append_action": {"text": "p1 end"},
    "withdraw_seat": {"seat": "p1"},
    "answer_undo_request": {"agree": True, "seat": "p1"},
    "amend_game": {"delete": 9, "reason": "r"},
    "replace_token": {"role": "seat", "seat": "p3"},
    "replace_tournament_token": {"role": "scribe", "table": 9},
}


ADMIN_KEY_ONLY = {"create_app", "list_apps", "replace_app_key", "revoke_app", "download_backup", "restore_backup"}
# The admin can still restore or purge what is hidden, and erase a name in it.
FOR_DELETED = {"delete_game", "restore_game", "delete_tournament", "restore_tournament", "set_names", "change_player"}


def send(api, name, id_, token):
    """A route's status and body. Of a stream there is only the status."""
    method, template, example = ROUTES[name]
    path = template.format(id=id_, ruleset="card-game", seq=1, n=1, player="p1")
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    body = json.dumps(BODIES.get(name, example)) if method != "GET" else None
    with api.stream(method, path, headers=headers, content=body) as answer:
        assert answer.status_code < 500, name
        return answer.status_code, b"" if path.endswith("/stream") else answer.read()


def member_with_link(api, name):
    id_ = api.write("members", {"name": name})["id"]
    return id_, api.read(f"members/{id_}/token")["token"]


def outsiders(api):
    """Tokens that are of something else, or of what has ended."""
    with App(api) as app:
        tokens = {"revoked application": app.key, "revoked judge": app.open().tokens["judge"]}
    forgotten, tokens["forgotten member"] = member_with_link(api, "Mia")
    for path in (f"apps/{app.id}", f"members/{forgotten}"):
        api.call("DELETE", path, status=200)
    return tokens | {"stranger": api.open().tokens["judge"], "other member": member_with_link(api, "Cy")[1]}


def test_every_route_against_every_role(store):
    allowed = {name: roles for names, roles in ALLOWED.items() for name in names.split()}
    assert set(ROUTES) == set(allowed)
    with running(store, services=services_for(store, KEY, Limits(0, 0, 0))) as url, Api(url) as api:
        others = outsiders(api)
        for name, (_, template, _) in ROUTES.items():
            member, link = member_with_link(api, "Ana")
            event = Event(api, [{"member": member}, *"bcde"])
            game, other = event.pair(tables=[["p1", "p2", "p3"], ["p4", "p5"]])
            own = game.read("tokens")
            tokens = others | {
                "nobody": None,
                "forger": own["judge"][:-4] + "beef",
                "share": game.write("shares")["token"],
                "event share": event.write("shares")["token"],
                "viewer": own["viewer"],
                "event viewer": event.tokens["viewer"],
                "other table": other.tokens["scribe"],
                "other seat": own["seats"]["p2"],
                "seat": own["seats"]["p1"],
                "member": link,
                "scribe": own["scribe"],
                "table scribe": game.tokens["scribe"],
                "judge": own["judge"],
                "event judge": event.tokens["judge"],
                "organiser": event.tokens["organiser"],
                "admin": KEY,
            }
            id_ = {"tournaments": event.id, "members": member}.get(kind_of(template), game.id)
            admitted = {role for role, token in tokens.items() if send(api, name, id_, token)[0] not in (401, 403)}
            assert admitted == allowed[name], name


@pytest.fixture
def owners(store):
    """The admin and two applications."""
    with ExitStack() as stack:
        url = stack.enter_context(running(store, services=services_for(store, KEY, Limits(0, 0, 0))))
        api = stack.enter_context(Api(url))
        yield api, stack.enter_context(App(api, "One")), stack.enter_context(App(api, "Two"))


def things_of(owner, word):
    """The ids of some of each kind, by the first part of their routes. All that can be named is named `word`."""
    box = owner.write("boxes", {"name": word, "ruleset": "card-game"})["id"]
    member = owner.write("members", {"name": word, "external_id": word})["id"]
    event = Event(owner, [word, "b"], name=word, external_id=word)
    [table] = event.pair()
    rule(table, {"type": "none"}, reasons=word)
    result = {"reason": "time", "scores": {"ana": 3, "bo": 1}}
    game = owner.open(mode="table", title=word, external_id=word, members={"ana": member}, box=box, result=result)
    fork, deleted = game.write("forks", {"at": 1}), owner.open(title=word)
    owner.call("DELETE", f"games/{deleted.id}", status=200)
    games = [table.id, game.id, fork["id"], deleted.id]
    return {"games": games, "tournaments": [event.id], "members": [member], "boxes": [box]}


def calls_on(things):
    """Each route that names one of these kinds, with each id. Those that delete come last."""
    calls = [(name, id_) for name, (_, path, _) in ROUTES.items() for id_ in things.get(kind_of(path), ())]
    return sorted(calls, key=lambda call: ROUTES[call[0]][0] == "DELETE")


def kind_of(path):
    return path.split("/")[2] if "{id}" in path else None


@both_stores
def test_no_route_shows_or_changes_what_another_application_owns(owners, store):
    api, one, two = owners
    things, _ = things_of(one, "Zanzibar"), things_of(two, "Other")
    secrets = ["Zanzibar", one.id, *(id_ for ids in things.values() for id_ in ids)]

    def everything():
        return {table: sorted(map(repr, store.query(f"select * from {table}"))) for table in ("entries", *TABLES)}

    before, tried = everything(), set()
    for name, id_ in calls_on(things | {"apps": [one.id]}):
        status, body = send(api, name, id_, two.key)
        # Anybody who has a game's id is told that it was deleted.
        assert status == 403 or (status, id_) == (404, things["games"][-1]), name
        assert b"Zanzibar" not in body, name
        tried.add(name)
    assert everything() == before
    for name in sorted(ROUTES.keys() - tried):
        assert "{id}" not in ROUTES[name][1], f"{name} needs a thing of its kind"
        status, body = send(api, name, None, two.key)
        assert (status in (401, 403)) == (name in ADMIN_KEY_ONLY), name
        assert [secret for secret in secrets if secret.encode() in body] == [], name


@pytest.mark.parametrize("purge", [False, True], ids=["hidden", "purged"])
def test_no_route_serves_or_changes_what_was_deleted(api, store, purge):
    event, game = Event(api, ["Zanzibar", "b"], name="Zanzibar"), api.open(title="Zanzibar", public=True)
    [table] = event.pair()
    links = {game.id: game.tokens["judge"], table.id: table.tokens["scribe"], event.id: event.tokens["organiser"]}
    for path in (f"games/{game.id}", f"tournaments/{event.id}"):
        api.call("DELETE", path, status=200, params={"purge": purge})
    before = store.query("select count(*) from entries")
    for name, id_ in calls_on({"games": [game.id, table.id], "tournaments": [event.id]}):
        for token in [links[id_]] if name in FOR_DELETED else [links[id_], KEY]:
            status, body = send(api, name, id_, token)
            assert status in (403, 410 if purge else 404) and b"Zanzibar" not in body, name
    assert store.query("select count(*) from entries") == before


def test_an_application_is_the_admin_of_its_own_and_a_stranger_elsewhere(owners):
    api, one, two = owners
    stranger, servers, own = api.open().tokens["judge"], things_of(api, "Ours"), things_of(one, "Ours")
    public = [owner.open(public=True).id for owner in (api, one)]
    for name, id_ in calls_on(servers | {"games": [servers["games"][0], *public]}):
        expected = 200 if name in ("get_box", "export_box") else send(api, name, id_, stranger)[0]
        assert send(api, name, id_, two.key)[0] == expected, name
    for (name, id_), (_, twin) in zip(calls_on(own), calls_on(servers), strict=True):
        assert send(api, name, id_, one.key)[0] == send(api, name, twin, KEY)[0], name
