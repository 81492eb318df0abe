"""The moves that can be made now. In a faction's turn they are one member's, and `act` passes to another."""

from collections.abc import Iterator

from tablescribe.games.kit import AnyMove, End, Move, Refusal, in_play, lacking, without
from tablescribe.games.survival import actions, agenda, combat
from tablescribe.games.survival.decide import answers_to, decide
from tablescribe.games.survival.decide_interactions import giveable
from tablescribe.games.survival.pack import BLOCKS, DAMAGED, HEROES, SMELTING
from tablescribe.games.survival.proceed import awaits
from tablescribe.games.survival.state import Game

# The answers that name nothing.
PLAIN_ANSWERS = (actions.Luck(), actions.Fight(), actions.Accept(), actions.Flee(), actions.Decline())


def legal(game: Game) -> Iterator[AnyMove]:
    if seat := game.unplaced():
        taken = {player.at for player in game.players.values()}
        places = (actions.Place(at) for at in game.pack.squares if at not in taken)
        yield from (
            Move(seat, action) for action in (places if game.players[seat].hero else map(actions.Choose, HEROES))
        )
    elif game.agenda:
        seat = awaits(game).seats[0]
        yield from _allowed(game, seat, answers(game, seat, game.agenda[0]))
    else:
        seat = game.focus
        yield from (Move(seat, actions.Move(to)) for to in (game.reachable(seat) if game.points else ()))
        yield from (Move(seat, actions.Drop(item)) for item in sorted(set(game.players[seat].items)))
        yield from _allowed(game, seat, on_turn(game, seat))
        yield from (Move(other, actions.Act()) for other in game.group if other != seat and not game.stepped_up)


def _allowed(game: Game, seat: str, candidates: Iterator[actions.Actions]) -> Iterator[AnyMove]:
    """Ask the rules themselves what is allowed, since the conditions are too many to repeat here."""
    for action in candidates:
        try:
            decide(game, Move(seat, action))
        except Refusal:
            continue
        yield Move(seat, action)


def answers(game: Game, seat: str, task: agenda.Task) -> Iterator[actions.Actions]:
    match task:
        case agenda.Gift(_, takers, purpose):
            yield from (
                actions.Give(item=item, to=to) for to in takers for item in sorted(set(giveable(game, seat, purpose)))
            )
        case agenda.Upkeep(pledges):
            yield from (actions.Pay((item,)) for item in sorted(set(without(game.players[seat].items, pledges[seat]))))
            yield actions.Decline()
        case agenda.War() if task.striker is not None:
            yield from map(actions.Name, combat.war_victims(task))
        case agenda.Spoils(_, fallen):
            yield from _loots(game, list(fallen))
            yield actions.Decline()
        case _:
            yield from (answer for answer in PLAIN_ANSWERS if isinstance(answer, answers_to(task)))


def _loots(game: Game, corpses: list[str]) -> Iterator[actions.Actions]:
    """Each item alone, and as many together as a move can name."""
    lying = sorted(item for seat in corpses for item in game.players[seat].items)
    yield from (actions.Loot((item,)) for item in dict.fromkeys(lying))
    if len(lying) > 1:
        yield actions.Loot(tuple(lying[: actions.MOST_THINGS]))


def on_turn(game: Game, seat: str) -> Iterator[actions.Actions]:
    player, faction = game.players[seat], game.faction(seat)
    items = sorted(set(player.items))
    if game.points:
        yield from _work(game, seat)
        yield from map(actions.Fight, game.adjacent(seat))
        yield from (actions.War(other[0]) for other in game.factions)
    yield from (actions.Smelt(item) for item in items if item in SMELTING)
    if "wood" in items:
        yield actions.Saw()
    if "meat" in items and player.hearts < game.pack.post.hearts:
        yield actions.Eat()
    if player.time:
        yield actions.Spend()
    yield from (actions.Give(to=other) for other in dict.fromkeys((*game.adjacent(seat), *faction)))
    yield from _loots(game, game.corpses(seat))
    yield from (actions.Ask(other) for other in in_play(game) if other != seat and not faction)
    yield from (actions.Leave(to=other) for other in faction[:2])
    yield from map(actions.Kick, faction[1:])
    yield End()


def _work(game: Game, seat: str) -> Iterator[actions.Actions]:
    items = game.players[seat].items
    yield actions.Hunt()
    yield from (actions.Craft(name) for name, gear in game.pack.house.gear.items() if not lacking(items, gear.recipe))
    if game.can(seat, "miner"):
        yield from (actions.Mine(depth, "basic") for depth in range(1, 11))
        yield from (actions.Mine(depth, "advanced") for depth in range(5, 11))
    if game.can(seat, "archer"):
        yield from map(actions.Gather, sorted(set(game.supply)))
        damaged = sorted({item.removeprefix(DAMAGED) for item in items if item.startswith(DAMAGED)})
        yield from map(actions.Repair, [*damaged, "structure"])
        lacks = game.pack.post.structure - game.site(seat).blocks
        for planks in range(min(items.count("planks"), -(-lacks // BLOCKS["planks"])) + 1):
            stones = max(0, min(items.count("cobblestone"), lacks - planks * BLOCKS["planks"]))
            if planks or stones:
                yield actions.Build(("planks",) * planks + ("cobblestone",) * stones)
