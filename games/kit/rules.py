"""Rules as citable things, refusals, and the rules that all games share."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.events.errors import Problem

Basis = Literal["source", "ruling", "house"]


class Rule(Struct, frozen=True):
    """A rule that refusals and rulings can cite."""

    id: str
    text: str
    basis: Annotated[
        Basis,
        Meta(description="Whether it is from the game's source, our ruling on an unclear point, or a house rule."),
    ]
    may_stand: Annotated[
        bool, Meta(description="Breaking it is physically possible, so an official can let such a move stand.")
    ] = False


class Refusal(Problem):
    """A move breaks `rule`. The message is a sentence on this very case."""

    def __init__(self, rule: Rule, message: str) -> None:
        super().__init__(message, rule=rule)
        self.rule = rule

    def cite(self, rule: Rule) -> None:
        self.rule = self.facts["rule"] = rule


class RuleBook:
    """A game's rules in all its versions, in the order that they are checked."""

    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self.rules: list[Rule] = []
        self._since: dict[str, int] = {}
        self._wordings: dict[str, dict[int, Rule]] = {}

    def add(self, name: str, basis: Basis, text: str, *, may_stand: bool = False, since: int = 1) -> Rule:
        """A rule as the newest version has it. `since` is the first version that has it at all."""
        rule = Rule(f"{self.prefix}.{name}", text, basis, may_stand)
        self.rules.append(rule)
        self._since[rule.id], self._wordings[rule.id] = since, {}
        return rule

    def was(self, rule: Rule, until: int, basis: Basis, text: str) -> None:
        """What a rule said up to the version `until`."""
        self._wordings[rule.id][until] = Rule(rule.id, text, basis, rule.may_stand)

    def of(self, version: int) -> list[Rule]:
        def worded(rule: Rule) -> Rule:
            wordings = self._wordings[rule.id]
            later = [until for until in wordings if until >= version]
            return wordings[min(later)] if later else rule

        return [worded(rule) for rule in self.rules if self._since[rule.id] <= version]


FINISHED = Rule("game.finished", "No move is made once the game has ended.", "ruling")
AWAITING_CARD = Rule(
    "table.awaiting-card", "Cards that have been turned, and dice rolled, are entered before the next move.", "ruling"
)
NOT_AWAITED = Rule("table.not-awaited", "A card or roll is entered only where the game calls for one.", "ruling")
IMPOSSIBLE_CARD = Rule(
    "table.impossible-card", "A card that is shown must be one of its shuffle that can still lie there.", "ruling"
)
WITHDRAWN = Rule("game.withdrawn", "A player who has withdrawn makes no more moves.", "ruling")
UNDO = Rule(
    "game.undo",
    "An undo goes back along the moves in force, and a redo forward again until a new move is made.",
    "ruling",
)
HELD = Rule(
    "game.held", "While a judge holds the game, or once one has confirmed it, only a judge changes it.", "ruling"
)
STOOD = Rule(
    "game.stood", "An illegal move can stand only in a table game, and only if it could physically happen.", "ruling"
)
# It judges no player's move, so it is not among the rules that a game pins.
FIX = Rule(
    "table.fix", "In a table game, a scribe or judge can record what befell the cards, counters or turn.", "ruling"
)
# Not pinned either, so that a game has the same rule texts whether or not it is cut.
CUT = Rule(
    "game.cut", "In a game that is cut, each seat cuts once before the deal, and no cut is taken back.", "ruling"
)

COMMON_RULES = (FINISHED, AWAITING_CARD, NOT_AWAITED, IMPOSSIBLE_CARD, WITHDRAWN, UNDO, HELD, STOOD)
