"""The bot's designs on other players: raids on the leader, factions, and wars."""

from msgspec import Struct

from tablescribe.games.kit import Points, in_play
from tablescribe.games.survival import combat
from tablescribe.games.survival.state import Game
from tablescribe.games.survival.view import points_of

# A raid is made in the last rounds, by a player with less than this share of the leader's score.
RAID_ROUNDS, BEHIND = 3, 0.9
# A faction takes up to this many, each with cheap items for this many upkeeps.
MEMBERS, UPKEEPS = 3, 4


class Plan(Struct, frozen=True):
    """Close in on `target` for a fight or a `war`, or first `save` points as time tokens."""

    target: str
    war: bool = False
    save: bool = False


def score(game: Game, seat: str) -> int:
    return Points.total(points_of(game, seat))


def steps(game: Game, square: str, seat: str) -> int:
    (x, y), (other_x, other_y) = game.pack.squares[square], game.pack.squares[game.players[seat].at]
    return abs(x - other_x) + abs(y - other_y)


def plan(game: Game, seat: str) -> Plan | None:
    return _war(game, seat) if game.faction(seat) else _raid(game, seat)


def _raid(game: Game, seat: str) -> Plan | None:
    """Only one that kills: the leader can flee once for each point of their next turn, and strikes back till then."""
    later = game.options.rounds - game.round
    if later >= RAID_ROUNDS or len(game.group) > 1:
        return None
    leader, player = _leader(game), game.players[seat]
    blows = _raid_blows(game, seat, leader)
    if not blows:
        return None
    moves = -(-(steps(game, player.at, leader) - 1) // game.pack.post.steps)
    lacks = moves + game.next_points(game.next_turn(leader)) + blows - game.points - player.time
    return Plan(leader, save=lacks > 0) if lacks <= later * game.pack.post.points else None


def _leader(game: Game) -> str:
    return max(in_play(game), key=lambda seat: score(game, seat))


def _raid_blows(game: Game, seat: str, leader: str) -> int:
    """How many would kill the leader, or 0 if the player has no cause to raid or would die first."""
    damage = combat.damage(game, seat, leader)
    if score(game, seat) >= BEHIND * score(game, leader) or not damage or game.teammates(seat, leader):
        return 0
    blows = -(-game.players[leader].hearts // damage)
    return blows if (blows - 1) * combat.damage(game, leader, seat) < game.players[seat].hearts else 0


def raiders(game: Game, seat: str) -> list[str]:
    """Those who have the cause and the strength to raid this player. Version 1's bot keeps no guard."""
    if game.version == 1 or game.options.rounds - game.round >= RAID_ROUNDS or seat != _leader(game):
        return []
    return [other for other in in_play(game) if not game.faction(other) and _raid_blows(game, other, seat)]


def _war(game: Game, seat: str) -> Plan | None:
    """On the nearest member of a faction that would fall sooner than the bot's own."""
    ours = game.faction(seat)
    weaker = [
        other for theirs in game.factions if _blows(game, ours, theirs) < _blows(game, theirs, ours) for other in theirs
    ]
    at = game.players[seat].at
    return Plan(min(weaker, key=lambda other: steps(game, at, other)), war=True) if weaker else None


def _blows(game: Game, strikers: tuple[str, ...], struck: tuple[str, ...]) -> int:
    return -(-sum(game.players[seat].hearts for seat in struck) // combat.war_damage(game, strikers, struck))


def upkeeps(game: Game, seat: str) -> int:
    """How many the player can pay with items that are worth next to nothing."""
    cheap = sum(game.pack.worth(item) <= 1 for item in game.players[seat].items)
    return cheap // game.pack.post.upkeep


def would_ally(game: Game, seat: str, other: str) -> bool:
    """Late in a game with room for two factions, with a hero that the other lacks."""
    theirs = game.faction(other) or (other,)
    return (
        3 * game.round > 2 * game.options.rounds
        and len(theirs) < MEMBERS
        and len(in_play(game)) - len(theirs) > 2
        and not game.can(other, game.players[seat].hero)
        and min(upkeeps(game, seat), upkeeps(game, other)) >= UPKEEPS
    )
