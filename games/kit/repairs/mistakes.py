"""The mistakes that a person can have made at one place in a line, each with how unlikely it is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement
from math import log

from msgspec.structs import replace

from tablescribe.games.kit.moves import AnyMove, End, Move, Roll, Show, was_missed
from tablescribe.games.kit.notation.entered_moves import EnteredMove, implied_by, omissible
from tablescribe.games.kit.position import Position
from tablescribe.games.kit.referee import judge, legal_moves, needs_chance
from tablescribe.games.kit.repairs.lines import Item, Kind, Mistake, may_change, renamed, words
from tablescribe.games.kit.rules import Refusal

GUESS, DOUBLED, ORDER, CARD, MOVE, LEFT_OUT, STRAY = 0.5, 1.0, 1.5, 2.0, 3.0, 3.5, 7.0
# For a further word that is wrong, and for a further line that the same slip spoils.
WORD, LINE = 1.5, 1.5
# The lengths of two runs of lines that changed places. A move and the card that it turns go together.
_SWAPS = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1))


def misplaced(position: Position, items: Sequence[Item], index: int) -> Iterator[Mistake]:
    """Lines that were entered twice, out of order, or for nothing."""

    def run(start: int, length: int) -> Sequence[Item]:
        found = items[start : start + length]
        plain = all(item.source is not None and may_change(position.ruleset, item.written) for item in found)
        return found if plain and len(found) == length else ()

    for first, second in _SWAPS:
        early, late = run(index, first), run(index + first, second)
        if not early or not late:
            continue
        if [item.move for item in early] == [item.move for item in late]:
            yield Mistake("doubled", index, early, (), DOUBLED + LINE * (first - 1))
        else:
            new = [*(replace(item, moved=True) for item in late), *early]
            yield Mistake("order", index, [*early, *late], new, ORDER + LINE * (first + second - 2))
    if stray := run(index, 1):
        yield Mistake("stray", index, stray, (), STRAY)


def misread(position: Position, item: Item, index: int) -> Iterator[Mistake]:
    """Another card or roll, or the same card at another place."""
    seen = item.move.action
    if not isinstance(seen, Show | Roll) or item.written.stood:
        return
    if implied := implied_by(position, seen):
        position = implied[-1].position
    missed = was_missed(seen)
    kind: Kind = "guess" if missed else "card"
    others = [other for other in _chances(position, missed) if other != seen and _place(other) == _place(seen)]
    for rank, other in enumerate(others):
        cost = (GUESS if missed else CARD + _unlike(seen, other)) + rank / len(others) / 4
        yield Mistake(kind, index, [item], [item.as_move(Move("", other))], cost)
    if isinstance(seen, Show):
        for reveal in position.awaited().cards:
            if reveal.at != seen.at:
                yield Mistake("move", index, [item], [item.as_move(Move("", replace(seen, at=reveal.at)))], MOVE + 0.5)


def _place(seen: Show | Roll) -> str:
    return seen.at if isinstance(seen, Show) else ""


def _unlike(seen: Show | Roll, other: Show | Roll) -> float:
    if isinstance(seen, Roll) and isinstance(other, Roll):
        return WORD * max(0, (Counter(other.dice) - Counter(seen.dice)).total() - 1)
    return 0


def _chances(position: Position, guess: bool, *, required: bool = False, needs: str = "") -> list[Show | Roll]:
    awaited = position.awaited()
    reveals = [reveal for reveal in awaited.cards if not (required and reveal.optional) or reveal.at == needs]
    cards = position.guessable if guess else position.possible
    rolls = combinations_with_replacement(range(1, 7), awaited.dice) if awaited.dice else ()
    return [
        *(Show(reveal.at, card, guess) for reveal in reveals for card in cards(reveal)),
        *(Roll(dice, guess) for dice in rolls),
    ]


def open_moves(position: Position) -> list[tuple[Position, AnyMove]]:
    """What a player could do next, and from where: also after an `end` or an answer that goes without saying."""
    found: list[tuple[Position, AnyMove]] = []
    for _ in range(len(position.setup.seats) + 1):
        if position.result or needs_chance(position.awaited()):
            return [*found, *((position, move) for move in position.awaited().before_roll)]
        unsaid = omissible(position)
        found += [(position, move) for move in legal_moves(position)]
        if not unsaid:
            break
        try:
            position = judge(position, unsaid, None).position
        except Refusal:
            break
    return found


def mistaken(position: Position, moves: Sequence[AnyMove], item: Item, index: int, refused: bool) -> Iterator[Mistake]:
    """Another player, pile or card in a player's move. `moves` are those that were open."""
    was = item.move
    if not was.seat or item.source is None or not may_change(position.ruleset, item.written):
        return
    costs = {replace(was, seat=seat): MOVE - 0.5 for seat in position.setup.seats}
    said = Counter(words(was))
    alike = [move for move in moves if type(move.action) is type(was.action) and move.seat == was.seat]
    for move in alike:
        meant = Counter(words(move))
        gone, come = list((said - meant).elements()), list((meant - said).elements())
        if gone or come:
            # The person's own order of words is kept where one word is all that differs.
            kept = renamed(position, was, gone[0], come[0]) if len(gone) == len(come) == 1 else None
            costs.setdefault(kept or move, MOVE + WORD * log(max(len(gone), len(come))))
    if refused:
        # The list of legal moves need not have every way to write one, such as paying too much.
        for new in dict.fromkeys(word for move in alike for word in words(move)[2:] if not word.isdigit()):
            for old in said:
                if other := renamed(position, was, old, new):
                    costs.setdefault(other, MOVE + 0.5)
    for move in moves:
        if move.seat == was.seat:
            costs.setdefault(move, STRAY + 1)
    for move, cost in costs.items():
        if move != was:
            yield Mistake("move", index, [item], [item.as_move(move)], cost)


def _inserted(move: AnyMove) -> Item:
    return Item(None, EnteredMove(move, inferred=True))


def unseen(position: Position, index: int, needs: str) -> Iterator[Mistake]:
    """A card or roll that was not entered: one that is awaited, or that the next move `needs`."""
    chances = _chances(position, True, required=True, needs=needs)
    for rank, seen in enumerate(chances):
        yield Mistake("left-out", index, (), [_inserted(Move("", seen))], LEFT_OUT - 1 + rank / len(chances) / 4)


def left_out(
    moves: Sequence[tuple[Position, AnyMove]], following: AnyMove | None, index: int, named: set[str]
) -> Iterator[Mistake]:
    """A player's move that was not entered; and with it the card that it turned, unless that is what follows."""
    kinds = Counter(type(move.action) for _, move in moves)
    for position, move in moves:
        # Players seldom give up a turn, and a move is less likely the more of its kind there are.
        cost = LEFT_OUT + log(kinds[type(move.action)]) / 3 + (0.5 if isinstance(move.action, End) else 0)
        yield Mistake("left-out", index, (), [_inserted(move)], cost)
        if following and not following.seat:
            continue
        try:
            chances = _chances(judge(position, move, None).position, True, required=True)
        except Refusal:
            continue
        for rank, seen in enumerate(chances):
            if not rank or (isinstance(seen, Show) and seen.card in named):
                yield Mistake("left-out", index, (), [_inserted(move), _inserted(Move("", seen))], cost + LINE)
