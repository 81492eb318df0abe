"""The rule book. A move that breaks several rules is refused by the first."""

from tablescribe.games.kit import RuleBook

BOOK = RuleBook("builders-and-biomes")
rule = BOOK.add

TURN = rule(
    "turn",
    "source",
    "Turns go in seat order, and only the player who is awaited moves.",
    title="Whose turn it is",
    section="How to play",
    may_stand=True,
)
STEP = rule(
    "step",
    "ruling",
    "A collect, build, fight or scoring that has begun is finished before anything else.",
    title="Finishing what was begun",
)
FARMLAND = rule(
    "starting-farmland",
    "source",
    "With the expansion, each player first puts a starting farmland on a forest space, with 1 vegetable (two players) "
    "or 2.",
    title="The starting farmland",
    section="Farmer's Market: Setup",
    interpretation="The starting farmland has no material, and its space stays a forest.",
    may_stand=True,
)
TWO_ACTIONS = rule(
    "two-actions",
    "source",
    "A turn is two actions.",
    title="Two actions a turn",
    section="How to play",
    interpretation="`end` gives up the rest, and the turn passes by itself unless the player has a mob to trade in.",
    may_stand=True,
)
DIFFERENT = rule(
    "different",
    "source",
    "The two actions differ. One bought with a mob may repeat.",
    title="Two different actions",
    section="How to play",
    may_stand=True,
)
THERE = rule(
    "there",
    "ruling",
    "A move names a block, tile, weapon or item that is there, and face up if it has a face.",
    title="Choosing what is on the table",
)
COLLECT = rule(
    "collect",
    "source",
    "Collecting takes two blocks, from any layer.",
    title="Collecting blocks",
    section="Collect blocks",
    interpretation="The first block may free the second, and if fewer are left the player takes those.",
    may_stand=True,
)
FREE = rule(
    "free",
    "source",
    "A block can be taken when its top and two or more sides are exposed.",
    title="Blocks that can be taken",
    section="Collect blocks",
    may_stand=True,
)
EXPLORE = rule(
    "explore",
    "source",
    "Exploring moves 0 to 2 crossings, then turns up the tiles at that crossing.",
    title="Exploring",
    section="Explore the Overworld",
    interpretation="Movement is orthogonal, weapons are turned up too, and the tile under a taken one stays face down.",
    may_stand=True,
)
NEXT_TO = rule(
    "next-to",
    "source",
    "Players build, fight and take weapons at their own crossing.",
    title="Acting at your own crossing",
    section="Build; Fight a mob; Collect a weapon",
    may_stand=True,
)
DESCRIBED = rule(
    "described",
    "ruling",
    "At a table, a face-up tile, weapon or item is described at the latest when it is built, fought, taken or bought.",
    title="Describing a tile",
    since=2,
)
HELD = rule(
    "held",
    "source",
    "Players pay only with their own blocks and vegetables, and trade in only their own mobs.",
    title="Using only what you have",
    section="Build; Farmer's Market: Action 6",
)
BUILD = rule(
    "build",
    "source",
    "A building costs the blocks on it, an emerald standing for any, and they leave the game. It goes on any space, "
    "even over another, and gives its experience at once.",
    title="Building",
    section="Build",
    may_stand=True,
)
TRADE = rule(
    "trade",
    "source",
    "After their two actions a player may trade in any number of mobs that reward an action, for one action each.",
    title="Trading in a mob",
    section="Fight a mob",
    may_stand=True,
)
BUY = rule(
    "buy",
    "source",
    "With the expansion, buying is a sixth kind of action: pay a face-up item's price in vegetables, and it works at "
    "once.",
    title="Buying an item",
    section="Farmer's Market: Action 6",
    interpretation="The buyer says which farmland pays.",
    may_stand=True,
)
SCORING = rule(
    "scoring",
    "source",
    "Rounds A (biomes), B (materials) and C (types) follow the turn that empties the cube's first, second and third "
    "layer. From that turn's player on, each scores one characteristic's rate for each space of their largest "
    "connected group with it.",
    title="Scoring rounds",
    section="Scoring",
)
rule(
    "setup",
    "source",
    "64 tiles lie in 16 stacks of four, or with the expansion 80 in stacks of five, amid 16 weapons. The cube has 64 "
    "blocks. Everyone starts on the middle crossing with five weapons.",
    title="Setting up",
    section="Setup; Farmer's Market: Setup",
)
rule(
    "stand-ins",
    "ruling",
    "At a table, each player's printed board is shown at setup, and a stand-in of the pack serves only as a guess.",
    title="Stand-in tiles",
    since=2,
)
rule(
    "fight",
    "source",
    "The player shuffles their weapons and turns three. With at least the mob's hearts they take it and its "
    "experience; otherwise it stays. They keep the weapons.",
    title="Fighting a mob",
    section="Fight a mob",
)
rule("bow", "source", "A bow that is turned turns one more weapon.", title="The bow", section="Fight a mob")
rule(
    "golden-hoe",
    "source",
    "A golden hoe that is turned gives 2 experience.",
    title="The golden hoe",
    section="Fight a mob",
)
rule(
    "stone-pickaxe",
    "source",
    "A stone pickaxe that is turned lets the player take one block.",
    title="The stone pickaxe",
    section="Fight a mob",
)
rule(
    "tnt",
    "source",
    "Once all weapons are turned, a TNT may be detonated for 5 hearts, and then leaves the game.",
    title="TNT",
    section="Fight a mob",
)
rule(
    "take",
    "source",
    "Taking a weapon adds it to the player's own.",
    title="Taking a weapon",
    section="Collect a weapon",
)
rule(
    "beginners",
    "source",
    "A seat listed in `beginners` scores all its matching spaces, connected or not.",
    title="Scoring for beginners",
    section="Scoring",
)
rule(
    "vegetables",
    "source",
    "A farmland is built full of vegetables, and filled up after rounds A and B. In round C it is a type, at rate 2.",
    title="Growing vegetables",
    section="Farmer's Market: Grow vegetables; Scoring",
    interpretation="Vegetables that are built over return to the pile of 32, and a short pile is dealt in scoring "
    "order.",
)
rule(
    "market",
    "source",
    "Four X items are for sale at first. Four A items join them after round A, and four B after B.",
    title="The marketplace",
    section="Farmer's Market: Action 6",
)
rule(
    "minecart",
    "source",
    "Its owner explores up to 3 crossings.",
    title="The minecart",
    section="Farmer's Market: list of items",
)
rule(
    "cartography-table",
    "source",
    "Its owner explores any distance.",
    title="The cartography table",
    section="Farmer's Market: list of items",
)
rule(
    "minecart-with-chest",
    "source",
    "Its owner collects three blocks.",
    title="The minecart with chest",
    section="Farmer's Market: list of items",
)
rule(
    "crafting-table",
    "source",
    "In each build, one block may stand for any other.",
    title="The crafting table",
    section="Farmer's Market: list of items",
)
rule(
    "jukebox",
    "source",
    "1 more experience for each mob defeated, and each building that gives any.",
    title="The jukebox",
    section="Farmer's Market: list of items",
)
rule(
    "dropper",
    "source",
    "One poisonous potato leaves its owner's weapons.",
    title="The dropper",
    section="Farmer's Market: list of items",
    interpretation="The potato leaves when the dropper is bought.",
)
rule(
    "bed",
    "source",
    "A lost fight may be tried once more, in the same action.",
    title="The bed",
    section="Farmer's Market: list of items",
    interpretation="All weapons work again.",
)
rule(
    "hopper",
    "source",
    "Its owner gains 1 experience for each collect action.",
    title="The hopper",
    section="Farmer's Market: list of items",
    interpretation="A pickaxe's block gives none.",
)
rule(
    "smoker",
    "source",
    "Trading in a mob gives two actions.",
    title="The smoker",
    section="Farmer's Market: list of items",
)
rule(
    "smoker-again",
    "ruling",
    "A smoker gives its two actions for each mob traded in, however many in one turn.",
    title="A smoker with several mobs",
)
rule(
    "second-item",
    "ruling",
    "A second crafting table, jukebox, hopper or dropper works again. Any other only scores.",
    title="A second item of one kind",
)
rule(
    "end",
    "source",
    "After round C, each scoring mob pays for every space with its characteristic, and items give their experience. "
    "Most experience wins, then most blocks, and then the win is shared.",
    title="Winning",
    section="End of the game; Farmer's Market: Scoring",
)
rule(
    "withdrawal",
    "ruling",
    "A withdrawn player's unfinished action lapses, and they score no more.",
    title="When a player leaves",
)
