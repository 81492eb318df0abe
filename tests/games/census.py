"""For each ruleset, the variants to test, and a count of its components that play must never change."""

from collections import Counter


def card_game(position):
    game = position.game
    cards = Counter(game.discards)
    for player in game.players.values():
        cards.update(player.hand + player.tools + player.holder)
    cards.update(pile.top for pile in game.piles + game.crafts if pile.top)
    for shuffles in position.decks.values():
        for deck in shuffles:
            cards.update(deck.shuffled.cards)
            cards.subtract(event.card for event in deck.seen)
    assert cards == Counter([*game.pack.deck, *game.pack.recipes])
    assert (
        sum(pile.under + bool(pile.top) for pile in game.piles)
        + len(game.discards)
        + sum(len(player.hand) for player in game.players.values())
        == 75
    )


def explorers(position):
    game = position.game
    held = [card for player in game.players.values() for card in player.items + player.trophies]
    stored = [item for chest in game.chests.values() for item in chest.items]
    cards = [*held, *stored, *game.discarded, *game.mobs]
    mobs = Counter(card for card in cards if card in game.pack.mobs)
    assert mobs == Counter(event.card for event in position.decks["mobs"][0].seen if event.card != "game-over")
    assert len(cards) - mobs.total() + len(game.lands) + len(game.under) + game.unturned == 60
    assert game.drawn <= game.mob_count


def builders_and_biomes(position):
    game, players = position.game, position.game.players.values()
    held = [thing for player in players for thing in player.blocks + player.mobs + player.weapons + player.items]
    built = [plot.building for player in players for plot in player.board if plot.building]
    kinds = Counter(
        thing.split()[0] for thing in [*held, *built, *game.gone, *game.market.values(), game.placing or "-"]
    )
    stacked, racked = (
        sum(cell.left for at, cell in game.cells.items() if (len(at) == 2) == stack) for stack in (True, False)
    )
    assert kinds["building"] + kinds["mob"] + stacked == (80 if game.options.farmers_market else 64)
    assert kinds["weapon"] + racked == 16 + 5 * len(players)
    assert sum(kinds[block] for block in game.pack.figures.blocks) + game.cube.bit_count() + len(game.lifted) == 64
    assert all(kinds[block] <= count for block, count in game.pack.figures.blocks.items())
    assert kinds["item"] + len(game.stocking) == 4 * min(3, game.rounds + 1) * game.options.farmers_market
    assert game.pile + sum(len(player.vegetables()) for player in players) == 32
    assert game.pile >= 0


CENSUS = {"card-game": card_game, "explorers": explorers, "builders-and-biomes": builders_and_biomes}
VARIANTS = [*((name, {}) for name in CENSUS), ("builders-and-biomes", {"farmers-market": False})]
