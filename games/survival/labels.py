"""What the button for a move says."""

from collections.abc import Mapping

from tablescribe.games.kit import Action, Move, counted, listed
from tablescribe.games.survival import actions, agenda, combat, luck
from tablescribe.games.survival.decide_solo import ORE
from tablescribe.games.survival.pack import BLOCKS, SMELTING
from tablescribe.games.survival.state import Game
from tablescribe.games.survival.wording import NOUNS

MENUS: dict[type[Action], str] = {
    actions.Place: "choose the square to start on",
    actions.Move: "move to another square",
    actions.Mine: "mine at a depth of your choice",
    actions.Give: "give an item",
    actions.Drop: "drop an item",
    actions.Ask: "ask a player about a faction",
    actions.Leave: "leave the faction",
    actions.Kick: "put a member out of the faction",
    actions.War: "make war on a faction",
}


def label(game: Game, move: Move[actions.Actions], names: Mapping[str, str]) -> str | None:
    if game.agenda and (answer := _answer(game, move, game.agenda[0], names)):
        return answer
    return _alone(game, move.action) or _with_others(game, move.action, names)


def _alone(game: Game, action: actions.Actions) -> str | None:
    house = game.pack.house
    match action:
        case actions.Choose(hero, at, team):
            return f"play the {hero}" + (f", from square {at}" if at else "") + (f", in team {team}" if team else "")
        case actions.Place(at):
            return f"start on square {at}"
        case actions.Move(to):
            return f"move to square {to}"
        case actions.Hunt():
            return "hunt, drawing 2 animal cards"
        case actions.Mine(depth, ore):
            cards = ORE.get(depth, (0, 0))[ore == "advanced"]
            return f"mine at depth {depth} for {counted(cards, f'{ore} ore card') if cards else 'no card'}"
        case actions.Craft(gear):
            return f"try to craft {NOUNS.some(gear)} from {NOUNS.several(house.gear[gear].recipe)}"
        case actions.Gather(card):
            return f"gather {NOUNS.some(card)}"
        case actions.Repair(thing):
            return f"try to repair the {NOUNS.bare(thing)}"
        case actions.Build(()):
            return "build with blocks of your choice"
        case actions.Build(blocks):
            return f"build {counted(sum(BLOCKS[item] for item in blocks), 'block')} from {NOUNS.several(blocks)}"
        case actions.Smelt(ore):
            return f"smelt {NOUNS.some(ore)} into {NOUNS.some(SMELTING[ore])}"
        case actions.Saw():
            return "saw wood into planks"
        case actions.Eat():
            return f"eat meat to heal up to {counted(house.meat, 'heart')}"
        case actions.Drop(item):
            return f"drop {NOUNS.some(item)}"
        case actions.Spend():
            return "spend a time token for a point"
    return None


def _with_others(game: Game, action: actions.Actions, names: Mapping[str, str]) -> str | None:
    match action:
        case actions.Give(item=item, to=to):
            return f"give {_item(item)}" + (f" to {names[to]}" if to else "")
        case actions.Leave(item=item, to=to):
            return f"leave the faction, giving {_item(item)}" + (f" to {names[to]}" if to else "")
        case actions.Kick(member, item):
            return f"put {names[member]} out of the faction, with {_item(item)}"
        case actions.Loot(items):
            return f"take {NOUNS.several(items)} from the dead"
        case actions.Pay(items):
            return f"pay {NOUNS.several(items)} for the upkeep"
        case actions.Fight(target) if target:
            return f"attack {names[target]}"
        case actions.Ask(player):
            return f"ask {names[player]} to {'be let into their' if game.faction(player) else 'form a'} faction"
        case actions.War(on):
            return f"make war on {names[on]}'s faction ({listed([names[seat] for seat in game.faction(on)])})"
        case actions.Name(member):
            return f"name {names[member]} as the one who falls"
        case actions.Act():
            return "step up to act for the faction"
    return None


def _item(item: str | None) -> str:
    return NOUNS.some(item) if item else "an item to be named next"


def _answer(game: Game, move: Move[actions.Actions], task: agenda.Task, names: Mapping[str, str]) -> str | None:
    match move.action, task:
        case actions.Fight(), agenda.Encounter():
            needs = combat.needs(game, move.seat, task.monster)
            return f"fight the {NOUNS.bare(task.monster)}, needing a roll of {needs}"
        case actions.Fight(), agenda.Defence():
            return f"stand and fight {names[task.other]}"
        case actions.Fight(), _:
            return "join in the fight"
        case actions.Flee(), _:
            return "flee, losing a point of the next turn"
        case actions.Luck(), agenda.Attempt() | agenda.War():
            return f"spend {counted(luck.tokens(game, move.seat, task), 'luck token')}"
        case actions.Accept(), agenda.Question():
            return f"say yes to {names[task.other]}"
        case actions.Decline(), _:
            return _DECLINES.get(type(task), "say no")
    return None


_DECLINES: dict[type, str] = {
    agenda.Attempt: "spend no luck",
    agenda.War: "spend no luck",
    agenda.Retaliation: "stay out of the fight",
    agenda.Upkeep: "refuse the upkeep, which breaks up the faction",
    agenda.Spoils: "take nothing more",
}
