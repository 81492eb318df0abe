"""Every route against every role. A role that is let in gets anything but 401 or 403."""

import json
import re

from tablescribe.service.auth.rate_limits import Limits
from tablescribe.service.runtime.app import services_for
from tests.support.contracts import SCHEMA
from tests.support.serving import KEY, Api, running
from tests.support.tournaments import Event

ORGANISER = {"admin", "organiser"}
JUDGE = ORGANISER | {"judge", "event judge"}
SCRIBE = JUDGE | {"scribe", "table scribe"}
SEAT = SCRIBE | {"seat"}
READER = SEAT | {"other seat", "viewer", "event viewer", "other table"}
SEES = READER | {"share", "event share"}
EVENT = ORGANISER | {"event judge", "table scribe", "event viewer", "other table"}
SIGNED_IN = READER | {"stranger"}
ANYONE = SIGNED_IN | {"nobody", "share", "event share"}
OPEN = ANYONE | {"forger"}

ALLOWED = {
    "list_rulesets get_ruleset get_health get_readiness get_metrics get_schema get_key": OPEN,
    "list_games": ANYONE,
    "get_addresses": ANYONE - {"nobody"},
    "share_tournament": EVENT,
    "create_reproduction make_qr_code check_receipts settle_lost_write": SIGNED_IN,
    "get_game get_state list_legal_actions list_entries get_replay get_reproduction export_record": SEES,
    "stream_entries get_audit get_fixes get_slip share_game": SEES,
    "get_compact_replay get_game_clock get_position list_choices": SEES,
    "get_receipt get_analysis_status get_result get_result_details": SEES,
    "get_analysis": JUDGE,
    "get_tournament_receipt": EVENT | {"event share"},
    "get_tournament_clock": EVENT | {"event share"},
    "change_clock": ORGANISER | {"event judge"},
    "add_note fork_game": READER,
    "undo redo open_dispute": SEAT | {"other seat"},
    "append_action withdraw_seat": SEAT,
    "answer_undo_request": JUDGE | {"seat"},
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
    "create_member list_members get_member rename_member merge_member part_member": {"admin"},
    "get_member_token replace_member_token set_game_members get_league": {"admin"},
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


def test_every_route_against_every_role(store):
    allowed = {name: roles for names, roles in ALLOWED.items() for name in names.split()}
    assert set(ROUTES) == set(allowed)
    with running(store, services=services_for(store, KEY, Limits(0, 0, 0))) as url, Api(url) as api:
        stranger = api.open().tokens["judge"]
        for name, (method, template, example) in ROUTES.items():
            event = Event(api, "abcde")
            game, other = event.pair(tables=[["p1", "p2", "p3"], ["p4", "p5"]])
            own = game.read("tokens")
            tokens = {
                "nobody": None,
                "forger": own["judge"][:-4] + "beef",
                "stranger": stranger,
                "share": game.write("shares")["token"],
                "event share": event.write("shares")["token"],
                "viewer": own["viewer"],
                "event viewer": event.tokens["viewer"],
                "other table": other.tokens["scribe"],
                "other seat": own["seats"]["p2"],
                "seat": own["seats"]["p1"],
                "scribe": own["scribe"],
                "table scribe": game.tokens["scribe"],
                "judge": own["judge"],
                "event judge": event.tokens["judge"],
                "organiser": event.tokens["organiser"],
                "admin": KEY,
            }
            path = template.format(
                id=event.id if "tournaments" in template else game.id, ruleset="card-game", seq=1, n=1, player="p1"
            )
            body, admitted = json.dumps(BODIES.get(name, example)), set()
            for role, token in tokens.items():
                headers = {"Authorization": f"Bearer {token}"} if token else {}
                with api.stream(method, path, headers=headers, content=body if method != "GET" else None) as answer:
                    assert answer.status_code < 500
                    admitted |= set() if answer.status_code in (401, 403) else {role}
            assert admitted == allowed[name], name
