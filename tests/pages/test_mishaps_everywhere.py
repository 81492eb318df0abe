"""Every view goes through the same mishaps. A new view gets them by being listed in `VIEWS`."""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests.support.browser import excuse_refusals
from tests.support.hosts import Host, copied
from tests.support.serving import KEY, Api, until
from tests.support.tournaments import Event

MAIN = Path(__file__).parents[2] / "service/pages/main.js"
# Playwright's own routing would switch the browser's cache off.
SLOW_ANSWERS = """{
  const [send, answered] = [fetch, new Promise((resolve) => (window.answer = resolve))];
  window.fetch = (...request) => ((window.asked = true), answered.then(() => send(...request)));
}"""
STALE, DEAD = "Out of date", "This link no longer works"


@dataclass(frozen=True)
class View:
    path: str
    key: str
    # What it says once the game has ended, and not before.
    ended: str | None = None
    names_players: bool = True
    # Whether it tells of what the game's log holds beside moves and results.
    tells_disputes: bool = False


VIEWS = {
    "replay": View("/games/{game}", "game viewer", "finished", tells_disputes=True),
    "console": View("/games/{game}/play", "seat", "finished", tells_disputes=True),
    "desk": View("/games/{game}/judge", "game judge", "Confirm the result", tells_disputes=True),
    "rounds": View("/tournaments/{event}", "judge", "Correct"),
    "floor": View("/tournaments/{event}/floor", "judge", names_players=False, tells_disputes=True),
    "board": View("/tournaments/{event}/board", "viewer", "done"),
    "player": View("/tournaments/{event}/me", "viewer"),
    "statistics": View("/tournaments/{event}/statistics", "viewer", "By player"),
    "audit": View("/tournaments/{event}/audit", "judge"),
    "cards": View("/tournaments/{event}/cards", "organiser", names_players=False),
    "slips": View("/tournaments/{event}/slips", "judge", "Won by"),
    "table": View("/tournaments/{event}/table?n=2", "viewer", names_players=False),
    "tournaments": View("/tournaments", "admin", names_players=False),
    "boxes": View("/boxes", "admin", names_players=False),
    "box": View("/boxes/{box}", "admin", names_players=False),
    "league": View("/league", "member", "Points"),
    "members": View("/members", "admin"),
    "member": View("/members/{member}", "member", "Latest results"),
    "data": View("/data", "admin", names_players=False),
    "apps": View("/apps", "admin", names_players=False),
    "games": View("/", "admin"),
}
# The rules do not change on the server, and Keys belongs to no one link: `test_restores` has its mishaps.
STILL = ["/rules", "/account"]


def test_every_route_is_listed():
    routes = re.findall(r"^ +\[/(\^.*?)/, ", MAIN.read_text(), re.MULTILINE)
    paths = [view.path.partition("?")[0] for view in VIEWS.values()] + STILL
    assert len(routes) > len(STILL)
    assert {next(route for route in routes if re.match(route, path)) for path in paths} == set(routes)


@pytest.fixture
def api(host, tmp_path):
    with Api(host.start(tmp_path / "games.db")) as client:
        yield client


class Tabs:
    """Each view in a browser of its own, since one browser has only six connections."""

    def __init__(self, visit, keys, **ids):
        self.keys, self.visitors, self.used = keys, {}, {name: set() for name in VIEWS}
        for name, view in VIEWS.items():
            visitor = self.visitors[name] = visit("phone")
            visitor.page.clock.install()
            visitor.page.on("request", lambda sent, name=name: self.used[name].add(sent.headers.get("authorization")))
            path = view.path.format(**ids)
            visitor.page.goto(f"{visitor.url}/#{path}{'&' if '?' in path else '?'}token={keys[view.key]}")
        self.opened()

    def opened(self):
        """A page has a banner, shown or not, once it is drawn from its resource."""
        for visitor in self.visitors.values():
            visitor.page.locator(".stale").wait_for(state="attached")

    def settle(self, mishap, holds):
        """Until `holds` of each view and its text. The pages' clocks are moved on, so that no timer is waited for."""
        left = dict.fromkeys(VIEWS)

        def settled():
            for name in list(left):
                page = self.visitors[name].page
                left[name] = page.evaluate("document.querySelector('main').textContent")
                if holds(VIEWS[name], left[name]):
                    del left[name]
                else:
                    page.clock.fast_forward(3000)
            return not left

        try:
            until(settled, every=0.2)
        except AssertionError:
            pytest.fail(f"after {mishap}: { {name: (text[:600], text[-600:]) for name, text in left.items()} }")

    def reload_slowly(self):
        """The API's first answer does not come until the page has had time to give up on it."""
        for visitor in self.visitors.values():
            visitor.page.add_init_script(SLOW_ANSWERS)
            visitor.page.reload(wait_until="commit")
            until(lambda page=visitor.page: page.evaluate("window.asked"))
            visitor.page.clock.fast_forward(5000)
            visitor.page.evaluate("answer()")


