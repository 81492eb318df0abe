"""Whether accuracy ranks players, and marked moves are mistakes, on new seeds. After ± is one standard error."""

import time
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from benchmarks.analysis import error, seated
from benchmarks.games import SEATS, TIME
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import simulate
from tablescribe.events.entry import Author
from tablescribe.games.kit.analysis.deeper_look import played_on
from tablescribe.games.kit.analysis.draws import Pick, drawn, shared_luck
from tablescribe.games.kit.analysis.model import Model, model_of, shares, side_of
from tablescribe.games.kit.analysis.self_play import Player, simple
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.moves import AnyMove, End
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge, legal_moves
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import ruleset_named
from tablescribe.projections.history import History
from tablescribe.replays.analysis.choices import Choice, choice_of
from tablescribe.replays.analysis.estimates import Analysis, analyse
from tablescribe.replays.analysis.whole_moves import whole_moves

# The seeds of the games, how many of their costly choices are played out, and at most how often.
# No game's `turns_ahead` or `least_gain` was chosen on the seeds that it has here.
SIZES = {
    "card-game": (range(60), 30, 100),
    "explorers": (range(60), 24, 80),
    "builders-and-biomes": (range(100, 160), 24, 40),
    "survival": (range(100, 160), 60, 30),
}
# After each batch, a choice is played out no more if its moves differ by so many standard errors.
BATCH, CLEAR = 10, 2.5


def by_lot(position: Position, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
    return luck.choice([move for move in moves if move.seat == moves[0].seat])


def passing(position: Position, moves: Sequence[AnyMove], luck: Stream) -> AnyMove:
    ends = [move for move in moves if move.seat == moves[0].seat and isinstance(move.action, End)]
    return ends[0] if ends else by_lot(position, moves, luck)


PLAYERS: dict[str, Player] = {"passing": passing, "random": by_lot, "simple bot": simple}


def game_between(ruleset: AnyRuleset, seed: str, seats: Mapping[str, str]) -> History:
    draft = open_game(Plan(ruleset.id, SEATS, seed=seed), Author("admin"), TIME)
    player, luck = seated({seat: PLAYERS[kind] for kind, seat in seats.items()}), Stream(seed, "bot")
    while not (position := draft.history.position).result:
        play(draft, player(position, legal_moves(position), luck))
    return draft.done()


def spread(values: Sequence[float], digits: int) -> str:
    return f"{np.mean(values):.{digits}f} ± {error(values):.{digits}f}"


def share(outcomes: Sequence[bool]) -> str:
    """The error counts one more success and one more failure, so that a clean sweep has one too."""
    errors = error([*outcomes, True, False])
    return f"{sum(outcomes)} of {len(outcomes)}, {sum(outcomes) / max(1, len(outcomes)):.0%} ± {errors:.0%}"


def ranking(tables: Sequence[Mapping[str, int | None]]) -> Iterator[str]:
    """A player without an accuracy counts as ranked wrongly."""
    known = {kind: [score for table in tables if (score := table[kind]) is not None] for kind in PLAYERS}
    yield "accuracy: " + "; ".join(f"{kind} {spread(scores, 0)}" for kind, scores in known.items())
    for kind in ("passing", "random"):
        below = [(own := table[kind]) is not None and own < (table["simple bot"] or 0) for table in tables]
        yield f"{kind} below the simple bot: {share(below)}"


def costly_choices(model: Model, history: History, analysis: Analysis, seat: str) -> list[Choice]:
    marked = {move.seq for move in analysis.moves if move.costly and move.seat == seat}
    wholes = [whole for whole in whole_moves(history, model.model_spec)[1] if whole.seq in marked]
    return [choice for whole in wholes if (choice := choice_of(model, whole))]


def played_out(model: Model, choice: Choice, position: Position, luck: Pick, seed: str) -> tuple[float, float]:
    """The mover's lead and share of the win, when the model finishes the turn and simple bots the game."""
    position, whims = played_on(model, choice.before, position, luck, 1), Stream(seed, "bot")
    while not position.result:
        position = drawn(judge(position, simple(position, legal_moves(position), whims), None).position, luck)
    side, merits = side_of(position, choice.played.move.seat), list(model.model_spec.merits(position.game))
    own = merits.pop(side)
    return own - float(np.mean(merits or [0])), shares(position)[side]


def gained(model: Model, choice: Choice, label: str, most: int) -> tuple[float, float]:
    """How much more lead and how many more wins the better move brings, with the same luck for both moves."""
    leads, wins = list[float](), list[float]()
    for number in range(most):
        seed = f"playout/{label}/{number}"
        luck = shared_luck(seed)
        better, played = (played_out(model, choice, one.position, luck, seed) for one in (choice.best, choice.played))
        leads.append(better[0] - played[0])
        wins.append(better[1] - played[1])
        if len(leads) % BATCH == 0 and abs(np.mean(leads)) > CLEAR * error(leads):
            break
    return float(np.mean(leads)), float(np.mean(wins))


def marks(model: Model, choices: Sequence[Choice], count: int, most: int) -> Iterator[str]:
    chosen = Stream("marks", "benchmark").shuffled(choices)[:count]
    leads, wins = zip(*[gained(model, choice, str(number), most) for number, choice in enumerate(chosen)], strict=True)
    yield f"costly choices whose better move ends further ahead: {share([lead > 0 for lead in leads])}"
    yield (
        f"it wins more often in {sum(win > 0 for win in wins)} and less often in {sum(win < 0 for win in wins)}, "
        f"by {spread([100 * win for win in wins], 0)} points on average, "
        f"where the analysis said {100 * np.mean([choice.loss for choice in chosen]):.0f}"
    )


def speed(ruleset: AnyRuleset) -> str:
    seconds = []
    for number in range(3):
        game, start = simulate(Plan(ruleset.id, SEATS, seed=f"speed/{number}"), TIME), time.process_time()
        analyse(game)
        seconds.append(time.process_time() - start)
    return f"seconds to analyse a game of three simple bots: {spread(seconds, 1)}"


def measure(name: str) -> Iterator[str]:
    """A passing player's mistakes are too plain to be worth playing out."""
    ruleset = ruleset_named(name)
    model = model_of(ruleset)
    assert model
    games, count, most = SIZES[name]
    tables, choices, lucks = [], list[Choice](), list[float]()
    counts: dict[str, list[int]] = {"random": [], "simple bot": []}
    for number in games:
        seats = {kind: SEATS[(number + place) % len(SEATS)] for place, kind in enumerate(PLAYERS)}
        history = game_between(ruleset, f"advice/{number}", seats)
        analysis = analyse(history)
        tables.append({kind: analysis.seats[seat].accuracy for kind, seat in seats.items()})
        for kind, marked in counts.items():
            own = costly_choices(model, history, analysis, seats[kind])
            marked.append(len(own))
            choices += own
        # All seats' luck adds up to nothing whatever the model does, so this is the luck of whoever moved.
        lucks += [100 * move.luck[move.seat] for move in analysis.moves if move.seat and any(move.luck.values())]
    yield from ranking(tables)
    yield f"the mover's luck in a draw, in points: {spread(lucks, 2)}"
    for kind, marked in counts.items():
        yield f"costly choices in a game, {kind}: {spread(marked, 1)}; any in {share([one > 0 for one in marked])}"
    yield from marks(model, choices, count, most)
    yield speed(ruleset)


def run(_: Path) -> Iterator[str]:
    for name in SIZES:
        for line in measure(name):
            yield f"{name}, {line}"
