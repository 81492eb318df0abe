"""The moves that can be made now. A fill is listed item by item, as steps of one action."""

from collections.abc import Iterator
from itertools import combinations, islice

from tablescribe.games.explorers import actions
from tablescribe.games.explorers.pack import EMERALD, WORN
from tablescribe.games.explorers.state import Game, after_use
from tablescribe.games.kit import Action, AnyMove, End, Move

LISTED_TOOL_USES = 20


def legal(game: Game) -> Iterator[AnyMove]:
    if game.asked:
        return iter([Move(game.asked, actions.Use("armor")), Move(game.asked, actions.Draw())])
    return (Move(game.turn, action) for action in _on_turn(game))


def _on_turn(game: Game) -> Iterator[Action]:
    pack, player, mobs = game.pack, game.players[game.turn], sorted(set(game.mobs))
    items = sorted(set(player.items))
    if game.filling or (game.hunger and not game.free_mobs):
        for number, chest in game.chests.items():
            yield from (actions.Fill(number, (item,)) for item in items if pack.kinds[item] in chest.wants)
    if game.free_mobs:
        yield from map(actions.Defeat, mobs)
        return
    for place, land in sorted(game.lands.items()):
        if front := pack.landscapes.get(land.front):
            yield from (actions.Explore(place, tools) for tools in _tool_uses(game, front.hunger, front.tool))
        elif game.hunger:
            wanted = (pack.villages[land.front].wants, EMERALD)
            yield from (actions.Trade(place, item) for item in items if pack.kinds[item] in wanted)
    for mob in mobs:
        yield from (actions.Fight(mob, tools) for tools in _tool_uses(game, pack.mobs[mob].hunger, "sword"))
    yield from _reveals(game)
    yield from (actions.Eat(item) for item in items if item in pack.items.food)
    yield from (actions.Redeem(mob) for mob in sorted(set(player.trophies)) if player.trophies.count(mob) > 1)
    if "crossbow" in items and mobs:
        pairs = set(combinations(sorted(game.mobs), min(2, len(game.mobs))))
        yield from (actions.Use("crossbow", pair) for pair in sorted(pairs))
    if "map" in items:
        sought = [name for name, front in sorted(pack.landscapes.items()) if front.mapped and game.in_deck(name)]
        yield from (actions.Use("map", (name,)) for name in sought)
    if "spyglass" in items:
        yield actions.Use("spyglass")
    yield End()


def _reveals(game: Game) -> Iterator[Action]:
    """List the `reveal` moves that deal a card. If maps have crowded the table, only those that keep at most one."""
    places, full = sorted(game.lands), game.pack.table.landscapes
    most_kept = min(len(places), full - 1 if len(places) <= full else 1)
    for kept in range(most_kept + 1) if game.hunger else ():
        if kept < len(places) or game.unturned or game.under:
            yield from map(actions.Reveal, combinations(places, len(places) - kept))


def _tool_uses(game: Game, cost: int, symbol: str | None) -> Iterator[tuple[str, ...]]:
    """List each affordable way to use tools without waste. Of like tools, a worn one is used up first."""
    savings = game.pack.savings
    names = sorted((name for name in savings if game.pack.kinds[name] == symbol), key=lambda name: -savings[name])

    def extend(used: tuple[str, ...], items: tuple[str, ...], left: int, start: int) -> Iterator[tuple[str, ...]]:
        if left <= game.hunger:
            yield used
        elif left - most_saved(game, items, names[start:]) > game.hunger:
            return
        for place in range(start, len(names)) if left > 0 else ():
            name = names[place]
            if (tool := WORN + name if WORN + name in items else name) in items:
                yield from extend((*used, tool), after_use(items, tool), left - savings[name], place)

    return islice(extend((), game.players[game.turn].items, cost, 0), LISTED_TOOL_USES)


def most_saved(game: Game, items: tuple[str, ...], tools: list[str]) -> int:
    return sum(game.pack.savings[tool] * (2 * items.count(tool) + items.count(WORN + tool)) for tool in tools)
