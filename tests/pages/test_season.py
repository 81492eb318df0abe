"""A club's season through the pages alone, to a league that was worked out by hand."""

import re

from playwright.sync_api import expect

from tests.support.browser import excuse_refusals

MEMBERS = ["Ana", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Mia Zorn", "Sam Lee"]
# Rank, name, games and points. The comments give the points of each game, in the order of play.
LEAGUE = [
    ["1", "Ana", "4", "18"],  # 6 + 0 + 6 + 6
    ["2", "Sam Lee", "2", "12"],  # 6 as Samuel + 6
    ["3", "Fay", "2", "9"],  # 6 + 3
    ["3", "Lou", "2", "9"],  # 3, between Kit and the forgotten Mia, + 6
    ["5", "Ivy", "1", "6"],  # 6, once corrected
    ["6", "Cy", "2", "6"],  # 2 + 4
    ["6", "Kit", "2", "6"],  # 0 + 6
    ["8", "Bo", "3", "6"],  # 4 + 2 + 0
    ["8", "Dee", "3", "6"],  # 0 + 6 + 0
    ["10", "Eli", "1", "1.5"],  # 1.5, level with Gus
    ["11", "Gus", "2", "1.5"],  # 1.5 + 0
    ["12", "Hal", "1", "0"],
    ["12", "Jo", "1", "0"],
]


class Organiser:
    def __init__(self, visitor):
        self.page, self.tap, self.go = visitor.page, visitor.tap, visitor.go

    def pick(self, *names):
        for name in names:
            chip = self.page.get_by_role("group", name="Members").get_by_role("button", name=name, exact=True)
            chip.click()
            expect(chip).to_be_disabled()

    def score(self, scores):
        for name, score in scores.items():
            self.page.get_by_label(f"{name}'s score").fill(str(score))

    def save(self, day, scores, told):
        """Gives the address of the game."""
        self.page.get_by_label("Date", exact=True).fill(day)
        self.score(scores)
        self.tap("Save the result")
        return self.page.get_by_role("status").filter(has_text=told).get_by_role("link").get_attribute("href")[1:]

    def evening(self, day, scores):
        self.pick(*scores)
        return self.save(day, scores, f"Won by {max(scores, key=scores.get)}")

    def open_tournament(self, name, day):
        self.go("/tournaments?new")
        self.page.get_by_label("Name", exact=True).fill(name)
        self.page.get_by_label("Date", exact=True).fill(day)
        self.tap("Open the tournament")
        self.page.get_by_role("heading", name=name).wait_for()

    def play_round(self, scores):
        self.tap("Preview round 1")
        self.tap("Pair round 1")
        self.page.get_by_role("button", name="Enter").first.click()
        self.score(scores)
        self.page.locator("dialog button.primary").click()
        self.page.get_by_role("button", name="Correct").wait_for()

    def open_member(self, name):
        self.go("/members").get_by_role("link", name=name, exact=True).click()
        self.page.get_by_role("heading", name=name, exact=True).wait_for()

    def league(self):
        rows = self.page.locator("tbody tr")
        return rows.evaluate_all("rows => rows.map(row => [...row.cells].slice(0, 4).map(cell => cell.textContent))")


def test_a_season(visit, api):
    visitor = visit()
    club, page = Organiser(visitor), visitor.go("/members")
    for name in MEMBERS:
        page.get_by_label("A new member's name").fill(name)
        page.keyboard.press("Enter")
        page.get_by_role("link", name=name, exact=True).wait_for()
    visitor.look("members")

    club.go("/")
    club.tap("Enter a result")
    page.get_by_role("radio", name=api.read("rulesets/card-game")["name"]).check()
    club.evening("2026-01-08", {"Ana": 20, "Bo": 15, "Cy": 9, "Dee": 4})
    club.tap("The same players again")
    club.save("2026-01-08", {"Ana": 1, "Bo": 2, "Cy": 3, "Dee": 4}, "Won by Dee")
    club.evening("2026-01-15", {"Eli": 10, "Fay": 12, "Gus": 10})
    club.pick("Hal")
    page.get_by_label("Find or add a person").fill("Samuel")
    club.tap("Add “Samuel” as a new member")
    club.save("2026-01-22", {"Hal": 8, "Samuel": 9}, "Won by Samuel")
    mistyped = club.evening("2026-01-29", {"Ivy": 5, "Jo": 7})
    with_mia = club.evening("2026-02-05", {"Kit": 3, "Lou": 6, "Mia Zorn": 9})
    junk = club.evening("2026-02-12", {"Hal": 2, "Sam Lee": 1})
    club.pick("Sam Lee", "Bo")
    visitor.seat_guests("Uncle Ted")
    club.save("2026-02-19", {"Sam Lee": 11, "Bo": 7, "Uncle Ted": 9}, "Won by Sam Lee")
    together = next(one for one in api.read("rulesets")["rulesets"] if one["cooperative"])
    page.get_by_role("radio", name=together["name"]).check()
    club.pick("Ana", "Kit")
    page.get_by_role("radio", name="Won").check()
    club.save("2026-02-26", {}, "Won by Ana, Kit")

    club.open_tournament("Spring cup", "2026-03-01")
    club.pick("Ana", "Dee", "Fay")
    visitor.look("tournament-members")
    page.get_by_label("Pairing").select_option("rating")
    club.play_round({"Ana": 9, "Dee": 5, "Fay": 7})

    club.open_tournament("Last cup", "2026-03-08")
    page.get_by_text("Or paste a list").click()
    page.get_by_label("One name on each line").fill("Name\nGus\nlou\nSam")
    club.tap("Check the list")
    expect(page.get_by_label("Who is Sam?").locator("option:checked")).to_contain_text("Not the member")
    visitor.look("player-list-matches")
    club.tap("Add 3 players")
    page.get_by_role("cell", name="Sam", exact=True).wait_for()
    club.play_round({"Gus": 4, "Lou": 8, "Sam": 6})

    club.open_member("Sam Lee")
    club.tap("Merge…")
    club.tap("Samuel")
    page.get_by_text("Samuel was merged into this member").wait_for()
    visitor.look("member")

    club.go(f"{mistyped}/judge").locator("summary", has_text="Correct the result").click()
    club.score({"Ivy": 15})
    page.locator(".concluding button.primary").click()
    page.get_by_text("Won by Ivy").first.wait_for()

    club.go(junk).get_by_text("Date, members and deleting").click()
    club.tap("Purge…")
    page.get_by_label("Destroy it for good").check()
    club.tap("Purge", exact=True)
    page.get_by_role("heading", name="Games", exact=True).wait_for()
    expect(club.go(junk).locator("h1")).to_have_text("This has been purged")

    club.open_member("Mia Zorn")
    club.tap("Forget…")
    expect(page.get_by_role("dialog")).to_contain_text("1 game and 0 tournaments")
    page.get_by_label("This cannot be undone").check()
    club.tap("Forget them")
    page.get_by_text("The member has been forgotten").wait_for()
    expect(page.locator("ul.members li")).to_have_count(13)
    club.go(with_mia).get_by_role("heading", name="Kit · Lou").wait_for()
    assert not re.search(r"\bMia\b", page.content() + page.evaluate("JSON.stringify(localStorage)"))

    page.get_by_role("link", name="Club").click()
    page.get_by_role("group", name="League").wait_for()
    assert club.league() == LEAGUE
    visitor.look("league")
    page.get_by_label("From").fill("2026-03-01")
    page.get_by_label("To", exact=True).fill("2026-03-01")
    expect(page.locator("tbody tr")).to_have_count(3)
    assert club.league() == [["1", "Ana", "1", "6"], ["2", "Fay", "1", "3"], ["3", "Dee", "1", "0"]]
    with page.expect_download() as download:
        club.tap("CSV with commas")
    header, *rows = download.value.path().read_text().splitlines()
    assert [name in row for name, row in zip(["Ana", "Fay", "Dee"], rows, strict=True)] == [True] * 3
    assert "points" in header
    excuse_refusals(visitor)
