"""The few of a seat's many moves that the model weighs."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from tablescribe.games.kit import Action, AnyMove, End, Move, Stream, in_play
from tablescribe.games.survival import actions, agenda
from tablescribe.games.survival.model import raids
from tablescribe.games.survival.model.bot_plans import steps
from tablescribe.games.survival.model.prospects import Prospect
from tablescribe.games.survival.model.simple_bot import bot
from tablescribe.games.survival.pack import BLOCKS
from tablescribe.games.survival.state import Game

# A raid is weighed on a neighbour, and on so many of the best-placed others, unless they are this far behind.
RIVALS, SAFE_LEAD = 2, 10

A = TypeVar("A", bound=Action)


def shortlist(game: Game, moves: Sequence[AnyMove]) -> Sequence[AnyMove]:
    """Empty for a faction's member who could only `act`, so that two bots never pass the turn to and fro."""
    seat = moves[0].seat
    if game.agenda:
        return _answers(game, moves)
    if game.unplaced():
        return [Move(seat, action) for action in _openings(game, moves)]
    return [Move(seat, action) for action in _on_turn(game, moves)] if seat == game.focus else ()


def _of(moves: Sequence[AnyMove], kind: type[A]) -> list[A]:
    return [move.action for move in moves if isinstance(move.action, kind)]


def _answers(game: Game, moves: Sequence[AnyMove]) -> Sequence[AnyMove]:
    """Where an item or a member is to be named, the simple bot names it. In a war a leader lets a mate fall first."""
    if isinstance(game.agenda[0], agenda.Gift | agenda.Upkeep | agenda.War | agenda.Spoils):
        spared = [move for move in moves if move.action != actions.Name(move.seat)]
        named = bot(game, spared or moves, Stream("", ""))
        return [named, Move(named.seat, actions.Decline())] if isinstance(named.action, actions.Pay) else [named]
    return moves


def _openings(game: Game, moves: Sequence[AnyMove]) -> Sequence[Action]:
    """The heroes that fewest have chosen, and then a square: the middle for a warrior, and else far from everyone."""
    if choices := _of(moves, actions.Choose):
        chosen = [player.hero for player in game.players.values()]
        fewest = min(chosen.count(choice.hero) for choice in choices)
        return [choice for choice in choices if chosen.count(choice.hero) == fewest]
    if game.players[moves[0].seat].hero == "warrior":
        return [min(_of(moves, actions.Place), key=lambda place: _off_centre(game, place.at))]
    placed = [seat for seat in in_play(game) if game.players[seat].at]
    return [max(_of(moves, actions.Place), key=lambda place: _distance(game, place.at, placed))]


def _on_turn(game: Game, moves: Sequence[AnyMove]) -> Sequence[Action]:
    """Points are saved only for a raid. Free moves wait for the turn's end, unless the work needs them."""
    if loots := _of(moves, actions.Loot):
        return loots[-1:]
    prey, hunters = _raids(game)
    if game.points:
        return [*_work(game, moves), *_ways(game, moves, prey, hunters), *([End()] if prey else [])]
    chores: list[Action] = [*_of(moves, actions.Smelt), *_of(moves, actions.Saw), *_meals(game, moves)]
    rest: list[Action] = [*_of(moves, actions.Spend), End()]
    return chores[:1] or (rest if prey else rest[:1])


def _meals(game: Game, moves: Sequence[AnyMove]) -> Sequence[Action]:
    """No meat is half wasted until the last rounds."""
    hungry = game.players[game.focus].hearts + game.pack.house.meat <= game.pack.post.hearts
    return _of(moves, actions.Eat) if hungry or game.round >= game.options.rounds - 1 else []


def _work(game: Game, moves: Sequence[AnyMove]) -> Iterator[Action]:
    player, pack = game.players[game.focus], game.pack
    items, lacks = player.items, pack.post.structure - game.site(game.focus).blocks
    for kind in (actions.Hunt, actions.Craft, actions.Repair, actions.War):
        yield from _of(moves, kind)
    # The deepest for each ore.
    yield from {mine.ore: mine for mine in _of(moves, actions.Mine)}.values()
    wanted = {
        "wood",
        *(gear.needs for name, gear in pack.house.gear.items() if name in items and gear.needs not in items),
    }
    yield from (gather for gather in _of(moves, actions.Gather) if gather.card in wanted or pack.worth(gather.card))
    yield from [build for build in _of(moves, actions.Build) if sum(BLOCKS[item] for item in build.blocks) >= lacks][:1]
    blocks = (items.count("wood") + items.count("planks")) * BLOCKS["planks"]
    if blocks >= lacks > 0 or items.count("wood") >= pack.post.material_copies:
        yield from _of(moves, actions.Saw)
    if player.hearts <= 2 * pack.post.wound:
        yield from _meals(game, moves)


def _raids(game: Game) -> tuple[list[str], list[str]]:
    """The rivals whom the player could raid, and those who could raid the player."""
    if not raids.season(game):
        return [], []
    own, others = Prospect(game, game.focus), [Prospect(game, seat) for seat in in_play(game) if seat != game.focus]
    others.sort(key=lambda other: -other.score)
    rivals = [other for other in others[:RIVALS] if other.score + SAFE_LEAD > own.score]
    rivals += [other for other in others if other not in rivals and other.seat in game.adjacent(own.seat)]
    prey = [other.seat for other in rivals if raids.exposure(own, other)]
    return prey, [other.seat for other in others if raids.exposure(other, own)]


def _ways(game: Game, moves: Sequence[AnyMove], prey: list[str], hunters: list[str]) -> Iterator[Action]:
    """At the prey, away from the hunters, and on to a square where there is room to build."""
    seat, walks = game.focus, _of(moves, actions.Move)
    for other in prey:
        if other in game.adjacent(seat):
            yield actions.Fight(other)
        elif walks:
            yield min(walks, key=lambda walk: steps(game, walk.to, other))
    if hunters and walks:
        yield max(walks, key=lambda walk: _distance(game, walk.to, hunters))
    if game.site(seat).blocks >= game.pack.post.structure and game.can(seat, "archer"):
        others = [other for other in in_play(game) if other != seat]
        bare = [walk for walk in walks if walk.to not in game.sites]
        yield from sorted(bare, key=lambda walk: _distance(game, walk.to, others))[-1:]


def _off_centre(game: Game, square: str) -> int:
    (x, y), rows = game.pack.squares[square], game.pack.house.map
    return abs(2 * x + 1 - len(rows[0])) + abs(2 * y + 1 - len(rows))


def _distance(game: Game, square: str, seats: Sequence[str]) -> int:
    return min([steps(game, square, seat) for seat in seats], default=0)
