"""Judging a move. Checks come in the rule book's order."""

from typing import assert_never

from tablescribe.games.card_game import events, rules
from tablescribe.games.card_game.actions import Actions, Craft, Discard, Mine, Reserve, Use
from tablescribe.games.card_game.evolve import evolve
from tablescribe.games.card_game.pack import AXE, CREEPER, TNT, WILD
from tablescribe.games.card_game.payments import covers, usable
from tablescribe.games.card_game.proceed import next_turn
from tablescribe.games.card_game.state import Game
from tablescribe.games.kit import (
    AWAITING_CARD,
    Action,
    AnyMove,
    End,
    Event,
    Move,
    Refusal,
    Rule,
    counted,
    lacking,
    listed,
    nearest,
    without,
)


def decide(game: Game, move: Move[Actions]) -> list[Event]:
    seat, action = move.seat, move.action
    if isinstance(action, Discard) or (isinstance(action, Use) and action.tool == "sword"):
        return [answer_creeper(game, move, action)]
    if game.owing:
        move.refuse_unless_waived(rules.CREEPER, f"{listed(game.owing)} must first answer the creeper")
        return play_on(game, move)
    move.require(
        seat == game.turn, rules.TURN.interpreted(isinstance(action, Use)), f"it is {game.turn}'s turn, not {seat}'s"
    )
    if isinstance(action, End):
        return next_turn(game, seat)
    if isinstance(action, Use):
        return [use(game, move, action)]
    move.require(game.actions or seat != game.turn, rules.TWO_ACTIONS, f"{seat} has no action left")
    match action:
        case Mine():
            return [mine(game, move, action)]
        case Craft():
            return [craft(game, move, action)]
        case Reserve(card):
            return [reserve(game, move, card)]
        case _:
            assert_never(action)


def forgotten_duty(game: Game) -> tuple[Rule, list[Event]] | None:
    return (rules.CREEPER, [events.CreeperDiscarded(game.mined)]) if game.owing else None


def play_on(game: Game, move: Move[Actions]) -> list[Event]:
    """Handle a move that was allowed to stand although a discard was owed."""
    action, skipped = move.action, list[Event]([events.CreeperDiscarded(game.mined)])
    top = game.piles[action.pile - 1].top if isinstance(action, Mine) and action.pile <= len(game.piles) else None
    if game.piles[game.mined - 1].under and (top in (TNT, CREEPER) or action == Use("hoe")):
        raise Refusal(
            AWAITING_CARD, f"that takes the card under the creeper: first `show pile-{game.mined} CARD (stood)`"
        )
    if move.seat != game.turn and not game.actions:
        skipped += next_turn(game, game.turn, passed=True)
    return skipped + decide(evolve(game, *skipped), move)


def answer_creeper(game: Game, move: AnyMove, action: Discard | Use) -> Event:
    seat = move.seat
    if game.owing and seat not in game.owing:
        raise Refusal(rules.CREEPER, f"{seat} owes the creeper nothing; it waits for {listed(game.owing)}")
    if isinstance(action, Use):
        require_tool(game, move, "sword")
        move.require(game.owing, rules.SWORD, "no creeper is attacking")
        move.require(action.on is None, rules.SHOVEL, "only a shovel is used on a player")
        return events.SwordUsed(seat)
    move.require(game.owing, rules.CREEPER, "no creeper is attacking, so nobody discards")
    require_cards(game, move, [action.card])
    return events.Discarded(seat, action.card)


def mine(game: Game, move: AnyMove, action: Mine) -> Event:
    move.require(action.pile <= len(game.piles), rules.EMPTY_PILE, f"there are only {len(game.piles)} piles")
    card = game.piles[action.pile - 1].top
    if card is None:
        raise Refusal(rules.EMPTY_PILE, f"pile {action.pile} is empty")
    if card != TNT:
        move.require(
            not action.keep, rules.TNT.interpreted(), f"pile {action.pile} shows {card}, not TNT, so nothing is kept"
        )
        return events.Mined(move.seat, action.pile, card)
    blasted = game.blast(action.pile)
    resources = tuple(card for card in blasted if card != TNT)
    due = min(game.pack.table.tnt_keeps, len(resources))
    kept = action.keep or (resources if len(resources) == due else ())
    move.require(
        len(kept) == due and not lacking(resources, kept),
        rules.TNT.interpreted(due < game.pack.table.tnt_keeps or (TNT in kept and TNT in blasted)),
        f"{move.seat} keeps {counted(due, 'card')} of {listed(resources)}, not {listed(action.keep, 'none')}",
    )
    return events.Blasted(move.seat, action.pile, kept, without((TNT, *blasted), kept))


