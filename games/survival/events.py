"""What can happen."""

from tablescribe.events.entry import Event
from tablescribe.games.kit.turns import counted, listed


class Stocked(Event, frozen=True):
    """A deck has been shuffled: at setup, or from its discards."""

    deck: str

    def story(self) -> str:
        return f"The {self.deck} deck is ready."


class Chose(Event, frozen=True):
    seat: str
    hero: str
    team: str = ""

    def story(self) -> str:
        return f"{self.seat} plays the {self.hero}" + (f", for team {self.team}." if self.team else ".")


class Placed(Event, frozen=True):
    seat: str
    at: str

    def story(self) -> str:
        return f"{self.seat} starts on {self.at}."


class RoundBegun(Event, frozen=True):
    """`turns` lists who shares each turn, in order."""

    round: int
    turns: tuple[tuple[str, ...], ...]

    def story(self) -> str:
        return f"Round {self.round} begins."


class NightFell(Event, frozen=True):
    seats: tuple[str, ...]

    def story(self) -> str:
        return "Night falls."


class Moved(Event, frozen=True):
    seat: str
    to: str

    def story(self) -> str:
        return f"{self.seat} moves to {self.to}."


class Hunted(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} hunts."


class Mined(Event, frozen=True):
    seat: str
    depth: int
    deck: str
    cards: int

    def story(self) -> str:
        return f"{self.seat} mines at depth {self.depth}."


class Found(Event, frozen=True):
    """What the cards drawn for a hunt or a mine come to."""

    seat: str
    items: tuple[str, ...]
    burns: int = 0

    def story(self) -> str:
        return f"{self.seat} gets {listed(self.items)}" + (
            f", and loses {counted(self.burns, 'heart')} to lava." if self.burns else "."
        )


class Attempted(Event, frozen=True):
    """`work` is `craft` or `repair`, and `totals` are the rolls that succeed."""

    seat: str
    work: str
    thing: str
    dice: int
    totals: tuple[int, ...]

    def story(self) -> str:
        return f"{self.seat} tries to {self.work} the {self.thing}."


class Crafted(Event, frozen=True):
    seat: str
    gear: str
    spent: tuple[str, ...]
    luck: int

    def story(self) -> str:
        return f"{self.seat} crafts the {self.gear}" + (", and earns a luck token." if self.luck else ".")


class Repaired(Event, frozen=True):
    seat: str
    thing: str

    def story(self) -> str:
        return f"{self.seat} repairs the {self.thing}."


class Failed(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat}'s work fails."


class LuckSpent(Event, frozen=True):
    seat: str
    tokens: int

    def story(self) -> str:
        return f"{self.seat} spends {counted(self.tokens, 'luck token')}."


class Gathered(Event, frozen=True):
    seat: str
    card: str

    def story(self) -> str:
        return f"{self.seat} gathers {self.card}."


class Built(Event, frozen=True):
    seat: str
    items: tuple[str, ...]
    blocks: int
    finished: bool

    def story(self) -> str:
        ending = ", and finishes the structure." if self.finished else "."
        return f"{self.seat} builds with {counted(self.blocks, 'block')}{ending}"


class Turned(Event, frozen=True):
    seat: str
    item: str
    into: str

    def story(self) -> str:
        return f"{self.seat} turns {self.item} into {self.into}."


class Ate(Event, frozen=True):
    seat: str
    hearts: int

    def story(self) -> str:
        return f"{self.seat} eats, and gains {counted(self.hearts, 'heart')}."


class Dropped(Event, frozen=True):
    seat: str
    item: str

    def story(self) -> str:
        return f"{self.seat} drops {self.item}."


class Rested(Event, frozen=True):
    seat: str
    tokens: int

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
    """`purpose` is `gift`, `leave` or `kick`."""

    seat: str
    to: str
    purpose: str

    def story(self) -> str:
        return f"{self.seat} looks for an item to give {self.to}."


class Gave(Event, frozen=True):
    seat: str
    to: str
    item: str

    def story(self) -> str:
        return f"{self.seat} gives {self.to} {self.item}."


class Looted(Event, frozen=True):
    seat: str
    corpse: str
    item: str

    def story(self) -> str:
        return f"{self.seat} takes {self.corpse}'s {self.item}."


class Met(Event, frozen=True):
    seat: str
    monsters: tuple[str, ...]

    def story(self) -> str:
        return f"{self.seat} meets {listed(self.monsters, 'no monster')}."


