"""Judging what a player does to another on their turn: gifts, fights, factions and war."""

from collections.abc import Sequence
from typing import assert_never

from tablescribe.games.kit import AnyMove, Event, Refusal, lacking, listed
from tablescribe.games.survival import actions, events, material, rules
from tablescribe.games.survival.checks import require_items, require_other, within
from tablescribe.games.survival.state import Game

Dealing = actions.Give | actions.Loot | actions.Fight | actions.Ask | actions.Leave | actions.Kick | actions.War


def dealing(game: Game, move: AnyMove, action: Dealing) -> list[Event]:
    seat, faction = move.seat, game.faction(move.seat)
    match action:
        case actions.Give(item=item, to=to):
            require_items(game, seat, [item] if item else [])
            require_other(game, move, to)
            move.require(
                to in faction or to in game.adjacent(seat), rules.GIVE, f"{to} is neither next to {seat} nor a mate"
            )
            return handing(game, move, to, item, "gift")
        case actions.Fight(target):
            if target is None:
                raise Refusal(rules.OPPONENT, f"nothing is attacking {seat}; name a player to fight")
            require_other(game, move, target)
            diagonal = within(game.players[seat].at, game.players[target].at, 1)
            move.require(
                target in game.adjacent(seat), rules.FIGHT.interpreted(diagonal), f"{target} is not next to {seat}"
            )
            move.require(target not in faction, rules.FIGHT.interpreted(), f"{target} is of {seat}'s faction")
            move.require(not game.teammates(seat, target), rules.FIGHT, f"{target} is of {seat}'s team")
            return [events.Attacked(seat, target)]
        case actions.Ask(player):
            return [ask(game, move, player)]
        case actions.Leave(item=item, to=to):
            officers = [other for other in faction[:2] if other != seat]
            cause = f"the item goes to {' or '.join(officers)}" if faction else f"{seat} is in no faction"
            move.require(to in officers, rules.FACTION, cause)
            return handing(game, move, to, item, "leave")
        case actions.Kick(member, item):
            move.require(
                faction[:1] == (seat,) and member in faction[1:], rules.FACTION, f"{seat} is not {member}'s leader"
            )
            return handing(game, move, member, item, "kick")
        case actions.War(on):
            return [war(game, move, on)]
        case actions.Loot(items):
            move.require(game.options.loot_the_dead, rules.DEATH, "the items of the dead are not to be had")
            return loot(game, seat, game.corpses(seat), items)
        case _:
            assert_never(action)


def giveable(game: Game, seat: str, purpose: str) -> tuple[str, ...]:
    received = [item for other, deed, item in game.done if (other, deed) == (seat, "received") and purpose == "gift"]
    return tuple(lacking(received, game.players[seat].items))


def has_room(game: Game, takers: Sequence[str], items: Sequence[str]) -> bool:
    return any(not material.no_room(game, to, item) for to in takers for item in items)


def require_fee(game: Game, move: AnyMove, seat: str, faction: tuple[str, ...]) -> None:
    items = game.players[seat].items
    move.require(items, rules.FACTION, f"{seat} has no item to join with")
    move.require(
        has_room(game, faction[:2], items),
        rules.FACTION.interpreted(),
        f"{seat} has no item that {' or '.join(faction[:2])} may keep",
    )


def handing(game: Game, move: AnyMove, to: str, item: str | None, purpose: str) -> list[Event]:
    """A gift and what it brings about; with no item named yet, the offer of one."""
    seat = move.seat
    if item is None:
        move.require(giveable(game, seat, purpose), rules.HELD, f"{seat} has no item to give")
        # The item is named next, so there must be one that can be.
        room = has_room(game, [to], giveable(game, seat, purpose))
        move.require(room, rules.HELD, f"{seat} has no item that {to} may keep")
        return [events.Offered(seat, to, purpose)]
    require_items(game, seat, [item])
    move.require(item in giveable(game, seat, purpose), rules.GIVE, f"that {item} was already given this turn")
    excess = material.no_room(game, to, item)
    move.require(not excess, rules.GATHER.interpreted(), f"{to} would hold {excess}")
    effects: dict[str, list[Event]] = {
        "join": [events.Joined(seat, to)],
        "leave": [events.Left(seat, False)],
        "kick": [events.Left(to, True)],
    }
    return [events.Gave(seat, to, item), *effects.get(purpose, [])]


def ask(game: Game, move: AnyMove, player: str) -> Event:
    seat, theirs = move.seat, game.faction(player)
    require_other(game, move, player)
    move.require(not game.faction(seat), rules.FACTION.interpreted(), f"{seat} is already in a faction")
    if theirs:
        if game.version == 1:
            move.require(theirs[0] == player, rules.FACTION, f"ask {theirs[0]}, who leads {player}'s faction")
        move.require(
            player in theirs[:2],
            rules.FACTION.interpreted(),
            f"ask {theirs[0]} or {theirs[1]}, who lead {player}'s faction",
        )
        require_fee(game, move, seat, theirs)
    move.require((seat, "ask", player) not in game.done, rules.ASK, f"{seat} has already asked {player} this turn")
    return events.Asked(seat, player)


def war(game: Game, move: AnyMove, on: str) -> Event:
    ours, theirs = game.faction(move.seat), game.faction(on)
    move.require(
        ours and theirs and ours != theirs, rules.WAR, f"{move.seat} and {on} are not of two different factions"
    )
    move.require(
        any(other in theirs for seat in ours for other in game.adjacent(seat)),
        rules.WAR_COURSE,
        "no two of them are adjacent",
    )
    health = [sum(game.players[seat].hearts for seat in side) for side in (ours, theirs)]
    return events.WarDeclared(move.seat, (ours, theirs), (health[0], health[1]))


def loot(game: Game, seat: str, corpses: Sequence[str], items: Sequence[str]) -> list[Event]:
    lying = [(corpse, item) for corpse in corpses for item in game.players[corpse].items]
    taken: list[Event] = []
    kept: list[str] = []
    for item in items:
        if not (found := next((pair for pair in lying if pair[1] == item), None)):
            raise Refusal(
                rules.DEATH.interpreted(),
                f"there is {listed(sorted({thing for _, thing in lying}))} to take here, not {item}",
            )
        lying.remove(found)
        keeps = not material.no_room(game, seat, item, kept)
        if keeps:
            kept.append(item)
        taken.append(events.Looted(seat, *found, keeps))
    return taken
