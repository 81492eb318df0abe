"""The admin's page for applications' keys."""

import pytest
from playwright.sync_api import expect

from tests.support.apps import App
from tests.support.tournaments import Event

NAME = "<b>Chat</b> bot"


@pytest.mark.parametrize("size", ["phone", "desktop"])
def test_a_key_is_made_replaced_revoked_and_given_again(visit, api, size):
    api.write("apps", {"name": "Overlay" * 20})
    visitor = visit(size)
    page = visitor.go("/league")
    page.get_by_role("link", name="Applications").click()
    page.get_by_label("Name").fill(NAME)
    shown = page.get_by_role("status").locator("code")

    def key_after(tap, old=""):
        visitor.tap(tap)
        expect(shown).not_to_have_text(old)
        api.read("members", key := shown.inner_text())
        return key

    first = key_after("Make a key")
    second = key_after(f"Replace the key: {NAME}", first)
    api.read("members", first, 401)
    visitor.look("applications-key")
    assert second not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    visitor.tap(f"Revoke {NAME}")
    page.get_by_text("Revoked on").wait_for()
    expect(shown).to_have_count(0)
    api.read("members", second, 401)
    visitor.look("applications")
    key_after("Give a new key")
    visitor.tap("Done")
    expect(shown).to_have_count(0)


def test_an_applications_key_does_not_sign_in(visit, api):
    with App(api) as bot:
        page = (visitor := visit()).go("/#/account", None)
        page.get_by_label("Link or token").fill(bot.key)
        visitor.tap("Sign in")
        page.get_by_text("That key is for a program").wait_for()
        visitor.go("/", bot.key).get_by_text("This link does not work").wait_for()
        assert bot.key not in page.evaluate("JSON.stringify(localStorage)")


def test_the_admin_is_offered_only_members_and_boxes_that_fit(visit, api):
    with App(api) as bot:
        for owner, name in ((api, "Ours"), (bot, "Theirs")):
            owner.write("members", {"name": name})
            owner.write("boxes", {"name": name, "ruleset": "card-game"})
        events = {"Ours": Event(api), "Theirs": Event(bot)}
    visitor = visit()
    for name, event in events.items():
        page = visitor.go(f"/tournaments/{event.id}")
        expect(page.get_by_role("group", name="Members").get_by_role("button")).to_have_text([name])
    page = visitor.go("/tournaments?new")
    page.get_by_label("Game", exact=True).select_option("card-game")
    expect(page.get_by_label("Box", exact=True).get_by_role("option")).to_have_text(["None", "Ours"])


def test_an_applications_many_tournaments_do_not_bury_an_older_one(visit, api):
    Event(api, name="Our own cup")
    with App(api) as bot:
        for _ in range(100):
            Event(bot)
    visitor = visit("phone")
    page = visitor.go("/tournaments")
    expect(page.locator("ul.games > li")).to_have_count(100)
    visitor.tap("Older tournaments")
    expect(page.locator("ul.games > li").last).to_contain_text("Our own cup")
    expect(page.get_by_role("button", name="Older tournaments")).to_have_count(0)
