"""The rule book. A move that breaks several rules is refused by the first."""

from tablescribe.games.kit import RuleBook

BOOK = RuleBook("explorers")
rule = BOOK.add

TURN = rule(
    "turn",
    "source",
    "Turns go in seat order, and a lone player takes them all.",
    title="Whose turn it is",
    section="Reveal a Mob Card",
    interpretation="Items and trophies are used only by their holder, on that player's turn, and a turn ends only "
    "with `end`.",
    may_stand=True,
)
ARMOR = rule(
    "armor",
    "source",
    "Armor is discarded instead of turning any mob card of a night or a landscape, and cancels the rest of them. "
    "Armor that was just found counts.",
    title="Armor",
    section="Special Items: Armor",
    interpretation="Its holder chooses `use armor` or `draw` before each card.",
)
BOOK.was(
    ARMOR,
    1,
    "source",
    "Discarding armor cancels all the mob cards of one night or one landscape. Armor that was just found counts.",
    interpretation="Its holder chooses `use armor` or `draw` before the first of them is turned, and not later.",
)
FREE_MOB = rule(
    "free-mob",
    "source",
    "Each chest filled lets the player `defeat` a mob on the table for nothing and keep the trophy. With no mob "
    "there, that is lost.",
    title="A free mob for a full chest",
    section="Fill Chests",
    interpretation="A win comes first.",
    may_stand=True,
)
SHOWING = rule(
    "showing",
    "source",
    "Only a landscape, mob or open chest that is on the table can be chosen.",
    title="Choosing what is on the table",
    section="How to Play",
)
HELD = rule(
    "held",
    "source",
    "Players use only their own items and trophies, and may hold any number.",
    title="Using only what you have",
    section="Explore a Landscape",
)
EXPLORE = rule(
    "explore",
    "source",
    "Exploring costs the hunger on the landscape's front and gives the item on its back, usable at once. No new "
    "landscape takes its place.",
    title="Exploring",
    section="Explore a Landscape",
)
VILLAGE = rule(
    "village",
    "source",
    "A village is traded with, for 1 hunger and the kind of item that it wants.",
    title="Trading with a village",
    section="Villages",
    interpretation="An emerald will do instead.",
    may_stand=True,
)
TOOL_SYMBOL = rule(
    "tool-symbol",
    "source",
    "A pickaxe or sword lowers the cost of a landscape with its symbol, and a sword that of any fight. Uses add up, "
    "and a surplus is lost.",
    title="Where tools help",
    section="Using Tools; Fight Mobs",
    may_stand=True,
)
FILL = rule(
    "fill",
    "source",
    "For 1 hunger, put any number of items into chests that want them. Any food counts as food, and any tool, even a "
    "worn one, as its kind.",
    title="Filling chests",
    section="Fill Chests",
    interpretation="An emerald stands in for nothing here, and fills in a row are one action, even with a full "
    "chest's mob defeated in between.",
    may_stand=True,
)
BOOK.was(
    FILL,
    1,
    "source",
    "For 1 hunger, put any number of items into chests that want them. Any food counts as food, and any tool, even a "
    "worn one, as its kind.",
    interpretation="An emerald stands in for nothing here, and fills in a row are one action, which defeating a mob "
    "ends.",
)
FOOD = rule(
    "food",
    "source",
    "Discarding food gives its hunger, for this turn only.",
    title="Food",
    section="Special Items: Food",
    interpretation="Eating costs no hunger.",
)
TROPHIES = rule(
    "trophies",
    "source",
    "Discarding two trophies of one kind gives 1 hunger, for this turn only.",
    title="Trophies",
    section="Fight Mobs",
)
CROSSBOW = rule(
    "crossbow",
    "source",
    "Discarding a crossbow defeats two mobs for no hunger.",
    title="The crossbow",
    section="Special Items: Crossbow",
    interpretation="A crossbow may be used on a single mob.",
    may_stand=True,
)
MAP = rule(
    "map",
    "source",
    "A map fetches the woodland mansion or the ocean monument from the deck.",
    title="The map",
    section="Special Items: Explorer Map",
    interpretation="The landscape must be there and may become a sixth, and the deck keeps its order.",
    may_stand=True,
)
SPYGLASS = rule(
    "spyglass",
    "source",
    "A spyglass shows everyone the backs of the landscapes on the table.",
    title="The spyglass",
    section="Special Items: Spyglass",
    interpretation="A scribe may record them.",
)
rule(
    "used-up",
    "ruling",
    "A map or a spyglass is discarded when it is used, and using it costs no hunger.",
    title="Items that are used up",
)
HUNGER = rule(
    "hunger",
    "source",
    "A turn brings 6 hunger, to pay for any actions in any order. What is left is not carried over.",
    title="Hunger",
    section="How to Play",
    may_stand=True,
)
rule(
    "setup",
    "source",
    "Five landscapes are dealt. 8, 7, 6 or 5 unseen mobs go to the box for 1 to 4 players, Game Over is shuffled into "
    "the last four, and one mob is turned. Easy to hardcore have 5 to 8 chests.",
    title="Setting up",
    section="Setup",
)
rule(
    "reveal",
    "source",
    "For 1 hunger, put any landscapes under the deck and deal until five lie there.",
    title="Revealing landscapes",
    section="Reveal New Landscapes",
    interpretation="Landscapes go under in the order named and keep their backs, and a short deck deals what it has.",
)
rule(
    "deck-top",
    "source",
    "The landscape deck lies front up, so its top is in view.",
    title="The top of the deck",
    section="Setup",
    interpretation="A scribe may show it and need not.",
    since=2,
)
rule(
    "fight",
    "source",
    "Paying a mob's hunger defeats it and makes it the player's trophy.",
    title="Fighting a mob",
    section="Fight Mobs",
)
rule(
    "tool-wear",
    "source",
    "A tool is worn after one use and breaks with the second, even within one action.",
    title="Tools wear out",
    section="Special Items: Tools",
)
rule("night", "source", "Each turn ends with a mob card being turned.", title="The night", section="Reveal a Mob Card")
rule(
    "landscape-mobs",
    "source",
    "A back with a mob symbol makes the players turn that many mob cards.",
    title="Mobs in a landscape",
    section="Mob Landscapes",
)
OVERRUN = rule(
    "overrun",
    "source",
    "If a night's mob, or any of a landscape's once all are turned, is of a kind that was already on the table, more "
    "follow until one new kind comes.",
    title="Being overrun",
    section="Reveal a Mob Card; Mob Landscapes",
)
BOOK.was(
    OVERRUN,
    1,
    "source",
    "A mob of a kind that is already on the table brings another, until a new kind comes.",
    interpretation="Each of a landscape's cards starts its own overrun, and the card turned at setup none.",
)
rule(
    "win",
    "source",
    "Everyone wins the moment all chests but one are filled.",
    title="Winning",
    section="End of Game",
    interpretation="Each player scores the number of chests filled.",
)
rule("game-over", "source", "Everyone loses the moment Game Over is turned.", title="Losing", section="End of Game")
rule(
    "withdrawal",
    "ruling",
    "A withdrawn player's items leave play, their turn ends with no night, and they share no win.",
    title="When a player leaves",
)
