"""What happens by itself, and what the game then waits for."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from tablescribe.games.builders_and_biomes import events, scoring
from tablescribe.games.builders_and_biomes.decks import (
    BOARDS,
    CUBE,
    TILES,
    WEAPONS,
    Expected,
    all_tiles,
    expected_at,
    expected_board,
    expected_in_fight,
    expected_named,
)
from tablescribe.games.builders_and_biomes.describing import forms_for, forms_in_fight, read_face, read_weapon
from tablescribe.games.builders_and_biomes.faces import Face, face
from tablescribe.games.builders_and_biomes.places import BLOCKS, STACKS, empty_layers, survey
from tablescribe.games.builders_and_biomes.state import Battle, Game
from tablescribe.games.kit import (
    Awaited,
    Event,
    Points,
    Reveal,
    Shuffle,
    Steps,
    TurnEnded,
    TurnStarted,
    finish,
    in_play,
    seat_after,
    without,
)

_IN_VIEW = [Reveal(name, CUBE, index, optional=True) for index, name in enumerate(BLOCKS)]


def proceed(game: Game) -> Steps:
    if not game.cells:
        return _setup(game)
    if game.lifted and (block := game.colours[game.lifted[0]]):
        return [events.Collected(game.actor, block)]
    if game.boards_due() or (game.version == 1 and (game.stocking or game.turning)):
        return []
    if game.founding or game.lifted or game.placing or (game.collecting and game.cube):
        return []
    if game.battle:
        return _fight_on(game, game.battle)
    if game.scoring is not None:
        return [] if game.scoring else list(scoring.after_round(game))
    if game.ended or not game.turn:
        return [_between_turns(game)]
    if game.turn in game.out or not (game.actions or game.players[game.turn].tradable()):
        return [TurnEnded(game.turn, passed=True)]
    return []


def _setup(game: Game) -> Steps:
    faces, expanded = game.pack.faces, game.options.farmers_market
    shuffles = [
        Shuffle(TILES, all_tiles(game), open=True),
        Shuffle(WEAPONS, faces["weapons"], open=True),
        Shuffle(CUBE, tuple(Counter(game.pack.figures.blocks).elements())),
    ]
    if game.version >= 2:
        # Each seat's board is a shuffle of one card, so that a seeded game deals the pack's boards in their order.
        shuffles += [Shuffle(BOARDS, (board,), open=True) for board in faces[BOARDS][: len(game.seats)]]
    if not expanded:
        return [*shuffles, events.Dealt(4)]
    items = [Shuffle(f"items/{letter}", faces[f"items.{letter}"], open=True) for letter in "xab"]
    return [*shuffles, *items, events.Dealt(5), events.MarketOpened("x")]


def _between_turns(game: Game) -> Event:
    if game.rounds == len(scoring.ROUNDS):
        scores = {seat: Points.total(player.points) for seat, player in game.players.items()}
        return finish("scored", scores, game.out, ties(game))
    return round_due(game) or turn_for(game, seat_after(game, game.turn))


def turn_for(game: Game, seat: str) -> TurnStarted:
    return TurnStarted(seat, 2)


def turns_to_give(game: Game) -> dict[str, TurnStarted]:
    """A fix can pass the turn only between actions."""
    if game.step()[1] != "act" or game.lifted or game.boards_due():
        return {}
    return {seat: turn_for(game, seat) for seat in in_play(game)}


def round_due(game: Game) -> Event | None:
    if empty_layers(game.cube) <= game.rounds:
        return None
    return events.RoundBegun(scoring.ROUNDS[game.rounds], tuple(in_play(game, game.turn)))


def attack(game: Game, seat: str, at: str, again: bool = False) -> Steps:
    return [
        events.Attacked(seat, at, game.cells[at].top or "", again),
        Shuffle(_arsenal(game, seat), game.players[seat].weapons, open=game.has_unseen(seat)),
    ]


def _arsenal(game: Game, seat: str) -> str:
    return f"{WEAPONS}/{game.seats.index(seat) + 1}"


def _fight_on(game: Game, battle: Battle) -> Steps:
    seat = game.actor
    if battle.hoes:
        return [events.HoeTurned(seat, game.pack.figures.hoe_xp)]
    if battle.picks and game.cube and not battle.due:
        return [events.CollectBegun(seat, battle.picks, pickaxe=True)]
    if battle.due or battle.tnt or battle.lost:
        return []
    mob = face(game.cells[battle.at].top or "")
    if battle.hearts >= mob.hearts:
        return [events.FightWon(seat, battle.hearts), *experience(game, seat, mob)]
    return [events.FightLost(seat, battle.hearts, not battle.again and bool(game.players[seat].owns("bed")))]


def experience(game: Game, seat: str, source: Face) -> list[Event]:
    jukeboxes = game.players[seat].owns("jukebox")
    bonus = [events.Gained(seat, jukeboxes, "jukebox")] if jukeboxes else []
    return [events.Gained(seat, source.xp, source.title), *bonus]


def awaits(game: Game) -> Awaited:
    cards = [_board(game, seat) for seat in game.boards_due()]
    cards += [Reveal(BLOCKS[index], CUBE, index) for index in game.lifted if not game.colours[index]]
    cards += _undescribed(game)
    if game.battle and game.battle.due:
        cards.append(_next_weapon(game, game.battle))
    seats = (game.step()[0],) if all(card.optional for card in cards) else ()
    cards += [_IN_VIEW[index] for index in survey(game.cube)[1] if not game.colours[index]]
    return Awaited(seats, tuple(cards))


def _undescribed(game: Game) -> list[Reveal]:
    cards, can_wait = [], game.version >= 2
    letters = {place: "xab"[(place - 1) // 4] for place in game.stocking}
    items = {letter: expected_named(game, "item", f"items.{letter}") for letter in set(letters.values())}
    for place, letter in letters.items():
        cards.append(_described(f"market-{place}", f"items/{letter}", (place - 1) % 4, items[letter], can_wait))
    decks = {at: TILES if at in STACKS else WEAPONS for at in game.turning}
    expected = {deck: expected_at(game, deck == TILES) for deck in set(decks.values())}
    return cards + [_described(at, deck, game.cells[at].next, expected[deck], can_wait) for at, deck in decks.items()]


def _described(at: str, deck: str, index: int, expected: Expected, optional: bool = False) -> Reveal:
    read, forms = partial(read_face, expected), forms_for(expected.kinds)
    return Reveal(at, deck, index, None, optional, read, expected.likely, forms, expected.stand_ins)


def _board(game: Game, seat: str) -> Reveal:
    return replace(_described(game.board_place(seat), BOARDS, 0, expected_board(game)), shuffle=game.seats.index(seat))


def _next_weapon(game: Game, battle: Battle) -> Reveal:
    expected = expected_in_fight(game)
    reveal = _described("fight", _arsenal(game, game.actor), len(battle.turned), expected)
    if not battle.open:
        return reveal
    unturned = without(game.players[game.actor].weapons, battle.turned)
    return replace(reveal, read=partial(read_weapon, expected, unturned, game.unseen), forms=forms_in_fight(unturned))


def spent(game: Game) -> bool:
    return not game.actions and game.step()[1] == "act"


def ties(game: Game) -> dict[str, int]:
    return {seat: len(player.blocks) for seat, player in game.players.items()}
