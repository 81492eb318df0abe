import csv

from playwright.sync_api import expect


class Desk:
    """The organiser at the Rounds page."""

    def __init__(self, visitor, path, **link):
        self.page, self.look, self.errors = visitor.go(path, **link), visitor.look, visitor.errors
        self.dialog = self.page.get_by_role("dialog")

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def agree(self, name):
        title = self.dialog.get_attribute("aria-label")
        self.dialog.get_by_role("button", name=name, exact=True).click()
        expect(self.page.get_by_role("dialog", name=title)).to_have_count(0)

    def grid(self, name):
        return self.page.get_by_role("group", name=name, exact=True).locator("tbody tr")

    def add(self, *names):
        for name in names:
            self.page.get_by_label("Player's name").fill(name)
            self.tap("Add")
            expect(self.grid("Players").last).to_contain_text(name)
            expect(self.page.get_by_label("Player's name")).to_have_value("")

    def place(self, name, where):
        self.page.get_by_label("Who", exact=True).select_option(label=name)
        self.tap(where)

    def seat_together(self, first, *others):
        self.place(first, "Seat at a new table")
        for name in others:
            self.place(name, "Seat at table 1")

    def pair(self, number):
        self.tap(f"Pair round {number}")
        expect(self.grid(f"Round {number}").first).to_be_visible()

    def fill(self, kind, **figures):
        for name, figure in figures.items():
            self.dialog.get_by_label(f"{name}'s {kind}").fill(str(figure))

    def open_result(self, number, table, **scores):
        self.page.get_by_role("button", name=f"the result of round {number}, table {table}").click()
        self.fill("score", **scores)

    def report(self, number, table, **scores):
        self.open_result(number, table, **scores)
        self.agree("Put it on record")

    def export(self, name, delimiter):
        with self.page.expect_download() as download:
            self.tap(name)
        rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines(), delimiter=delimiter)
        return [(row["name"], float(row["points"].replace(",", "."))) for row in rows]
