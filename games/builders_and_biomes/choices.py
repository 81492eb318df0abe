"""Every move step by step, and what its button says."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from tablescribe.games.builders_and_biomes import actions, scoring
from tablescribe.games.builders_and_biomes.faces import face
from tablescribe.games.builders_and_biomes.legal import LISTED_PAYMENTS, legal, payments
from tablescribe.games.builders_and_biomes.places import BLOCK_INDEX, BLOCKS, CROSSINGS, survey
from tablescribe.games.builders_and_biomes.state import Game, Player
from tablescribe.games.builders_and_biomes.wording import NOUNS, blocks, in_words, place, titled
from tablescribe.games.kit import Action, AnyMove, Choosing, Move, Show, counted, lacking, listed, one_more

_SPACES = [f"{row} {column}" for row in ("top", "middle", "bottom") for column in ("left", "centre", "right")]
_DECLINES = {"pickaxe": "take no block for the pickaxe", "tnt": "keep the TNT", "bed": "do not fight again"}


def first(game: Game) -> Iterator[AnyMove]:
    """A card that is within reach but not noted is offered for describing, which is the first step of using it."""
    seat, step = game.step()
    if step == "score" or (step == "act" and not game.actions and game.rounds < len(scoring.ROUNDS)):
        kinds = sorted(scoring.characteristics(game, game.rounds), key=lambda kind: -_points(game, seat, kind))
        yield from (Move(seat, actions.Score(kind)) for kind in (None, *kinds))
    yield from (Move(seat, action) for action in dict.fromkeys(_begun(move.action) for move in legal(game)))
    if step == "act" and game.actions:
        player = game.players[seat]
        stalls = [f"market-{number}" for number in game.stocking] if player.vegetables() else []
        near = [at for at in CROSSINGS[player.at] if at in game.turning]
        yield from (Move("", Show(at, "")) for at in (*near, *stalls))


def _begun(action: Action) -> Action:
    if isinstance(action, actions.Build):
        return actions.Build(action.at)
    return actions.Buy(action.item) if isinstance(action, actions.Buy) else action


def further(game: Game, move: Move[actions.Actions]) -> Iterator[Action]:
    player = game.players[move.seat]
    match move.action:
        case actions.Collect(taken) if len(taken) < (game.collecting or 3):
            cube = game.cube - sum(1 << BLOCK_INDEX[name] for name in taken)
            yield from (actions.Collect((*taken, BLOCKS[index])) for index in survey(cube)[0])
        case actions.Build(at, pay, None):
            cost = face(game.cells[at].top or "").cost
            if not pay and lacking(player.blocks, cost):
                yield from (actions.Build(at, usual) for usual in islice(payments(player, cost), LISTED_PAYMENTS))
            for more in one_more(pay, sorted(player.blocks, key=lambda block: (block not in cost, block))):
                if _can_finish(player, cost, more):
                    yield actions.Build(at, more)  # type: ignore[arg-type]
            if len(pay) in (0, len(cost)):
                yield from (actions.Build(at, pay, space) for space in range(1, 10))
        case actions.Buy(item, spaces) if len(spaces) < face(game.market[item]).price:
            yield from (actions.Buy(item, more) for more in one_more(spaces, player.vegetables()))


def _can_finish(player: Player, cost: Sequence[str], pay: Sequence[str]) -> bool:
    """Whether the player's other blocks can make up the rest of the cost."""
    due, left = len(cost) - len(pay), lacking(pay, player.blocks)
    swaps = player.owns("crafting-table") - sum(block != "emerald" for block in lacking(cost, pay))
    misfits = sum(block != "emerald" for block in lacking(lacking(pay, cost), left))
    return swaps >= 0 and 0 <= due <= len(left) - max(0, misfits - swaps)


def label(game: Game, move: Move[actions.Actions], names: Mapping[str, str]) -> str | None:
    seat, player = move.seat, game.players[move.seat]
    match move.action:
        case actions.Collect(taken):
            found = [f"{game.colours[BLOCK_INDEX[name]] or 'the block'} at {place(name)}" for name in taken]
            return f"collect {listed(found)}"
        case actions.Explore(to):
            return f"explore {'from where you stand, ' if to == player.at else ''}{_crossing(game, to)}"
        case actions.Build(at, pay, on):
            tile = face(game.cells[at].top or "")
            price = f", paying {blocks(pay)}" if pay else f" for {blocks(tile.cost)}"
            gain = f" ({tile.xp} experience)" if tile.xp else ""
            return f"build {titled(str(tile))}{gain}{price}" + (f", on {_space(player, on)}" if on else "")
        case actions.Place(space):
            return f"put {titled(game.placing) if game.placing else 'the farmland'} on {_space(player, space)}"
        case actions.Fight(at):
            return f"fight {in_words(game.cells[at].top or '')} at {at}"
        case actions.Take(at):
            return f"take {in_words(game.cells[at].top or '')}"
        case actions.Buy(item, spaces):
            fields = [f"{spaces.count(space)} from the {_SPACES[space - 1]}" for space in dict.fromkeys(spaces)]
            return f"buy {in_words(game.market[item])}" + (f", paying {listed(fields)}" if fields else "")
        case actions.Trade(mob):
            return f"trade in the {NOUNS.bare(mob)} for {counted(2 if player.owns('smoker') else 1, 'action')}"
        case actions.Score(chosen):
            kind = chosen or scoring.best(game, seat, player.board, game.rounds).characteristic
            points = counted(_points(game, seat, kind), "point")
            return f"score {'' if chosen else 'the best, '}{NOUNS.bare(kind)}, for {points}"
        case actions.Detonate():
            return "set off the TNT"
        case actions.Retry():
            return "use the bed to fight again"
        case actions.Decline():
            return _DECLINES.get(game.step()[1])
    return None


def _points(game: Game, seat: str, characteristic: str) -> int:
    scored = scoring.scored(game, seat, game.players[seat].board, characteristic)
    return len(scored.spaces) * scored.rate


def _crossing(game: Game, at: str) -> str:
    cells = [(cell, game.cells[cell]) for cell in CROSSINGS[at]]
    new = sum(not pile.top and pile.under > 0 and cell not in game.turning for cell, pile in cells)
    return f"{place(at)}, turning up {counted(new, 'tile') if new else 'nothing'}"


def _space(player: Player, space: int) -> str:
    plot = player.board[space - 1]
    return f"the {_SPACES[space - 1]} space ({f'over {titled(plot.building)}' if plot.building else plot.traits[0]})"


CHOOSING = Choosing(
    first=first,
    further=further,
    label=label,
    menus={actions.Collect: "collect blocks", actions.Explore: "explore"},
)
