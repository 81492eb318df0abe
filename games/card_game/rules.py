"""The rule book. A move that breaks several rules is refused by the first."""

from tablescribe.games.kit import RuleBook

BOOK = RuleBook("card-game")
rule = BOOK.add

CREEPER = rule(
    "creeper",
    "source",
    "A creeper uncovered by mining anything but TNT attacks. Each player with a resource card gives one up or uses a "
    "sword, and play waits for them all. The creeper then goes to the discards. Nobody discards otherwise.",
    title="Creeper attacks",
    section="Mine",
    interpretation="The players may answer a creeper in any order.",
    may_stand=True,
)
TURN = rule(
    "turn",
    "source",
    "Play goes round in seat order. Mining, crafting, reserving and ending are for the player on turn.",
    title="Whose turn it is",
    section="Object and setup",
    interpretation="Every tool but the sword works only on its owner's turn.",
    may_stand=True,
)
rule(
    "tool-turn",
    "ruling",
    "Every tool but the sword works only on its owner's turn. Using one at another time is a move out of turn.",
    title="When tools work",
)
TWO_ACTIONS = rule(
    "two-actions",
    "source",
    "A turn is two actions, each a mine, a craft or a reserve.",
    title="Two actions a turn",
    section="On your turn",
    interpretation="`end` gives up what is left. A turn with no action left waits while its player has an unused "
    "pickaxe, shovel or hoe, and otherwise passes by itself.",
    may_stand=True,
)
EMPTY_PILE = rule("empty-pile", "ruling", "A pile with no cards cannot be mined.", title="An empty pile")
TNT = rule(
    "tnt",
    "source",
    "Mined TNT blasts the top card off each other pile. The miner keeps two resource cards of those; the rest go to "
    "the discards with the TNT.",
    title="Mining TNT",
    section="Mine",
    interpretation="The miner keeps all if there are fewer, blasted TNT is no resource and does not go off, and "
    "`keep` is only for TNT.",
)
RESERVED = rule(
    "reserved",
    "source",
    "Only its owner may craft a card in a holder. That takes an action, on a later turn.",
    title="Crafting a reserved card",
    section="Reserve",
    interpretation="A card may also be crafted in the turn in which it was reserved.",
    may_stand=True,
)
SHOWING = rule(
    "showing",
    "source",
    "A card that is in no holder is crafted or reserved from the top of a craft pile.",
    title="Cards that can be crafted",
    section="Craft; Reserve",
)
ONE_RESERVE = rule(
    "one-reserve",
    "source",
    "A holder has room for one card.",
    title="One card in reserve",
    section="Reserve",
    may_stand=True,
)
HELD = rule(
    "held",
    "source",
    "Players pay, discard and use only what they have.",
    title="Using only what you have",
    section="Craft",
)
TOOL_ONCE = rule(
    "tool-once",
    "source",
    "A tool works one time, costs no action and keeps its points.",
    title="A tool works once",
    section="Tools",
    interpretation="A tool is ready as soon as it is crafted.",
    may_stand=True,
)
SWORD = rule(
    "sword",
    "source",
    "A sword answers a creeper, instead of one discard, and does nothing else.",
    title="The sword",
    section="Tools",
)
AXE = rule(
    "axe",
    "source",
    "An axe counts as 2 wood in a payment, and does nothing else.",
    title="The axe",
    section="Tools",
    interpretation="Several axes may go into one payment.",
)
SHOVEL = rule(
    "shovel",
    "source",
    "A shovel costs another player one action of their next turn.",
    title="The shovel",
    section="Tools",
    interpretation="Shovels add up.",
)
RECIPE = rule(
    "recipe",
    "source",
    "A payment covers the recipe, and there is no change. A wild card counts whole, as one material.",
    title="Paying for a recipe",
    section="Craft",
    interpretation="A material that the recipe does not call for is refused.",
    may_stand=True,
)
rule("pickaxe", "source", "A pickaxe gives one more action this turn.", title="The pickaxe", section="Tools")
rule(
    "hoe", "source", "A hoe sends the top card of each resource pile to the discards.", title="The hoe", section="Tools"
)
rule(
    "more-creepers",
    "ruling",
    "A creeper that lies under an attacking one attacks next. So does one that tops the mined pile after a refill in "
    "the same action.",
    title="One creeper after another",
)
rule(
    "harmless",
    "source",
    "A creeper uncovered by TNT or a hoe goes straight to the discards.",
    title="Creepers that do not attack",
    section="Mine; Tools",
    interpretation="So does a creeper that is uncovered at setup, or by a refill that brings no attack.",
)
rule(
    "refill",
    "source",
    "An empty pile is refilled with all the discards, shuffled.",
    title="Refilling a pile",
    section="Mine",
    interpretation="The leftmost pile is refilled first, only if the discards are not all creepers, before any card "
    "is turned, and never during an attack.",
)
rule(
    "win",
    "source",
    "Reaching 24 points (two players), 20 (three) or 16 (four) wins on the spot.",
    title="Winning",
    section="Object and setup",
    interpretation="The option `target` sets another figure.",
)
rule(
    "exhausted",
    "ruling",
    "When no one can ever craft again the highest score wins, and a tie is shared.",
    title="When nobody can craft",
)
rule(
    "withdrawal",
    "ruling",
    "A withdrawn player's resource cards go to the discards, and their holder leaves play.",
    title="When a player leaves",
)
