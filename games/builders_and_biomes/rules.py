"""The rule book. A move that breaks several rules is refused by the first."""

from tablescribe.games.kit.rules import RuleBook

BOOK = RuleBook("builders-and-biomes")
rule = BOOK.add

TURN = rule("turn", "source", "Turns go in seat order, and only the player who is awaited moves.", may_stand=True)
STEP = rule("step", "ruling", "A collect, build, fight or scoring that has begun is finished before anything else.")
FARMLAND = rule(
    "starting-farmland",
    "source",
    "With the expansion, each player first puts a starting farmland on a forest space, with 1 vegetable (two players) "
    "or 2. By ruling it has no material, and its space stays a forest.",
    may_stand=True,
)
TWO_ACTIONS = rule(
    "two-actions",
    "source",
    "A turn is two actions. By ruling, `end` gives up the rest, and the turn passes by itself unless the player has a "
    "mob to trade in.",
    may_stand=True,
)
DIFFERENT = rule("different", "source", "The two actions differ. One bought with a mob may repeat.", may_stand=True)
THERE = rule(
    "there", "ruling", "A move names a block, tile, weapon or item that is there, and face up if it has a face."
)
COLLECT = rule(
    "collect",
    "source",
    "Collecting takes two blocks, from any layer. By ruling the first may free the second, and if fewer are left the "
    "player takes those.",
    may_stand=True,
)
FREE = rule("free", "source", "A block can be taken when its top and two or more sides are exposed.", may_stand=True)
EXPLORE = rule(
    "explore",
    "source",
    "Exploring moves 0 to 2 crossings, then turns up the tiles at that crossing. By ruling, movement is orthogonal, "
    "weapons are turned up too, and the tile under a taken one stays face down.",
    may_stand=True,
)
NEXT_TO = rule("next-to", "source", "Players build, fight and take weapons at their own crossing.", may_stand=True)
HELD = rule(
    "held", "source", "Players pay only with their own blocks and vegetables, and trade in only their own mobs."
)
BUILD = rule(
    "build",
    "source",
    "A building costs the blocks on it, an emerald standing for any, and they leave the game. It goes on any space, "
    "even over another, and gives its experience at once.",
    may_stand=True,
)
TRADE = rule(
    "trade",
    "source",
    "After their two actions a player may trade in any number of mobs that reward an action, for one action each.",
    may_stand=True,
)
BUY = rule(
    "buy",
    "source",
    "With the expansion, buying is a sixth kind of action: pay a face-up item's price in vegetables, and it works at "
    "once. By ruling the buyer says which farmland pays.",
    may_stand=True,
)
SCORING = rule(
    "scoring",
    "source",
    "Rounds A (biomes), B (materials) and C (types) follow the turn that empties the cube's first, second and third "
    "layer. From that turn's player on, each scores one characteristic's rate for each space of their largest "
    "connected group with it.",
)
rule(
    "setup",
    "source",
    "64 tiles lie in 16 stacks of four, or with the expansion 80 in stacks of five, amid 16 weapons. The cube has 64 "
    "blocks. Everyone starts on the middle crossing with five weapons.",
)
rule(
    "fight",
    "source",
    "The player shuffles their weapons and turns three. With at least the mob's hearts they take it and its "
    "experience; otherwise it stays. They keep the weapons.",
)
rule("bow", "source", "A bow that is turned turns one more weapon.")
rule("golden-hoe", "source", "A golden hoe that is turned gives 2 experience.")
rule("stone-pickaxe", "source", "A stone pickaxe that is turned lets the player take one block.")
rule("tnt", "source", "Once all weapons are turned, a TNT may be detonated for 5 hearts, and then leaves the game.")
rule("take", "source", "Taking a weapon adds it to the player's own.")
rule("beginners", "source", "A seat listed in `beginners` scores all its matching spaces, connected or not.")
rule(
    "vegetables",
    "source",
    "A farmland is built full of vegetables, and filled up after rounds A and B. In round C it is a type, at rate 2. "
    "By ruling, those built over return to the pile of 32, and a short pile is dealt in scoring order.",
)
rule(
    "market", "source", "Four X items are for sale at first. Four A items join them after round A, and four B after B."
)
rule("minecart", "source", "Its owner explores up to 3 crossings.")
rule("cartography-table", "source", "Its owner explores any distance.")
rule("minecart-with-chest", "source", "Its owner collects three blocks.")
rule("crafting-table", "source", "In each build, one block may stand for any other.")
rule("jukebox", "source", "1 more experience for each mob defeated, and each building that gives any.")
rule("dropper", "source", "One poisonous potato leaves its owner's weapons, by ruling at the purchase.")
rule("bed", "source", "A lost fight may be tried once more, in the same action. By ruling, all weapons work again.")
rule("hopper", "source", "1 experience for each collect action; by ruling, not for a pickaxe's block.")
rule("smoker", "source", "Trading in a mob gives two actions.")
rule("smoker-again", "ruling", "A smoker gives its two actions for each mob traded in, however many in one turn.")
rule("second-item", "ruling", "A second crafting table, jukebox, hopper or dropper works again. Any other only scores.")
rule(
    "end",
    "source",
    "After round C, each scoring mob pays for every space with its characteristic, and items give their experience. "
    "Most experience wins, then most blocks, and then the win is shared.",
)
rule("withdrawal", "ruling", "A withdrawn player's unfinished action lapses, and they score no more.")
