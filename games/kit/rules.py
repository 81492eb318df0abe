"""Rules that a refusal can cite, and the rules that all games share."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from tablescribe.inputs.errors import Problem

Basis = Literal["source", "ruling", "house"]


class Rule(Struct, frozen=True):
    """A rule that refusals and rulings can cite. Rule books pinned by earlier releases have its first four fields."""

    id: str
    text: Annotated[str, Meta(description="What the printed rules say, in our words; or all of a rule of our own.")]
    basis: Annotated[
        Basis,
        Meta(description="Whether it is from the game's source, our ruling on an unclear point, or a house rule."),
    ]
    may_stand: Annotated[
        bool, Meta(description="Breaking it is physically possible, so an official can let such a move stand.")
    ] = False
    title: Annotated[str, Meta(description="What to call it on a page. No two of a game's rules share one.")] = ""
    section: Annotated[str, Meta(description="Where the printed rules say it; empty for a rule of our own.")] = ""
    interpretation: Annotated[str, Meta(description="What we add to the printed rule, if anything.")] = ""
    decided_by: (
        Annotated[
            Literal["book", "interpretation"],
            Meta(description="Only in a refusal: whether the printed rules decide this case, or our reading does."),
        ]
        | UnsetType
    ) = UNSET

    def interpreted(self, when: object = True) -> "Rule":
        """The rule, for a check that the printed words alone would not settle."""
        return replace(self, decided_by="interpretation") if when else self


class Refusal(Problem):
    """A move breaks `rule`. The message is a sentence on this very case.

    `needs` is the place of an optional card, if the move cannot be judged until that is shown.
    `about` is the place of a card, if the move is refused for what that card is.
    """

    def __init__(self, rule: Rule, message: str, needs: str = "", about: str = "") -> None:
        self.rule, self.needs, self.about = rule, needs, about
        super().__init__(message, rule=self.cited)

    @property
    def cited(self) -> Rule:
        """The rule, with the part of it that decides this case."""
        rule = self.rule
        ours = rule.basis != "source" or (rule.interpretation and rule.decided_by == "interpretation")
        return replace(rule, decided_by="interpretation" if ours else "book")

    def cite(self, rule: Rule) -> None:
        """Take another version's wording of the same rule."""
        self.rule = rule.interpreted(self.rule.decided_by == "interpretation")
        self.facts["rule"] = self.cited


class RuleBook:
    """A game's rules in all its versions, in the order that they are checked."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.rules: list[Rule] = []
        self._since: dict[str, int] = {}
        self._wordings: dict[str, dict[int, Rule]] = {}

    def add(
        self,
        name: str,
        basis: Basis,
        text: str,
        *,
        title: str = "",
        section: str = "",
        interpretation: str = "",
        may_stand: bool = False,
        since: int = 1,
    ) -> Rule:
        """A rule as the newest version has it. `since` is the first version that has it at all."""
        title = title or name.replace("-", " ").capitalize()
        rule = Rule(f"{self.prefix}.{name}", text, basis, may_stand, title, section, interpretation)
        self.rules.append(rule)
        self._since[rule.id], self._wordings[rule.id] = since, {}
        return rule

    def was(
        self, rule: Rule, until: int, basis: Basis, text: str, *, section: str = "", interpretation: str = ""
    ) -> None:
        """What a rule said up to the version `until`."""
        section = (section or rule.section) if basis == "source" else ""
        self._wordings[rule.id][until] = Rule(rule.id, text, basis, rule.may_stand, rule.title, section, interpretation)

    def of(self, version: int) -> list[Rule]:
        def worded(rule: Rule) -> Rule:
            wordings = self._wordings[rule.id]
            later = [until for until in wordings if until >= version]
            return wordings[min(later)] if later else rule

        return [worded(rule) for rule in self.rules if self._since[rule.id] <= version]


FINISHED = Rule("game.finished", "No move is made once the game has ended.", "ruling", title="The game is over")
AWAITING_CARD = Rule(
    "table.awaiting-card",
    "Cards that have been turned, and dice rolled, are entered before the next move.",
    "ruling",
    title="Cards and dice come first",
)
NOT_AWAITED = Rule(
    "table.not-awaited",
    "A card or roll is entered only where the game calls for one.",
    "ruling",
    title="No card or roll is due",
)
IMPOSSIBLE_CARD = Rule(
    "table.impossible-card",
    "A card that is shown must be one of its shuffle that can still lie there.",
    "ruling",
    title="A card that cannot be there",
)
WITHDRAWN = Rule(
    "game.withdrawn", "A player who has withdrawn makes no more moves.", "ruling", title="No moves after withdrawing"
)
UNDO = Rule(
    "game.undo",
    "An undo goes back along the moves in force, and a redo forward again until a new move is made.",
    "ruling",
    title="Undo and redo",
)
HELD = Rule(
    "game.held",
    "While a judge holds the game, or once one has confirmed it, only a judge changes it.",
    "ruling",
    title="Stopped by a judge",
)
STOOD = Rule(
    "game.stood",
    "An illegal move can stand only in a table game, and only if it could physically happen.",
    "ruling",
    title="Letting a move stand",
)
# It judges no player's move, so it is not among the rules that a game pins.
FIX = Rule(
    "table.fix",
    "In a table game, a scribe or judge can record what befell the cards, counters or turn.",
    "ruling",
    title="Fixing the table",
)
# Not pinned either, so that a game has the same rule texts whether or not it is cut.
CUT = Rule(
    "game.cut",
    "In a game that is cut, each seat cuts once before the deal, and no cut is taken back.",
    "ruling",
    title="Cutting the deck",
)

COMMON_RULES = (FINISHED, AWAITING_CARD, NOT_AWAITED, IMPOSSIBLE_CARD, WITHDRAWN, UNDO, HELD, STOOD)
