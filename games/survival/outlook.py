"""What the model is told of a position, and which steps make one move.

A game is long, so few can be played in training, and with many features the network would learn them by heart. What
moves trade against each other is therefore reckoned in `prospects` and `raids`, and the model learns what a lead
means for winning.
"""

from collections.abc import Collection
from math import exp, log, log1p
from pathlib import Path

from msgspec.structs import replace

from tablescribe.events.entry import Action
from tablescribe.games.kit.analysis.outlook import Features, Outlook
from tablescribe.games.survival import actions, agenda, raids
from tablescribe.games.survival.bot_plans import score
from tablescribe.games.survival.pack import Options
from tablescribe.games.survival.prospects import Prospect, rounds_left
from tablescribe.games.survival.shortlist import shortlist
from tablescribe.games.survival.state import Game

# About how far final scores lie from their mean.
SPREAD = 40
# Players whose prospects are about this close are each worth the other's raid.
CLOSE = 20
# How much of what is at stake counts as lost. It is below 1, so that scoring never seems a mistake.
RAIDED = 0.6


def features(game: Game) -> Features:
    """For each seat, its lead in prospects, less what it should lose to raids."""
    living = {seat: Prospect(game, seat) for seat in game.living()}
    count = max(1, len(living))
    worths = {seat: own.score - RAIDED * _at_stake(own, living.values()) for seat, own in living.items()}
    mean = sum(worths.values()) / count
    leads = [[worths.get(seat, mean) - mean] for seat in game.seats]
    return Features([log(0.3 + rounds_left(game)), log(count)], leads)


def _at_stake(own: Prospect, living: Collection[Prospect]) -> float:
    if own.game.all_survivors_win():
        return 0
    season, most = raids.season(own.game), 0.0
    for other in living:
        exposure = (1 - season) * raids.foreseen(other, own) + (season and season * raids.exposure(other, own))
        most = max(most, exposure and exposure * _stake(own, other))
    return most


def _stake(target: Prospect, raider: Prospect) -> float:
    """The target's lead over the raider, fading to nothing where the target is behind."""
    lead = (target.score - raider.score) / CLOSE + 1
    return CLOSE * (max(0, lead) + log1p(exp(-abs(lead))))


def merits(game: Game) -> list[float]:
    """The dead count as half of the best score, since a 0 would drown what the living differ by."""
    scores = {seat: score(game, seat) for seat in game.living()}
    return [scores.get(seat, max(scores.values(), default=0) / 2) / SPREAD for seat in game.seats]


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


OUTLOOK = Outlook(
    weights=Path(__file__).with_name("weights.json"),
    features=features,
    merits=merits,
    options=[Options()],
    generations=(42, 35),
    shortlist=shortlist,
    joined=joined,
)
