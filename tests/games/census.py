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


CENSUS = {"card-game": card_game}
VARIANTS = [("card-game", {})]
