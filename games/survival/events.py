"""What can happen."""

from typing import Annotated

from msgspec import Meta

from tablescribe.games.kit import Aside, Event, counted, listed
from tablescribe.games.survival.wording import NOUNS


class Stocked(Event, frozen=True):
    """A deck has been shuffled: at setup, or from its discards."""

    deck: str

    def story(self) -> str:
        return Aside("The cards are shuffled.")


class Chose(Event, frozen=True):
    seat: str
    hero: str
    team: str = ""

    permanent_text = ("team",)

    def story(self) -> str:
        return f"{self.seat} plays the {self.hero}" + (f", for team {self.team}." if self.team else ".")


class Placed(Event, frozen=True):
    seat: str
    at: Annotated[str, Meta(description="The square.")]

    def story(self) -> str:
        return f"{self.seat} starts on square {self.at}."


class RoundBegun(Event, frozen=True):
    round: int
    turns: Annotated[tuple[tuple[str, ...], ...], Meta(description="Who shares each turn, in order.")]

    def story(self) -> str:
        return f"Round {self.round} begins."


class Reordered(Event, frozen=True):
    """A fix breaks off the present turn."""

    turns: Annotated[tuple[tuple[str, ...], ...], Meta(description="Who shares each of the round's remaining turns.")]
    seats: Annotated[tuple[str, ...], Meta(description="Those who begin a turn again, and owe no upkeep for it.")] = ()

    def story(self) -> str:
        return Aside("The order of the round's turns is changed.")


class NightFell(Event, frozen=True):
    seats: Annotated[tuple[str, ...], Meta(description="The players who face the night.")]

    def story(self) -> str:
        return "Night falls."


class Moved(Event, frozen=True):
    seat: str
    to: Annotated[str, Meta(description="The square.")]

    def story(self) -> str:
        return f"{self.seat} moves to square {self.to}."


class Hunted(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} hunts."


class Mined(Event, frozen=True):
    seat: str
    depth: int
    deck: str
    cards: Annotated[int, Meta(description="How many are drawn.")]

    def story(self) -> str:
        return f"{self.seat} mines at depth {self.depth}."


class Found(Event, frozen=True):
    """What the cards drawn for a hunt or a mine come to."""

    seat: str
    items: tuple[str, ...]
    burns: Annotated[int, Meta(description="The hearts that are lost to lava.")] = 0

    def story(self) -> str:
        burnt = f", and loses {counted(self.burns, 'heart')} to lava" if self.burns else ""
        return f"{self.seat} gets {NOUNS.several(self.items)}{burnt}."


class Attempted(Event, frozen=True):
    seat: str
    work: Annotated[str, Meta(description="Either `craft` or `repair`.")]
    thing: Annotated[str, Meta(description="A piece of gear, or `structure`.")]
    dice: Annotated[int, Meta(description="How many are rolled.")]
    totals: Annotated[tuple[int, ...], Meta(description="The rolls that succeed.")]

    def story(self) -> str:
        return f"{self.seat} tries to {self.work} the {NOUNS.bare(self.thing)}."


class Crafted(Event, frozen=True):
    seat: str
    gear: str
    spent: Annotated[tuple[str, ...], Meta(description="The items that are used up.")]
    luck: Annotated[int, Meta(description="The luck tokens that are earned.")]

    def story(self) -> str:
        return f"{self.seat} crafts the {NOUNS.bare(self.gear)}" + (", and earns a luck token." if self.luck else ".")


class Repaired(Event, frozen=True):
    seat: str
    thing: Annotated[str, Meta(description="A piece of gear, or `structure`.")]

    def story(self) -> str:
        return f"{self.seat} repairs the {NOUNS.bare(self.thing)}."


class Failed(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat}'s attempt fails."


class LuckSpent(Event, frozen=True):
    seat: str
    tokens: int

    def story(self) -> str:
        return f"{self.seat} spends {counted(self.tokens, 'luck token')}."


class Gathered(Event, frozen=True):
    seat: str
    card: str

    def story(self) -> str:
        return f"{self.seat} gathers {NOUNS.some(self.card)}."


