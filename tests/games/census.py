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


CENSUS = {"card-game": card_game, "explorers": explorers}
VARIANTS = [("card-game", {}), ("explorers", {})]
