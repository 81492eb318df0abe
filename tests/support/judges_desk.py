"""A game at the judge's desk, in a browser."""

from tests.support.playing import TABLE_RECORD

# Moves 11 to 14. The hoe is paid for with the card that move 2 showed.
CRAFTED = TABLE_RECORD + "ana mine 1\nshow pile-1 gold-1\nana craft wood-hoe pay wood-2\nshow craft-2 iron-hoe\n"


def at_desk(judge, game, move=""):
    return judge.go(f"/games/{game.id}/judge?move={move}", game.tokens["judge"])


def begin_ruling(page, remedy="none"):
    page.get_by_label("Rule", exact=True).select_option("card-game.recipe")
    page.get_by_label("Reasons").fill("Underpaid.")
    page.get_by_label("Judge's name").fill("Kim")
    page.get_by_label("Remedy").select_option(remedy)
    if remedy == "adjustment":
        page.get_by_label("Player", exact=True).select_option("bo")
        page.get_by_label("Points", exact=True).and_(page.locator("input")).fill("3")
