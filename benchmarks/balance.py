"""How the bots fare, over fixed seeds."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from pathlib import Path

from benchmarks.games import TIME
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import BOT_SEATS, simulate
from tablescribe.events.entry import Author
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.notation.move_text import read_move, write_move
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.games.kit.turns import Finished

GAMES = 200
# The pack and the bot were tuned on seeds below 2000, so that these are a fair test.
SURVIVAL_SEEDS = range(2000, 2300)
HEROES = ("miner", "warrior", "archer")
ORDERS = list(permutations(HEROES))


def explorers() -> Iterator[str]:
    for difficulty in ("easy", "normal", "hard", "hardcore"):
        plans = [
            Plan("explorers", BOT_SEATS[: 1 + seed % 4], seed=str(seed), options={"difficulty": difficulty})
            for seed in range(GAMES)
        ]
        results = [simulate(plan, TIME).position.result for plan in plans]
        yield f"explorers, {difficulty}: {sum(bool(result and result.winners) for result in results) / GAMES:.0%} won"


def survival_game(seed: int, heroes: Sequence[str], coward: str = "", pack: str | None = None) -> Finished:
    """The `coward` flees every monster and does nothing else."""
    plan = Plan("survival", BOT_SEATS[: len(heroes)], seed=str(seed), pack=pack)
    history, luck = open_game(plan, Author("admin"), TIME).history, Stream(str(seed), "bot")
    position = history.position
    for seat, hero in zip(plan.seats, heroes, strict=True):
        move = read_move(history.ruleset, plan.seats, f"{seat} choose {hero}")
        position = judge(position, move, history.dealer).position
        position = judge(position, luck.choice(legal_moves(position)), history.dealer).position
    while not position.result:
        moves = legal_moves(position)
        idle = [move for move in moves if write_move(move) in (f"{coward} flee", f"{coward} end")]
        position = judge(
            position, idle[0] if idle else history.ruleset.bot(position.game, moves, luck), history.dealer
        ).position
    return position.result


def heroes_wins(seeds: range) -> str:
    wins, deadly = dict.fromkeys(HEROES, 0.0), 0
    for seed in seeds:
        heroes = ORDERS[seed % len(ORDERS)]
        result = survival_game(seed, heroes)
        deadly += bool(result.out)
        for seat in result.winners:
            wins[heroes[BOT_SEATS.index(seat)]] += 1 / len(result.winners)
    shares = ", ".join(f"{hero} {won / len(seeds):.1%}" for hero, won in wins.items())
    return f"survival, seeds {seeds[0]} to {seeds[-1]}: {shares}; somebody dies in {deadly / len(seeds):.0%}"


def survival() -> Iterator[str]:
    yield heroes_wins(SURVIVAL_SEEDS)
    idle_wins = 0
    for seed in range(GAMES):
        idle_wins += "ana" in survival_game(seed, ORDERS[seed % len(ORDERS)][:2], coward="ana").winners
    yield f"survival: a player who only flees wins {idle_wins} of {GAMES} games against one bot"
    entries = max(simulate(Plan("survival", BOT_SEATS, seed=str(seed)), TIME).version for seed in range(10))
    yield f"survival: the longest of ten eight-player games has {entries} entries"


def run(folder: Path) -> Iterator[str]:
    yield from explorers()
    yield from survival()