class Built(Event, frozen=True):
    seat: str
    items: tuple[str, ...]
    blocks: Annotated[int, Meta(description="How many blocks the items come to.")]
    finished: Annotated[bool, Meta(description="The structure is now whole.")]

    def story(self) -> str:
        ending = ", and finishes the structure." if self.finished else "."
        return f"{self.seat} builds with {counted(self.blocks, 'block')}{ending}"


class Turned(Event, frozen=True):
    seat: str
    item: str
    into: str

    def story(self) -> str:
        return f"{self.seat} turns {NOUNS.some(self.item)} into {NOUNS.some(self.into)}."


class Ate(Event, frozen=True):
    seat: str
    hearts: Annotated[int, Meta(description="The hearts that are gained.")]

    def story(self) -> str:
        return f"{self.seat} eats, and gains {counted(self.hearts, 'heart')}."


class Dropped(Event, frozen=True):
    seat: str
    item: str

    def story(self) -> str:
        return f"{self.seat} drops {NOUNS.some(self.item)}."


class Rested(Event, frozen=True):
    seat: str
    tokens: Annotated[int, Meta(description="The time tokens that are gained for unspent points.")]

    def story(self) -> str:
        return f"{self.seat} gets {counted(self.tokens, 'time token')}."


class TimeSpent(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} spends a time token."


class SteppedUp(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} steps up."


class Offered(Event, frozen=True):
    seat: str
    to: str
    purpose: Annotated[str, Meta(description="One of `gift`, `leave` and `kick`.")]

    people = ("seat", "to")

    def story(self) -> str:
        return f"{self.seat} looks for an item to give {self.to}."


class Gave(Event, frozen=True):
    seat: str
    to: str
    item: str

    people = ("seat", "to")

    def story(self) -> str:
        return f"{self.seat} gives {self.to} {NOUNS.some(self.item)}."


class Looted(Event, frozen=True):
    seat: str
    corpse: Annotated[str, Meta(description="The dead player's seat.")]
    item: str
    kept: Annotated[bool, Meta(description="False if it is past an archer's limit, and so is discarded.")] = True

    people = ("seat", "corpse")

    def story(self) -> str:
        ending = "." if self.kept else ", but cannot keep it."
        return f"{self.seat} takes {self.corpse}'s {NOUNS.bare(self.item)}{ending}"


class Met(Event, frozen=True):
    seat: str
    monsters: tuple[str, ...]

    def story(self) -> str:
        if self.monsters:
            return f"{self.seat} faces {NOUNS.several(self.monsters)}."
        return Aside(f"{self.seat} meets no monster.")


class Sheltered(Event, frozen=True):
    seat: str
    damaged: Annotated[bool, Meta(description="A creeper damages the structure.")]

    def story(self) -> str:
        return f"{self.seat} is safe indoors" + (", but a creeper damages the structure." if self.damaged else ".")


class Engaged(Event, frozen=True):
    seat: str
    monster: str
    needs: Annotated[int, Meta(description="The least roll that wins.")]

    def story(self) -> str:
        return f"{self.seat} fights the {NOUNS.bare(self.monster)}, and needs {self.needs} or more."


class Slew(Event, frozen=True):
    seat: str
    monster: str
    loot: str
    kept: Annotated[bool, Meta(description="False if it is past an archer's limit, and so is discarded.")] = True

    def story(self) -> str:
        if not self.kept:
            return f"{self.seat} slays the {NOUNS.bare(self.monster)}, but cannot keep the {NOUNS.bare(self.loot)}."
        return f"{self.seat} slays the {NOUNS.bare(self.monster)} and gets {NOUNS.some(self.loot)}."


class Hurt(Event, frozen=True):
    """A lost fight with a monster, or another player's blow."""

    seat: str
    hearts: Annotated[int, Meta(description="The hearts that are lost.")]
    by: Annotated[str, Meta(description="The monster or the player.")]
    damaged: Annotated[str, Meta(description="The piece of gear that is damaged, if any.")] = ""

    people = ("seat", "by")

    def story(self) -> str:
        by = NOUNS.bare(self.by) if self.by.startswith("the ") else self.by
        damaged = f", and the {NOUNS.bare(self.damaged)} is damaged" if self.damaged else ""
        return f"{self.seat} loses {counted(self.hearts, 'heart')} to {by}{damaged}."


class Fled(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} flees."


class Attacked(Event, frozen=True):
    seat: str
    target: str

    people = ("seat", "target")

    def story(self) -> str:
        return f"{self.seat} attacks {self.target}."


