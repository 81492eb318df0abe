"""What the model is told of a position, and which steps make one move.

A game is long, so few can be played in training, and with many features the network would learn them by heart. What
moves trade against each other is therefore reckoned in `prospects` and `raids`, and summed into one number. Given
the two apart, a network learns that it is good to stand open to a raid, since it is mostly the leader who does.
"""

from collections.abc import Callable, Collection
from math import exp, log, log1p
from pathlib import Path

from msgspec.structs import replace

from tablescribe.games.kit import Action, Features, ModelSpec, in_play
from tablescribe.games.survival import actions, agenda
from tablescribe.games.survival.model import raids
from tablescribe.games.survival.model.bot_plans import score
from tablescribe.games.survival.model.prospects import Prospect, rounds_left
from tablescribe.games.survival.model.shortlist import shortlist
from tablescribe.games.survival.pack import Options
from tablescribe.games.survival.state import Game

# The merit of the best score.
BEST = 4
# Players whose prospects are about this close are each worth the other's raid.
CLOSE = 20
# A rival who is this far behind another is e times less likely to make the raid, having less to win by it.
CONTENDING = 10
# How much of what is at stake counts as lost: to the worst raider, and to the likely one. Together they are below 1,
# so that a point scored adds less than a point to that loss.
WORST, LIKELY = 0.3, 0.6
# What it costs to be open to the likely raider, whatever the lead.
EXPOSED = 26
# With so many seats, no raider is the likely one.
CROWD = 8
# What leading a faction is worth, since the leader takes a war's spoils.
LEADING = 24
# What each earlier seat takes from a player, by having the first pick of ores and allies.
WAITING = 0.8


def features(game: Game) -> Features:
    """For each seat, how far it is above the mean in two things.

    The first is its prospects and standing, less what it should lose to the raids that it is open to. The second is
    what its hero should come to lose to raids, while it is too early to go by gear; no move on a turn escapes that.
    """
    living, season = {seat: Prospect(game, seat) for seat in in_play(game)}, raids.season(game)
    worths, losses = {}, {}
    for seat, own in living.items():
        worths[seat] = own.score + _standing(game, seat) - _raided(own, living.values(), raids.exposure, season)
        losses[seat] = _raided(own, living.values(), raids.foreseen, 1 - season)
    # Between the last two, a lead is much safer than the trend from larger tables would say.
    table = [log(0.3 + rounds_left(game)), log(max(1, len(living))), len(living) == 2]
    return Features(table, list(zip(_leads(game, worths), _leads(game, losses), strict=True)))


def _leads(game: Game, values: dict[str, float]) -> list[float]:
    mean = sum(values.values()) / max(1, len(values))
    return [values.get(seat, mean) - mean for seat in game.seats]


def _standing(game: Game, seat: str) -> float:
    if game.all_survivors_win():
        return 0
    return LEADING * (game.faction(seat)[:1] == (seat,)) - WAITING * game.seats.index(seat)


def _raided(
    own: Prospect, living: Collection[Prospect], openness: Callable[[Prospect, Prospect], float], share: float
) -> float:
    """The likely raider counts for less at a larger table, where one kill seldom wins the game."""
    game, others = own.game, [other for other in living if other is not own]
    if game.all_survivors_win() or not others or not share:
        return 0
    best = max([other.score for other in others])
    worst = likely = weights = 0.0
    for other in others:
        weight = exp((other.score - best) / CONTENDING)
        weights += weight
        if exposure := share * openness(other, own):
            stake = _stake(own, other)
            worst = max(worst, exposure * stake)
            likely += weight * exposure * (LIKELY * stake + EXPOSED)
    return WORST * worst + max(0, CROWD - len(game.seats)) / (CROWD - 2) * likely / weights


def _stake(target: Prospect, raider: Prospect) -> float:
    """The target's lead over the raider, fading to nothing where the target is behind."""
    lead = (target.score - raider.score) / CLOSE + 1
    return CLOSE * (max(0, lead) + log1p(exp(-abs(lead))))


def merits(game: Game) -> list[float]:
    """Scores as shares of the best, since a war's spoils would drown what they differ by. The dead count as half."""
    scores = {seat: score(game, seat) for seat in in_play(game)}
    best = max([1, *scores.values()])
    return [BEST * scores.get(seat, best / 2) / best for seat in game.seats]


def joined(game: Game, first: Action, then: Action) -> Action | None:
    task = game.agenda[0] if game.agenda else None
    match first, then:
        case actions.Choose(at=None) as choice, actions.Place(at):
            return replace(choice, at=at)
        case actions.Pay(paid), actions.Pay(more) if isinstance(task, agenda.Upkeep):
            return actions.Pay(paid + more)
        case actions.Loot(taken), actions.Loot(more) if len(taken + more) <= actions.MOST_THINGS:
            return actions.Loot(taken + more)
        case (actions.Give(item=None) | actions.Leave(item=None)) as offer, actions.Give(item=str(item)):
            return replace(offer, item=item)
        case actions.Kick(member, None), actions.Give(item=str(item)):
            return actions.Kick(member, item)
    return None


MODEL_SPEC = ModelSpec(
    weights=Path(__file__).with_name("weights.json"),
    features=features,
    merits=merits,
    options=[Options()],
    generations=(210, 140, 140),
    calibration_games=210,
    shortlist=shortlist,
    joined=joined,
    stake=0.02,
    least_gain=0.05,
)
