"""The rule book. A move that breaks several rules is refused by the first."""

from tablescribe.games.kit.rules import RuleBook

BOOK = RuleBook("card-game")
rule = BOOK.add

CREEPER = rule(
    "creeper",
    "source",
    "A creeper uncovered by mining anything but TNT attacks. Each player with a resource card gives one up or uses a "
    "sword (in any order, by ruling), and play waits for them all. The creeper then goes to the discards. Nobody "
    "discards otherwise.",
    may_stand=True,
)
TURN = rule(
    "turn",
    "source",
    "Play goes round in seat order. Mining, crafting, reserving and ending are for the player on turn. For tools, "
    "see the ruling `tool-turn`.",
    may_stand=True,
)
rule("tool-turn", "ruling", "Every tool but the sword works only on its owner's turn. A refusal for this cites `turn`.")
TWO_ACTIONS = rule(
    "two-actions",
    "source",
    "A turn is two actions, each a mine, a craft or a reserve; `end` gives up what is left. By ruling, a turn with no "
    "action left waits while its player has an unused pickaxe, shovel or hoe, and otherwise passes by itself.",
    may_stand=True,
)
EMPTY_PILE = rule("empty-pile", "ruling", "A pile with no cards cannot be mined.")
TNT = rule(
    "tnt",
    "source",
    "Mined TNT blasts the top card off each other pile. The miner keeps two resource cards of those; the rest go "
    "to the discards with the TNT. By ruling, the miner keeps all if there are fewer, blasted TNT is no resource and "
    "does not go off, and `keep` is only for TNT.",
)
RESERVED = rule(
    "reserved",
    "source",
    "Only its owner may craft a card in a holder. That takes an action, and by ruling may follow in the same turn.",
    may_stand=True,
)
SHOWING = rule("showing", "source", "A card that is in no holder is crafted or reserved from the top of a craft pile.")
ONE_RESERVE = rule("one-reserve", "source", "A holder has room for one card.", may_stand=True)
HELD = rule("held", "source", "Players pay, discard and use only what they have.")
TOOL_ONCE = rule(
    "tool-once",
    "source",
    "A tool works one time, costs no action and keeps its points. By ruling it is ready as soon as it is crafted.",
    may_stand=True,
)
SWORD = rule("sword", "source", "A sword answers a creeper, instead of one discard, and does nothing else.")
AXE = rule("axe", "source", "An axe counts as 2 wood in a payment, and does nothing else. By ruling, several may.")
SHOVEL = rule(
    "shovel", "source", "A shovel costs another player one action of their next turn. By ruling, shovels add up."
)
RECIPE = rule(
    "recipe",
    "source",
    "A payment covers the recipe, and there is no change. A wild card counts whole, as one material. By ruling, a "
    "material that the recipe does not call for is refused.",
    may_stand=True,
)
rule("pickaxe", "source", "A pickaxe gives one more action this turn.")
rule("hoe", "source", "A hoe sends the top card of each resource pile to the discards.")
rule(
    "more-creepers",
    "ruling",
    "A creeper that lies under an attacking one attacks next. So does one that tops the mined pile after a refill in "
    "the same action.",
)
rule(
    "harmless",
    "source",
    "A creeper uncovered by TNT or a hoe goes straight to the discards. By ruling, so does one at setup or on any "
    "other refill.",
)
rule(
    "refill",
    "source",
    "An empty pile is refilled with all the discards, shuffled. By ruling: leftmost pile first, only if the discards "
    "are not all creepers, before any card is turned, and never during an attack.",
)
rule(
    "win",
    "source",
    "Reaching 24 points (two players), 20 (three) or 16 (four) wins on the spot. By ruling, the option `target` sets "
    "another figure.",
)
rule("exhausted", "ruling", "When no one can ever craft again the highest score wins, and a tie is shared.")
rule("withdrawal", "ruling", "A withdrawn player's resource cards go to the discards, and their holder leaves play.")