def test_every_view_through_every_mishap(visit, host, api, tmp_path):
    event = Event(api, ["Ana", "Bo", "Cy"], mode="seeded")
    [game] = event.pair(tables=[["p1", "p2", "p3"]])
    keys = {f"game {role}": game.tokens[role] for role in ("viewer", "judge")}
    keys |= event.tokens | {"seat": game.tokens["p2"], "admin": KEY}
    box = api.write("boxes", {"name": "Ours", "ruleset": "card-game"})["id"]
    member = api.write("members", {"name": "Ana"})["id"]
    event.send("PATCH", "players/p1", 200, json={"member": member})
    keys["member"] = api.read(f"members/{member}/token")["token"]
    backup = copied(tmp_path / "games.db", "backup.db")
    tabs = Tabs(visit, keys, game=game.id, event=event.id, box=box, member=member)

    def as_at_first(view, text):
        return STALE not in text and "Anneliese" not in text and not (view.ended and view.ended in text)

    tabs.settle("opening", as_at_first)

    game.write("conclusions", {"reason": "time", "scores": {"p1": 9, "p2": 5, "p3": 1}})
    tabs.settle("the game's end", lambda view, text: not view.ended or view.ended in text)

    api.call("PATCH", f"members/{member}", KEY, 200, json={"name": "Anneliese"})
    tabs.settle("a renaming", lambda view, text: "Ana" not in text and view.names_players == ("Anneliese" in text))

    host.close()
    tabs.settle("the server went down", lambda _, text: STALE in text)
    for name, visitor in tabs.visitors.items():
        assert visitor.page.locator(".stale").is_visible(), name
    for name in ("console", "board"):
        tabs.visitors[name].look(f"{name}-server-down")

    host.start(copied(backup, "restored.db"))
    tabs.settle("an older backup", as_at_first)

    # The same version with another hash. The second dispute is made where no page can see it happen.
    game.write("disputes", {"move": 1, "reason": "A lost complaint"})
    tabs.settle("a dispute", lambda view, text: not view.tells_disputes or "A lost complaint" in text)
    host.close()
    with Host() as aside, Api(aside.start(backup)) as unseen:
        unseen.write(f"games/{game.id}/disputes", {"move": 1, "reason": "A new complaint"})
    host.start(backup)
    tabs.settle(
        "another history",
        lambda view, text: STALE not in text and "A lost" not in text and (not view.tells_disputes or "A new" in text),
    )

    for visitor in tabs.visitors.values():
        other = visitor.context.new_page()
        other.goto(f"{visitor.url}/#/account?token={KEY}")
        other.locator("h1").wait_for()
        other.close()
    tabs.reload_slowly()
    tabs.opened()
    tabs.settle("a slow reload", lambda _, text: STALE not in text and DEAD not in text)

    for body in ({"role": "viewer"}, {"role": "judge"}, {"role": "seat", "seat": "p2"}):
        game.write("tokens", body)
    for role in ("viewer", "judge", "organiser"):
        event.write("tokens", {"role": role}, by=KEY)
    api.write(f"members/{member}/token", None)
    tabs.settle("a link was replaced", lambda view, text: (DEAD in text) == (view.key != "admin"))
    host.close()
    host.start(backup, key="another-admin-key-for-tests")
    tabs.settle("the admin key was replaced", lambda _, text: DEAD in text)

    for name, visitor in tabs.visitors.items():
        assert tabs.used[name] - {None} == {f"Bearer {keys[VIEWS[name].key]}"}, name
        excuse_refusals(visitor)
