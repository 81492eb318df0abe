"""How well a member has chosen in their latest games, and which mistakes they make most."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import Annotated

from msgspec import Meta, Struct

from tablescribe.club.league import up_to_date
from tablescribe.events.stores.log import Store
from tablescribe.projections.stored.game_list import Summary
from tablescribe.projections.stored.search import played_out
from tablescribe.replays.analysis.reviews import CostlyChoice, Review

LATEST, EXAMPLES = 20, 3

_FINISHED = "select game, seat from member_games where member = ? and finished = 1 order by played desc, created desc"


class AnalysedGame(Struct, frozen=True):
    game: Annotated[str, Meta(description="Its id.")]
    ruleset: str
    played_on: Annotated[str, Meta(description="The day of the game, or else the day on which it was opened.")]
    seat: str
    accuracy: Annotated[int | None, Meta(description="From 0 to 100, as in the game's analysis.")]
    luck: Annotated[str, Meta(description='In words, such as "a little unlucky".')]


class KindOfChoice(Struct, frozen=True):
    """A member's like costly choices in the games of one ruleset."""

    ruleset: str
    kind: Annotated[str, Meta(description='In words, such as "Chose to mine when it was better to craft".')]
    count: int
    examples: Annotated[list[CostlyChoice], Meta(description=f"The {EXAMPLES} costliest.")]


class UnanalysedGame(Struct, frozen=True):
    game: Annotated[str, Meta(description="Its id.")]
    reason: str


class MemberAnalysis(Struct, frozen=True):
    """An estimate of how well a member has chosen in their latest games."""

    games: Annotated[list[AnalysedGame], Meta(description="In the order of play.")]
    kinds: Annotated[list[KindOfChoice], Meta(description="The most frequent comes first.")]
    left_out: Annotated[list[UnanalysedGame], Meta(description="The games that cannot be analysed for the caller.")]
    pending: Annotated[int, Meta(description="How many games are still to be analysed. Ask again until it is 0.")]


def latest_games(store: Store, member: str) -> list[tuple[Summary, str]]:
    """The latest games that show how a member plays, newest first, each with their seat."""
    with up_to_date(store) as sql:
        seats = dict(sql.query(_FINISHED, (member,)))
    games = ((game, seats[game.id]) for game in played_out(store, list(seats)))
    return list(islice(((game, seat) for game, seat in games if seat not in game.bots), LATEST))


def summed_up(
    reviewed: Sequence[tuple[Summary, str, Review]], left_out: list[UnanalysedGame], pending: int
) -> MemberAnalysis:
    """`reviewed` has the newest game first."""
    games, alike = [], defaultdict[tuple[str, str], list[CostlyChoice]](list)
    for game, seat, review in reviewed:
        games.append(AnalysedGame(game.id, game.ruleset, game.day, seat, review.accuracy, review.luck))
        for choice in review.costly:
            alike[game.ruleset, choice.kind].append(choice)
    kinds = [
        KindOfChoice(ruleset, kind, len(choices), sorted(choices, key=lambda choice: -choice.loss)[:EXAMPLES])
        for (ruleset, kind), choices in alike.items()
    ]
    kinds.sort(key=lambda kind: (-kind.count, -kind.examples[0].loss))
    return MemberAnalysis(games[::-1], kinds, left_out, pending)
