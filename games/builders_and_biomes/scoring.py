"""Scoring rounds, and the end of the game."""

from collections.abc import Iterator, Sequence

from tablescribe.games.builders_and_biomes import events
from tablescribe.games.builders_and_biomes.faces import BIOMES, MATERIALS, TYPES, face
from tablescribe.games.builders_and_biomes.places import largest_group
from tablescribe.games.builders_and_biomes.state import Game, Plot
from tablescribe.games.kit import Event, in_play

ROUNDS = "ABC"


def characteristics(game: Game, round_: int) -> Sequence[str]:
    return (BIOMES, MATERIALS, TYPES if game.options.farmers_market else TYPES[:-1])[round_]


def matching(board: Sequence[Plot], characteristic: str) -> tuple[int, ...]:
    return tuple(space for space, plot in enumerate(board, 1) if characteristic in plot.traits)


def scored(game: Game, seat: str, board: Sequence[Plot], characteristic: str) -> events.Scored:
    spaces = matching(board, characteristic)
    group = spaces if seat in game.options.beginners else largest_group(spaces)
    return events.Scored(seat, characteristic, group, game.pack.figures.rates[characteristic])


def best(game: Game, seat: str, board: Sequence[Plot], round_: int) -> events.Scored:
    options = [scored(game, seat, board, characteristic) for characteristic in characteristics(game, round_)]
    return max(options, key=lambda option: len(option.spaces) * option.rate)


def after_round(game: Game) -> Iterator[Event]:
    name = ROUNDS[game.rounds]
    yield events.RoundEnded(name)
    if name == "C":
        yield from _last_experience(game)
    elif game.options.farmers_market:
        yield events.MarketOpened(name.lower())
        pile = game.pile
        for seat in in_play(game, game.turn):
            board = game.players[seat].board
            vacant = [space for space, plot in enumerate(board, 1) for _ in range(plot.room - plot.vegetables)][:pile]
            pile -= len(vacant)
            if vacant:
                yield events.Grew(seat, tuple(vacant))


def _last_experience(game: Game) -> Iterator[Event]:
    for seat in in_play(game, game.turn):
        player = game.players[seat]
        for mob in map(face, player.mobs):
            if mob.rate:
                count = len(matching(player.board, mob.reward))
                yield events.Gained(
                    seat, count * mob.rate, f"{mob.name} at the end: {mob.reward}, {count} at rate {mob.rate}"
                )
        yield from (
            events.Gained(seat, item.xp, f"{item.name} at the end") for item in map(face, player.items) if item.xp
        )
