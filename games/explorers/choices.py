"""Every move step by step, and what its button says."""

from collections.abc import Iterator, Mapping, Sequence

from tablescribe.games.explorers import actions
from tablescribe.games.explorers.legal import legal, most_saved
from tablescribe.games.explorers.pack import ARMOR, WORN
from tablescribe.games.explorers.state import Game, after_use
from tablescribe.games.explorers.wording import NOUNS
from tablescribe.games.kit import Action, AnyMove, Choosing, Move, listed, one_more


def first(game: Game) -> Iterator[AnyMove]:
    begun = [action for move in legal(game) for action in _begun(game, move.action)]
    # With maps on the table, a `reveal` that deals nothing is legal though it is not listed.
    place = max((place + 1 for place, action in enumerate(begun) if isinstance(action, actions.Reveal)), default=-1)
    begun.insert(place, actions.Reveal())
    return (Move(game.asked or game.turn, action) for action in dict.fromkeys(begun))


def _begun(game: Game, action: Action) -> list[Action]:
    match action:
        case actions.Explore(land):
            return [actions.Explore(land)]
        case actions.Fight(mob):
            return [actions.Fight(mob)]
        case actions.Use(item):
            return [actions.Use(item)]
        case actions.Reveal(lands) if len(lands) < len(game.lands):
            return []
    return [action]


def further(game: Game, move: Move[actions.Actions]) -> Iterator[Action]:
    items = game.players[move.seat].items
    match move.action:
        case actions.Explore(land, tools):
            front = game.pack.landscapes[game.lands[land].front]
            yield from (actions.Explore(land, more) for more in _more_tools(game, front.hunger, front.tool, tools))
        case actions.Fight(mob, tools):
            cost = game.pack.mobs[mob].hunger
            yield from (actions.Fight(mob, more) for more in _more_tools(game, cost, "sword", tools))
        case actions.Reveal(lands) if game.hunger and not (game.asked or game.free_mobs):
            yield from map(actions.Reveal, one_more(lands, sorted(game.lands)))
        case actions.Fill(chest, put):
            yield from (actions.Fill(chest, more) for more in one_more(put, _wanted(game, chest, put, items)))
        case actions.Use(item, on):
            if not on:
                uses = (other.action for other in legal(game) if isinstance(other.action, actions.Use))
                yield from (use for use in uses if use.item == item and use.on)
            if item == "crossbow" and len(on) < 2:
                yield from (actions.Use(item, more) for more in one_more(on, sorted(game.mobs)))


def _wanted(game: Game, chest: int, put: Sequence[str], items: Sequence[str]) -> list[str]:
    wants, kinds = game.chests[chest].wants, game.pack.kinds
    given = [kinds[item] for item in put]
    return [item for item in sorted(items) if wants.count(kinds[item]) > given.count(kinds[item])]


def _more_tools(game: Game, cost: int, symbol: str | None, used: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """One more use of a tool, a worn one first; none if all of them together would not do."""
    items = game.players[game.turn].items
    for tool in used:
        items = after_use(items, tool)
    names = [name for name in game.pack.savings if game.pack.kinds[name] == symbol]
    if _cost(game, cost, used) - most_saved(game, items, names) <= game.hunger:
        yield from ((*used, tool) for name in names for tool in (WORN + name, name) if tool in items)


def _cost(game: Game, cost: int, tools: Sequence[str]) -> int:
    return max(0, cost - sum(game.pack.savings[tool.removeprefix(WORN)] for tool in tools))


def label(game: Game, move: Move[actions.Actions], names: Mapping[str, str]) -> str | None:
    pack = game.pack
    match move.action:
        case actions.Explore(land, tools):
            cost = pack.landscapes[game.lands[land].front].hunger
            return f"explore {_land(game, land)}{_effort(game, cost, tools)}"
        case actions.Fight(mob, tools):
            return f"fight {NOUNS.some(mob)}{_effort(game, pack.mobs[mob].hunger, tools)}"
        case actions.Trade(land, item):
            gets = pack.villages[game.lands[land].front].gives
            return f"trade {NOUNS.some(item)} for {NOUNS.some(gets)} with {_land(game, land)} (1 hunger)"
        case actions.Reveal(()):
            return "reveal new landscapes, with none put under the deck so far (1 hunger)"
        case actions.Reveal(lands):
            return f"reveal new landscapes, putting {_put_under(game, lands)} under the deck (1 hunger)"
        case actions.Fill(chest, put):
            fills = ", which fills it" if len(put) == len(game.chests[chest].wants) else ""
            return f"put {NOUNS.several(put)} into chest {chest}{fills}{'' if game.filling else ' (1 hunger)'}"
        case actions.Defeat(mob):
            return f"defeat {NOUNS.some(mob)} for free"
        case actions.Eat(food):
            return f"eat {NOUNS.some(food)} to gain {pack.items.food[food]} hunger"
        case actions.Redeem(mob):
            return f"hand in two {NOUNS.bare(mob)} trophies to gain 1 hunger"
        case actions.Use(item, on):
            return _use(item, on)
        case actions.Draw():
            return "keep the armor, and turn the mob card"
    return None


def _land(game: Game, place: int) -> str:
    """Its place is said only where two look alike."""
    front = game.lands[place].front
    twins = sum(land.front == front for land in game.lands.values()) > 1
    return f"the {NOUNS.bare(front)}" + (f" at place {place}" if twins else "")


def _put_under(game: Game, lands: tuple[int, ...]) -> str:
    if len(lands) > 1 and lands == tuple(sorted(game.lands)):
        return f"all {len(lands)}"
    return ", then ".join(_land(game, place) for place in lands)


def _effort(game: Game, cost: int, tools: Sequence[str]) -> str:
    return (f" with {listed(list(map(NOUNS.some, tools)))}" if tools else "") + f" ({_cost(game, cost, tools)} hunger)"


def _use(item: str, on: Sequence[str]) -> str:
    if item == "crossbow":
        return f"shoot {NOUNS.several(on, 'mobs')} with the crossbow"
    if item == "map":
        return f"use the map to find {f'the {NOUNS.bare(on[0])}' if on else 'a landscape'}"
    return "use the armor, and turn no mob card" if item == ARMOR else "use the spyglass to see the landscapes' backs"


CHOOSING = Choosing(first=first, further=further, label=label)