class Stood(Event, frozen=True):
    seat: str
    others: Annotated[tuple[str, ...], Meta(description="The opponents next to the attacker, who may strike too.")]

    def story(self) -> str:
        return f"{self.seat} stands and fights."


class Retaliated(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} strikes too."


class Declined(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} passes up the chance."


class Died(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} dies."


class Asked(Event, frozen=True):
    seat: str
    player: Annotated[str, Meta(description="Who is asked.")]

    people = ("seat", "player")

    def story(self) -> str:
        return f"{self.seat} asks {self.player} about a faction."


class Admitted(Event, frozen=True):
    seat: str
    player: Annotated[str, Meta(description="Who may join.")]

    people = ("seat", "player")

    def story(self) -> str:
        return f"{self.seat} will let {self.player} join, for an item."


class Formed(Event, frozen=True):
    leader: str
    co_leader: str

    people = ("leader", "co_leader")

    def story(self) -> str:
        return f"{self.leader} and {self.co_leader} form a faction."


class Joined(Event, frozen=True):
    seat: str
    member: Annotated[str, Meta(description="A member of the faction that is joined.")]

    people = ("seat", "member")

    def story(self) -> str:
        return f"{self.seat} joins {self.member}'s faction."


class Left(Event, frozen=True):
    seat: str
    kicked: bool

    def story(self) -> str:
        return f"{self.seat} {'is kicked out of' if self.kicked else 'leaves'} the faction."


class UpkeepDue(Event, frozen=True):
    members: tuple[str, ...]

    people = ("members",)

    def story(self) -> str:
        return f"Upkeep is due from {listed(self.members)}."


class Pledged(Event, frozen=True):
    seat: str
    items: tuple[str, ...]

    def story(self) -> str:
        return f"{self.seat} puts up {NOUNS.several(self.items)}."


class UpkeepPaid(Event, frozen=True):
    def story(self) -> str:
        return "The upkeep is paid."


class UpkeepMissed(Event, frozen=True):
    """The faction's turn began with the upkeep forgotten. What had been put up is spent."""

    def story(self) -> str:
        return "The upkeep is forgotten."


class Disbanded(Event, frozen=True):
    members: tuple[str, ...]
    hearts: Annotated[int, Meta(description="The hearts that each member loses.")]

    people = ("members",)

    def story(self) -> str:
        return f"The faction is disbanded, and {listed(self.members)} lose {counted(self.hearts, 'heart')} each."


class WarDeclared(Event, frozen=True):
    seat: str
    sides: Annotated[tuple[tuple[str, ...], tuple[str, ...]], Meta(description="The attackers, then the defenders.")]
    health: Annotated[tuple[int, int], Meta(description="The sum of each side's hearts.")]

    people = ("seat", "sides")

    def story(self) -> str:
        return f"{listed(self.sides[0])} make war on {listed(self.sides[1])}."


class WarStruck(Event, frozen=True):
    side: Annotated[int, Meta(description="Who strikes: 0 for the attackers, 1 for the defenders.")]
    damage: int
    deaths: Annotated[int, Meta(description="How many of the other side are now to be named.")]

    def story(self) -> str:
        return f"The {('attackers', 'defenders')[self.side]} strike for {self.damage} damage."


class WarWon(Event, frozen=True):
    leader: Annotated[str, Meta(description="The leader of the winners.")]
    hearts: Annotated[dict[str, int], Meta(description="Each winner's hearts after the war.")]

    people = ("hearts",)

    def story(self) -> str:
        return f"The war is won by {listed(sorted(self.hearts))}."


Events = (
    Stocked | Chose | Placed | RoundBegun | Reordered | NightFell | Moved | Hunted | Mined | Found | Attempted | Crafted
    | Repaired | Failed | LuckSpent | Gathered | Built | Turned | Ate | Dropped | Rested | TimeSpent | SteppedUp
    | Offered | Gave | Looted | Met | Sheltered | Engaged | Slew | Hurt | Fled | Attacked | Stood | Retaliated
    | Declined | Died | Asked | Admitted | Formed | Joined | Left | UpkeepDue | Pledged | UpkeepPaid | UpkeepMissed
    | Disbanded | WarDeclared | WarStruck | WarWon
)  # fmt: skip