class Sheltered(Event, frozen=True):
    seat: str
    damaged: bool

    def story(self) -> str:
        return f"{self.seat} is safe indoors" + (", but a creeper damages the structure." if self.damaged else ".")


class Engaged(Event, frozen=True):
    seat: str
    monster: str
    needs: int

    def story(self) -> str:
        return f"{self.seat} fights the {self.monster}, and needs a {self.needs}."


class Slew(Event, frozen=True):
    seat: str
    monster: str
    loot: str

    def story(self) -> str:
        return f"{self.seat} slays the {self.monster} and gets {self.loot}."


class Hurt(Event, frozen=True):
    """A lost fight with a monster, or another player's blow."""

    seat: str
    hearts: int
    by: str
    damaged: str = ""

    def story(self) -> str:
        return f"{self.seat} loses {counted(self.hearts, 'heart')} to {self.by}" + (
            f", and the {self.damaged} is damaged." if self.damaged else "."
        )


class Fled(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} flees."


class Attacked(Event, frozen=True):
    seat: str
    target: str

    def story(self) -> str:
        return f"{self.seat} attacks {self.target}."


class Stood(Event, frozen=True):
    """`others` are the opponents next to the attacker, who may strike too."""

    seat: str
    others: tuple[str, ...]

    def story(self) -> str:
        return f"{self.seat} stands and fights."


class Retaliated(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} strikes too."


class Declined(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} declines."


class Died(Event, frozen=True):
    seat: str

    def story(self) -> str:
        return f"{self.seat} dies."


class Asked(Event, frozen=True):
    seat: str
    player: str

    def story(self) -> str:
        return f"{self.seat} asks {self.player} about a faction."


class Admitted(Event, frozen=True):
    seat: str
    player: str

    def story(self) -> str:
        return f"{self.seat} will let {self.player} join, for an item."


class Formed(Event, frozen=True):
    leader: str
    co_leader: str

    def story(self) -> str:
        return f"{self.leader} and {self.co_leader} form a faction."


class Joined(Event, frozen=True):
    seat: str
    member: str

    def story(self) -> str:
        return f"{self.seat} joins {self.member}'s faction."


class Left(Event, frozen=True):
    seat: str
    kicked: bool

    def story(self) -> str:
        return f"{self.seat} {'is kicked out of' if self.kicked else 'leaves'} the faction."


class UpkeepDue(Event, frozen=True):
    members: tuple[str, ...]

    def story(self) -> str:
        return f"Upkeep is due from {listed(self.members)}."


class Pledged(Event, frozen=True):
    seat: str
    items: tuple[str, ...]

    def story(self) -> str:
        return f"{self.seat} puts up {listed(self.items)}."


class UpkeepPaid(Event, frozen=True):
    def story(self) -> str:
        return "The upkeep is paid."


class UpkeepMissed(Event, frozen=True):
    """The faction's turn began with the upkeep forgotten. What had been put up is spent."""

    def story(self) -> str:
        return "The upkeep is forgotten."


class Disbanded(Event, frozen=True):
    members: tuple[str, ...]
    hearts: int

    def story(self) -> str:
        return f"The faction is disbanded, and {listed(self.members)} lose {counted(self.hearts, 'heart')} each."


class WarDeclared(Event, frozen=True):
    seat: str
    sides: tuple[tuple[str, ...], tuple[str, ...]]
    health: tuple[int, int]

    def story(self) -> str:
        return f"{listed(self.sides[0])} make war on {listed(self.sides[1])}."


class WarStruck(Event, frozen=True):
    """`deaths` of the other side are now to be named."""

    side: int
    damage: int
    deaths: int

    def story(self) -> str:
        return f"The {('attackers', 'defenders')[self.side]} strike for {self.damage}."


class WarWon(Event, frozen=True):
    leader: str
    hearts: dict[str, int]

    def story(self) -> str:
        return f"The war is won by {listed(list(self.hearts))}."


Events = (
    Stocked | Chose | Placed | RoundBegun | NightFell | Moved | Hunted | Mined | Found | Attempted | Crafted
    | Repaired | Failed | LuckSpent | Gathered | Built | Turned | Ate | Dropped | Rested | TimeSpent | SteppedUp
    | Offered | Gave | Looted | Met | Sheltered | Engaged | Slew | Hurt | Fled | Attacked | Stood | Retaliated
    | Declined | Died | Asked | Admitted | Formed | Joined | Left | UpkeepDue | Pledged | UpkeepPaid | UpkeepMissed
    | Disbanded | WarDeclared | WarStruck | WarWon
)  # fmt: skip
