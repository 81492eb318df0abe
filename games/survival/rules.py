"""The rule book. `source` rules are the post's; `house` rules complete it. The first that a move breaks is cited."""

from tablescribe.games.kit import RuleBook

BOOK = RuleBook("survival")
rule, was = BOOK.add, BOOK.was

TURN = rule(
    "turn",
    "source",
    "A round is every player's turn, in seat order, and then a night. The dead take none.",
    title="Whose turn it is",
    section="3) Game turns",
    may_stand=True,
)
STEP = rule(
    "step",
    "house",
    "A monster, an attack, a question or a gift is dealt with before anything else.",
    title="Finishing what was begun",
)
SETUP = rule(
    "setup",
    "source",
    "Each player picks a hero (miner, warrior or archer), a team name and a square, and has 8 hearts.",
    title="Setting up",
    section="1) Beginning the game; 3) Game turns",
    interpretation="They pick in seat order, heroes may repeat, seats that give one name are a team, and a seat that "
    "gives none is its own.",
)
was(
    SETUP,
    1,
    "source",
    "In seat order each player picks a hero (miner, warrior or archer), a team name and a square, and has 8 hearts.",
    interpretation="Heroes may repeat, and each seat is its own team.",
)
POINTS = rule(
    "points",
    "source",
    "A turn has 3 action points. Moving, hunting, fighting and each hero's actions cost one.",
    title="Action points",
    section="2) Heroes; 3) Game turns",
    may_stand=True,
)
HERO = rule(
    "hero",
    "source",
    "Only a miner mines and smelts. Only a warrior crafts advanced items. Only an archer gathers, repairs and builds.",
    title="What each hero can do",
    section="2) Heroes",
    interpretation="All gear is advanced but that of wood or leather.",
    may_stand=True,
)
was(
    HERO,
    1,
    "source",
    "Only a miner mines and smelts. Only a warrior crafts more than wood and leather gear. Only an archer gathers, "
    "repairs and builds.",
)
THREE_TIMES = rule(
    "three-times",
    "source",
    "A player mines, crafts or gathers at most three times a turn.",
    title="Three times a turn",
    section="2) Heroes",
    may_stand=True,
)
HELD = rule(
    "held", "house", "Players use only what they hold, and all of it is open.", title="Using only what you have"
)
SQUARE = rule(
    "square",
    "house",
    "The map is 12 by 12, `a1` to `l12`. A square holds one living player.",
    title="The map's squares",
)
MOVE = rule(
    "move",
    "source",
    "A move is up to four steps.",
    title="Moving",
    section="3) Game turns",
    interpretation="Steps are orthogonal, and not through anyone.",
    may_stand=True,
)
DIG = rule("dig", "source", "A miner picks any depth.", title="How deep to dig", section="2) Heroes", may_stand=True)
was(DIG, 1, "house", "A mine is at most 4 deeper than the deepest so far on that square.")
MINE = rule(
    "mine",
    "source",
    "Depth 1 to 3 gives nothing; 4, a basic ore card; 5 or 6, one basic or one advanced; 7 or 8, two basic or one "
    "advanced; 9 or 10, three basic or two advanced.",
    title="What mining gives",
    section="2) Heroes",
    may_stand=True,
)
SMELT = rule(
    "smelt",
    "house",
    "Only iron and gold ore become ingots. That costs no point, and nor does turning wood into planks of 4 blocks.",
    title="Smelting",
)
was(
    SMELT,
    1,
    "source",
    "Iron or gold ore becomes an ingot for no point. Wood becomes planks of 4 blocks.",
    section="2) Heroes; 4) The Decks",
    interpretation="Making planks costs no point either.",
)
CRAFT = rule(
    "craft",
    "source",
    "Crafting takes a roll: 3 or more on a die for wood and leather; 4, 7 or 11 on two for iron and gold; 10 or more "
    "on two for diamond.",
    title="Crafting",
    section="2) Heroes",
    interpretation="Only a success spends the recipe.",
)
SUPPLY = rule(
    "supply",
    "house",
    "The material deck is an open supply, to which its cards return when spent or dropped.",
    title="The material supply",
)
GATHER = rule(
    "gather",
    "source",
    "Gathering picks a card from the material deck. An archer keeps at most six kinds of them, and four of one.",
    title="Gathering",
    section="2) Heroes",
    interpretation="A gather or gift past that is refused, loot past it is not kept, and a faction mate's gathering "
    "has the same limit.",
    may_stand=True,
)
was(
    GATHER,
    1,
    "source",
    "Gathering picks a card from the material deck. It may not leave the player with more than six kinds of them, or "
    "four of one.",
)
REPAIR = rule(
    "repair",
    "source",
    "Repairing damaged gear takes the roll for crafting it.",
    title="Repairing",
    section="2) Heroes",
    interpretation="A structure on this square counts as wood.",
)
BUILD = rule(
    "build",
    "source",
    "Building puts blocks on this square, and 16 make a structure.",
    title="Building",
    section="2) Heroes",
    interpretation="Cobblestone is 1 block, and a finished structure takes no more.",
)
TIME = rule(
    "time",
    "source",
    "Ending a turn early earns tokens for later.",
    title="Time tokens",
    section="3) Game turns",
    interpretation="Each point left at `end` becomes a time token, which is one more point on a later turn.",
)
was(
    TIME,
    1,
    "source",
    "Each point left at `end` becomes a time token.",
    interpretation="It is one more point on a later turn.",
)
GIVE = rule(
    "give",
    "house",
    "For no point, a player drops an item, or gives it to a neighbour or a faction mate. No item is given twice in a "
    "turn.",
    title="Giving and dropping",
    may_stand=True,
)
OPPONENT = rule(
    "opponent",
    "house",
    "A fight, a question or a gift is aimed at another living player.",
    title="Choosing another player",
)
FIGHT = rule(
    "fight",
    "source",
    "A player attacks an adjacent one of another team, who then strikes back. Another opponent next to the attacker "
    "may strike too.",
    title="Fighting a player",
    section="3) Game turns",
    interpretation="Each such opponent may, diagonals are not adjacent, and faction mates do not fight.",
    may_stand=True,
)
was(
    FIGHT,
    1,
    "source",
    "A player attacks an adjacent one outside their faction, who then strikes back. Every other opponent next to the "
    "attacker may strike too.",
)
FLEE = rule(
    "flee",
    "source",
    "Fleeing a monster or an attack costs a point of the next turn.",
    title="Fleeing",
    section="3) Game turns",
    interpretation="That turn must have one to lose.",
    may_stand=True,
)
DEATH = rule(
    "death",
    "source",
    "At 0 hearts a player dies, and their items are not to be had.",
    title="Dying",
    section="3) Game turns",
    interpretation="With the option `loot-the-dead`, a player on that square takes them for no point.",
    may_stand=True,
)
was(
    DEATH,
    1,
    "source",
    "At 0 hearts a player dies, and their items are not to be had. With the option `loot-the-dead`, a player on that "
    "square takes them for no point.",
)
FACTION = rule(
    "faction",
    "source",
    "Two players of any teams may form a faction. To join or leave, give the leader or co-leader an item; to kick a "
    "member, the leader gives them one.",
    title="Joining and leaving a faction",
    section="5) Additional rules",
    interpretation="A player is in one faction at most, and joins with the leader's or co-leader's consent.",
)
was(
    FACTION,
    1,
    "source",
    "Two players outside any faction may form one. To join or leave, give the leader or co-leader an item; to kick a "
    "member, the leader gives them one.",
)
ASK = rule(
    "ask",
    "house",
    "A player asks another about a faction at most once a turn. The proposer leads, the other co-leads.",
    title="Asking about a faction",
    may_stand=True,
)
UPKEEP = rule(
    "upkeep",
    "source",
    "Each member discards two items, or the faction is disbanded and all lose 2 hearts.",
    title="A faction's upkeep",
    section="5) Additional rules",
    interpretation="That upkeep opens the faction's turn; if it fails nobody pays, and each takes a turn there and "
    "then.",
    may_stand=True,
)
was(
    UPKEEP,
    1,
    "source",
    "Each member discards two items to open the faction's turn. Otherwise it is disbanded and all lose 2 hearts.",
    interpretation="Nobody then pays, and each takes a turn there and then.",
)
WAR = rule(
    "war",
    "source",
    "In a war each faction rolls a die and the higher strikes first. Health, attack and defence are its members' "
    "sums, and a member dies at each multiple of 8. The winners loot the dead.",
    title="War between factions",
    section="5) Additional rules",
)
rule(
    "hunt", "source", "Hunting draws two hunting cards, and gives their loot.", title="Hunting", section="3) Game turns"
)
RISK = rule(
    "risk",
    "source",
    "After mining or crafting, the player draws a basic monster card and meets what it shows.",
    title="Monsters after work",
    section="2) Heroes",
    interpretation="This monster can be fled too.",
)
was(
    RISK,
    1,
    "source",
    "After mining or crafting, the player draws a basic monster card and meets what it shows.",
    interpretation="Building counts as crafting, and this monster can be fled too.",
)
rule("lava", "house", "Each lava card costs a heart.", title="Lava")
LUCK = rule(
    "luck",
    "source",
    "A warrior's successful craft earns a luck token, worth +1 on a later roll, and tokens stack.",
    title="Luck tokens",
    section="2) Heroes",
    interpretation="They are declared before the roll or after it, when their holder is asked if they could turn it; "
    "and any member may spend them on their side's roll in a war.",
)
was(
    LUCK,
    1,
    "source",
    "A warrior's successful craft earns a luck token, worth +1 on a later roll.",
    interpretation="Its holder is asked whenever tokens could turn a craft, repair or monster roll into a success.",
)
rule(
    "night",
    "source",
    "At night each living player draws two monster cards, and meets them one by one.",
    title="The night",
    section="3) Game turns",
)
rule(
    "monster",
    "source",
    "Beating a monster gives its loot. Losing costs 2 hearts.",
    title="Meeting a monster",
    section="3) Game turns",
)
rule(
    "combat",
    "house",
    "Attack is 2 plus the best sound weapon that the hero can use, and defence the best sound armor. A die plus "
    "attack must reach a monster's strength, or that weapon is damaged. A blow takes attack less defence, and damages "
    "the armor of a player whom it hurts.",
    title="Attack and defence",
)
rule("shelter", "house", "A sound structure keeps the night's monsters off, but a creeper damages it.", title="Shelter")
EAT = rule(
    "eat",
    "house",
    "On their own turn a player may eat meat for 2 hearts, up to 8, for no point.",
    title="Eating",
    may_stand=True,
)
rule(
    "discards",
    "house",
    "A deck's spent cards are shuffled in when it runs out. Planks, ingots, loot and gear are endless.",
    title="When a deck runs out",
)
rule(
    "aura",
    "source",
    "A faction's member takes 2 less when attacked.",
    title="A faction's aura",
    section="5) Additional rules",
)
rule(
    "aura-limit",
    "house",
    "The aura works only against another player's blow: not against a monster, nor in a war.",
    title="Where the aura works",
)
FACTION_TURN = rule(
    "faction-turn",
    "source",
    "A faction shares its heroes' abilities and one turn, with 3 points and one for each member after the first.",
    title="A faction's turn",
    section="5) Additional rules",
    interpretation="Both change only with the next round, the turn is at the leader's place, and its time tokens go "
    "to the leader.",
)
was(
    FACTION_TURN,
    1,
    "source",
    "A faction shares its heroes' abilities and one turn, with 3 points and one for each member after the first.",
    interpretation="That begins with the next round, at the leader's place, and its time tokens go to the leader.",
)
rule(
    "succession",
    "house",
    "The co-leader follows a leader who is gone. With one member left a faction ends, unhurt.",
    title="A faction's next leader",
)
WAR_COURSE = rule(
    "war-course",
    "house",
    "A war costs a point and needs adjacent members. Tied dice are rolled again, the sides alternate, and a blow "
    "takes at least 1. Leaders name who dies. The winners share the health that is left, at least 1 each.",
    title="The course of a war",
    may_stand=True,
)
END = rule(
    "end",
    "source",
    "The game lasts 20 rounds.",
    title="The length of the game",
    section="1) Beginning the game",
    interpretation="The option `rounds` can set another number.",
)
was(END, 1, "source", "The game lasts 20 rounds, or as many as the option `rounds` says.")
SCORE = rule(
    "score",
    "house",
    "A survivor scores their hearts, the worth of what they hold, and the structures that they finished. The best "
    "score wins. With the option `victory` at `survive`, the post's own ending, every survivor scores 1 and wins. The "
    "dead and the withdrawn score 0, and the game ends when nobody is left.",
    title="Scoring and winning",
)
was(
    SCORE,
    1,
    "house",
    "A survivor scores their hearts, the worth of what they hold, and the structures that they finished. The best "
    "score wins. The dead and the withdrawn score 0, and the game ends when nobody is left.",
)
