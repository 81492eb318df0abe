from playwright.sync_api import expect

OPENING = """ruleset: card-game
mode: table
seats: ana, bo
show pile-1 wood-2
show pile-2 iron-2
show pile-3 wood-1
show pile-4 wild-3
show pile-5 {fifth}
show craft-1 iron-sword
show craft-2 wood-hoe
show craft-3 stone-pickaxe
show craft-4 gold-shovel
"""
DEALT = OPENING.format(fifth="tnt")


def line(game):
    return [frame["text"] for frame in game.read("replay")["frames"]][1:]


def answer(visitor, *labels):
    for label in labels:
        visitor.page.get_by_role("dialog").get_by_role("button", name=label).first.click()


def closed(visitor):
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)
