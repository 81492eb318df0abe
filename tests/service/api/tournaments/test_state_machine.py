"""Whatever is done to a tournament, in any order, its archive verifies and imports to the same standings."""

import json

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tablescribe.service.auth.rate_limits import Limits
from tablescribe.service.cli.shared import opened_store
from tablescribe.service.runtime.app import services_for
from tablescribe.tournaments.archive import verify_archive
from tests.support.serving import KEY, Api, running
from tests.support.store_marks import both_stores
from tests.support.tournaments import Event

pytestmark = both_stores


picks = st.integers(0, 20)


class Day(RuleBasedStateMachine):
    """A command may be refused, but never fails, and the club's copy is brought up to date after each."""

    def __init__(self, venue, club, accepted):
        super().__init__()
        self.venue, self.club, self.accepted = venue, club, accepted

    @initialize(size=st.integers(2, 3), mode=st.sampled_from(["table", "seeded"]), same_deal=st.booleans())
    def open(self, size, mode, same_deal):
        settings = {"table_size": size, "mode": mode, "same_deal": same_deal, "seed": "day", "minutes": 30}
        self.event = Event(self.venue, "abcde", **settings)
        self.event.pair()

    def send(self, path, body, method="POST"):
        answer = self.venue.call(method, path, self.event.tokens["organiser"], json=body)
        assert answer.status_code in (200, 201, 202, 404, 409, 422), answer.text
        if answer.status_code == 201:
            self.accepted.add(path.rpartition("/")[2])

    def at_round(self, path, body):
        self.send(f"tournaments/{self.event.id}/rounds/{len(self.detail['rounds'])}/{path}", body)

    def player(self, pick):
        return f"p{1 + pick % len(self.detail['players'])}"

    def table(self, pick):
        tables = [table for one in self.detail["rounds"] + self.detail["cancelled"] for table in one["tables"]]
        return tables[pick % len(tables)]

    @rule()
    def arrive(self):
        self.event.write("players", {"name": f"Late {self.detail['version']}"})

    @rule(pick=picks, dropped=st.booleans())
    def drop(self, pick, dropped):
        self.send(f"tournaments/{self.event.id}/players/{self.player(pick)}", {"dropped": dropped}, "PATCH")

    @rule(body=st.sampled_from([{}, {"byes": ["p1"]}, {"tables": [["p2", "p3"]]}, {"top": 4}, {"top": 2}]))
    def call_time_and_pair(self, body):
        self.close()
        self.send(f"tournaments/{self.event.id}/rounds", body)

    @rule()
    def close(self):
        self.at_round("close", {"time": True})

    @rule(discard=st.booleans())
    def cancel(self, discard):
        self.at_round("cancel", {"reason": "a mistake", "discard": discard})

    @rule(one=picks, apart=st.integers(1, 4))
    def swap(self, one, apart):
        self.at_round("swaps", {"players": [self.player(one), self.player(one + apart)]})

    @rule(table=st.integers(1, 3))
    def seat_the_last_to_arrive(self, table):
        self.at_round("swaps", {"players": [self.player(-1)], "table": table})

    @rule(pick=picks, many=st.integers(1, 2), to=st.sampled_from(["bye", "out"]))
    def unseat(self, pick, many, to):
        self.at_round("swaps", {"players": self.table(pick)["seats"][:many], "unseat": to})

    @rule(pick=picks, reason=st.sampled_from(["reported", "forfeit", "void"]))
    def conclude(self, pick, reason):
        table = self.table(pick)
        seats = table["seats"]
        details = {
            "reported": {"scores": {seat: (pick + 3 * place) % 7 for place, seat in enumerate(seats)}},
            "forfeit": {"seats": seats[: 1 + pick % 2]},
            "void": {},
        }
        self.send(f"games/{table['game']}/conclusions", {"reason": reason} | details[reason])

    @rule(action=st.sampled_from(["start", "pause", "extend"]), table=st.integers(1, 3))
    def clock(self, action, table):
        self.at_round("clock", {"action": action} | ({"minutes": 5, "table": table} if action == "extend" else {}))

    @rule(pick=picks)
    def move(self, pick):
        table = self.table(pick)
        self.send(f"games/{table['game']}/actions", {"text": f"{table['seats'][0]} end"})

    @rule(pick=picks)
    def undo(self, pick):
        self.send(f"games/{self.table(pick)['game']}/undo", {})

    @invariant()
    def the_archive_holds(self):
        self.detail, archive = self.event.read(), self.event.read("archive")
        verify_archive(json.dumps(archive))
        secret = self.detail["same_deal"] or self.detail["mode"] == "seeded"
        answer = self.club.call("POST", "records", json=archive)
        if answer.status_code == 422 and secret:
            assert not self.detail["rounds"][-1]["closed"], answer.text
        else:
            assert answer.status_code in (200, 201), answer.text
            assert self.club.read(f"tournaments/{self.event.id}/standings") == self.event.read("standings")


def test_any_day_verifies_and_imports(tmp_path):
    accepted = set()
    with (
        opened_store(str(tmp_path / "venue.db"), create=True) as laptop,
        opened_store(str(tmp_path / "club.db"), create=True) as server,
        running(laptop, services=services_for(laptop, KEY, Limits(0, 0, 0))) as here,
        running(server, services=services_for(server, KEY, Limits(0, 0, 0))) as there,
        Api(here) as venue,
        Api(there) as club,
    ):
        quick = settings(max_examples=20, stateful_step_count=14)
        run_state_machine_as_test(lambda: Day(venue, club, accepted), settings=quick)
    assert accepted >= {"rounds", "close", "cancel", "swaps", "conclusions", "undo", "clock"}