def reserve(game: Game, move: AnyMove, card: str) -> Event:
    require_available(game, move, card)
    holder = game.players[move.seat].holder
    move.require(not holder, rules.ONE_RESERVE, f"{move.seat} already holds {listed(holder)}")
    return events.Reserved(move.seat, card)


def craft(game: Game, move: AnyMove, action: Craft) -> Event:
    require_available(game, move, action.card)
    require_cards(game, move, [card for card in action.pay if card != AXE])
    require_tool(game, move, AXE, action.pay.count(AXE))
    pack, recipe = game.pack, game.pack.recipes[action.card]
    foreign = lacking(usable(pack, recipe, action.pay), action.pay)
    if foreign or not covers(pack, recipe, action.pay):
        whole = [card for card in action.pay if pack.values[card][0] == WILD and pack.values[card][1] > 1]
        enough = sum(pack.values[card][1] for card in action.pay) >= recipe.amount + recipe.wood
        cause = f"that is not covered by {listed(action.pay, 'an empty payment')}"
        if foreign:
            cause = f"it has no use for {listed(foreign)}"
        elif whole and enough:
            cause = f"{whole[0]} cannot be split"
        overpaid = foreign and covers(pack, recipe, tuple(card for card in action.pay if card not in foreign))
        move.refuse_unless_waived(rules.RECIPE.interpreted(overpaid), f"{action.card} needs {recipe}; {cause}")
    return events.Crafted(move.seat, action.card, action.pay, recipe.points)


def use(game: Game, move: AnyMove, action: Use) -> Event:
    seat = move.seat
    require_tool(game, move, action.tool)
    move.require(action.tool != AXE, rules.AXE, "an axe is used by naming it in a payment")
    if action.tool == "shovel":
        if action.on is None or action.on == seat or action.on in game.out:
            raise Refusal(rules.SHOVEL, "a shovel is used on another player in the game")
        return events.ShovelUsed(seat, action.on)
    move.require(action.on is None, rules.SHOVEL, "only a shovel is used on a player")
    if action.tool == "pickaxe":
        return events.PickaxeUsed(seat)
    return events.HoeUsed(seat, tuple(pile.top for pile in game.piles if pile.top))


def require_available(game: Game, move: AnyMove, card: str) -> None:
    for owner, player in game.players.items():
        if card in player.holder:
            return move.require(owner == move.seat, rules.RESERVED, f"{card} is in {owner}'s holder")
    if card not in game.showing():
        hint = "" if card in game.pack.recipes else nearest(card, game.pack.recipes)
        raise Refusal(rules.SHOWING, f"the craft piles show {listed(game.showing())}, not {card}{hint}")
    return None


def require_cards(game: Game, move: AnyMove, cards: list[str]) -> None:
    hand = game.players[move.seat].hand
    if short := lacking(hand, cards):
        hint = "" if short[0] in (*game.pack.deck, AXE) else nearest(short[0], game.pack.values)
        if short[0].endswith("-axe"):
            hint = "; in a payment it is just `axe`"
        raise Refusal(rules.HELD, f"{move.seat} holds {listed(hand)}, and so lacks {listed(short)}{hint}")


def require_tool(game: Game, move: AnyMove, tool: str, number: int = 1) -> None:
    if number:
        player = game.players[move.seat]
        owned, ready = len(game.of_kind(player.tools, tool)), len(game.of_kind(player.ready, tool))
        move.require(owned >= number, rules.HELD, f"{move.seat} has {counted(owned, tool)}")
        move.require(ready >= number, rules.TOOL_ONCE, f"{move.seat} has already used that {tool}")


def extra_action_rules(action: Action) -> tuple[Rule, Rule] | None:
    return (rules.TURN, rules.TWO_ACTIONS) if isinstance(action, Mine | Craft | Reserve) else None
