"""For each ruleset: the variants to test, a count of its components that play must never change, and its scores."""

from collections import Counter

from tablescribe.games.kit.cards import lacking
from tablescribe.games.registry import rulesets


def boxed(position, *sorts):
    return [piece.card for piece in position.box if piece.sort in sorts]


def unseen(deck):
    """What a shuffle has left: a card that is known to lie face down is counted apart, as `shown`."""
    cards = Counter(deck.shuffled.cards + deck.returned)
    cards.subtract({event.index: event.card for event in deck.seen}.values())
    cards.subtract(card for card, _ in deck.taken)
    return cards


def shown(deck, pile):
    seen = {event.index: event.card for event in deck.seen}
    return [card for index, card in seen.items() if pile.next <= index < pile.next + pile.under]


def card_game(position):
    game = position.game
    cards = Counter(game.discards)
    for player in game.players.values():
        cards.update(player.hand + player.tools + player.holder)
    cards.update(pile.top for pile in game.piles + game.crafts if pile.top)
    for shuffles in position.decks.values():
        for deck in shuffles:
            cards.update(unseen(deck))
    for name, piles in (("resources", game.piles), ("crafts", game.crafts)):
        for pile in piles:
            cards.update(shown(position.decks[name][pile.shuffle], pile))
    cards.update(piece.card for piece in position.box if not piece.among)
    box = Counter([*game.pack.deck, *game.pack.recipes])
    # The holder of a player who withdraws leaves play.
    left_play = Counter([card for card in box - cards if card in game.pack.recipes][: len(game.out)])
    assert cards + left_play == box
    assert (
        sum(pile.under + bool(pile.top) for pile in game.piles)
        + len(game.discards + tuple(boxed(position, "resources")))
        + sum(len(player.hand) for player in game.players.values())
        == 75
    )


def explorers(position):
    game = position.game
    held = [card for player in game.players.values() for card in player.items + player.trophies]
    stored = [item for chest in game.chests.values() for item in chest.items]
    cards = [*held, *stored, *game.discarded, *game.mobs, *boxed(position, "items")]
    cards += [card for card in boxed(position, "mobs") if card != "?"]
    mobs = Counter(card for card in cards if card in game.pack.mobs)
    deck = position.decks["mobs"][0]
    everywhere = mobs + unseen(deck) + Counter(shown(deck, game.mob_deck))
    assert everywhere == Counter(game.pack.mob_deck)
    landscapes = len(game.lands) + len(game.under) + game.unturned + len(boxed(position, "landscapes"))
    assert len(cards) - mobs.total() + landscapes == 60
    assert game.mob_deck.under >= 0


def builders_and_biomes(position):
    game, players = position.game, position.game.players.values()
    held = [thing for player in players for thing in player.blocks + player.mobs + player.weapons + player.items]
    built = [plot.building for player in players for plot in player.board if plot.building]
    kinds = Counter(
        thing.split()[0] for thing in [*held, *built, *game.gone, *game.market.values(), game.placing or "-"]
    )
    in_box = {"tiles": "mob", "weapons": "weapon", "items": "item"}
    kinds.update(in_box.get(piece.sort, piece.card) for piece in position.box)
    stacked, racked = (
        sum(cell.size for at, cell in game.cells.items() if (len(at) == 2) == stack) for stack in (True, False)
    )
    assert kinds["building"] + kinds["mob"] + stacked == (80 if game.options.farmers_market else 64)
    assert kinds["weapon"] + racked == 16 + 5 * len(players)
    assert sum(kinds[block] for block in game.pack.figures.blocks) + game.cube.bit_count() + len(game.lifted) == 64
    assert all(kinds[block] <= count for block, count in game.pack.figures.blocks.items())
    assert kinds["item"] + len(game.stocking) == 4 * min(3, game.rounds + 1) * game.options.farmers_market
    assert game.pile + sum(len(player.vegetables()) for player in players) == 32
    assert game.pile >= 0


def survival(position):
    game = position.game
    for name, cards in game.pack.decks.items():
        found = Counter(card for player in game.players.values() for card, deck in player.cards if deck == name)
        if name == "material":
            found.update(game.supply)
        else:
            deck = position.decks[name][-1]
            drawing = [card for task in game.agenda if getattr(task, "deck", "") == name for card in task.cards]
            found.update([*game.discards[name], *drawing, *shown(deck, game.decks[name])])
            # An earlier shuffle has left only the cards that were lost unseen.
            found.update(sum(map(unseen, position.decks[name]), Counter()))
        found.update(card for card in boxed(position, name) if card != "?")
        assert found == Counter(cards)
    for seat, player in game.players.items():
        assert not lacking(player.items, [card for card, _ in player.cards])
        assert 0 < player.hearts <= 8 or seat in game.out
    turns = [seat for group in (game.group, *game.queue) for seat in group]
    assert len(turns) == len(set(turns))
    assert all(player.turns <= game.round for player in game.players.values())


CENSUS = {
    "card-game": card_game,
    "explorers": explorers,
    "builders-and-biomes": builders_and_biomes,
    "survival": survival,
}
VARIANTS = [
    *((name, version, {}) for name in CENSUS for version in rulesets()[name].versions),
    ("builders-and-biomes", 1, {"farmers-market": False}),
    ("builders-and-biomes", 2, {"farmers-market": False}),
    ("survival", 1, {"rounds": 4, "loot-the-dead": True}),
    ("survival", 2, {"rounds": 4, "loot-the-dead": True, "victory": "survive"}),
]


# Those of a game's CORNERS that an earlier version does not have, by ruleset and version.
NEWER_CORNERS = {}

# Events that random play must reach.
CORNERS = {
    "card-game": {"Blasted", "Refilled", "SwordUsed", "HoeUsed", "ShovelUsed", "Finished"},
    "explorers": {"Overran", "ChestFilled", "Mapped", "Spied", "ArmorUsed", "Traded", "Finished"},
    "builders-and-biomes": {"Detonated", "HoeTurned", "Traded", "Placed", "Finished"},
    "survival": {
        "Formed",
        "Joined",
        "Left",
        "UpkeepPaid",
        "Disbanded",
        "WarStruck",
        "WarWon",
        "Retaliated",
        "Finished",
    },
}


def named(events, name):
    return [event for event in events if type(event).__name__ == name]


def card_game_score(game, events, seat):
    return sum(game.pack.recipes[event.card].points for event in named(events, "Crafted") if event.seat == seat)


def explorers_score(game, events, seat):
    return len(named(events, "ChestFilled"))


def builders_and_biomes_score(game, events, seat):
    own = [event for event in events if getattr(event, "seat", None) == seat]
    rounds = sum(len(event.spaces) * event.rate for event in named(own, "Scored"))
    return rounds + sum(event.points for event in named(own, "Gained") + named(own, "HoeTurned"))


def survival_score(game, events, seat):
    if seat in game.out:
        return 0
    if getattr(game.options, "victory", "score") == "survive":
        return 1
    player = game.players[seat]
    return player.hearts + player.structures * game.pack.house.structure_worth + sum(map(game.pack.worth, player.items))


# A seat's score, worked out from the state and the events so far, without the game's own `points`.
SCORES = {
    "card-game": card_game_score,
    "explorers": explorers_score,
    "builders-and-biomes": builders_and_biomes_score,
    "survival": survival_score,
}
