"""The example game with all that the conformance suite checks, and ways to break it."""

from tests.support.wheels import EXAMPLE_GAME

SOURCE = EXAMPLE_GAME / "high_card"

# This follows the example's own code, and is followed by the code of a fault.
COMPLETIONS = """
import dataclasses
import itertools

COUNT = itertools.count()


def change(part=None, **fields):
    global RULESET
    fields = {part: dataclasses.replace(getattr(RULESET, part), **fields)} if part else fields
    RULESET = dataclasses.replace(RULESET, **fields)


class Tapped(Game, frozen=True):
    taps: int = 0


def fixable(game):
    return kit.Fixable(counters=[kit.EditableCounter.of_table(game, "taps", 3)])


def start(setup):
    return Tapped(setup.pack, setup.seats, dict.fromkeys(setup.seats))


change("play", start=start)
change(fixing=kit.Fixing(fixable=lambda game: fixable(game), turns=lambda game: {}))
"""


def install_high_card(packages, fault=""):
    source, pack = ((SOURCE / name).read_text() for name in ("__init__.py", "pack.toml"))
    packages.install("high-card", "high-card", COMPLETIONS + fault, source=source, pack=pack)


# For each check: code that breaks what it checks, and words of what it then finds.
FAULTS = {
    "rules": (
        'BOOK.add("again", "house", "No seat goes twice.", title="Turn"); change(rules=BOOK.rules)',
        "2 rules have the title 'Turn'",
    ),
    "seeded": ('change("play", legal=lambda game: [])', "`legal` lists no move"),
    "table": (
        """
def opened(game):
    return [replace(step, open=True) if isinstance(step, kit.Shuffle) else step for step in proceed(game)]
change("play", proceed=opened)
""",
        "has no `likely` or `stand_ins`",
    ),
    "ending": ("change(bot=lambda game, legal, luck: legal[2])", "IndexError"),
    "fixes": (
        """
def fixable(game):
    return kit.Fixable(counters=[kit.EditableCounter("taps", game.taps, 0, 3, lambda taps: replace(game, pile=None))])
""",
        "AttributeError",
    ),
    "legal": ('change("play", legal=lambda game: legal(game) * 2)', "draw` 2 times"),
    "refusals": (
        """
def careless(game, move):
    game.waiting.index(move.seat)
    return decide(game, move)
change("play", decide=careless)
""",
        "ValueError",
    ),
    "records": (
        "evolve[Drew] = lambda game, _: replace(game, drawing=True, taps=next(COUNT) % 3 + next(COUNT))",
        "`game.taps`",
    ),
    "undo": (
        """
def varying(game, move):
    return [*decide(game, move), *[kit.TurnStarted(move.seat, 1)] * (next(COUNT) % 3)]
change("play", decide=varying)
""",
        "after an undo it gives",
    ),
    "real-cards": (
        "evolve[kit.Revealed] = lambda game, event: replace(revealed(game, event), taps=next(COUNT))",
        "with real cards it is",
    ),
    "left-out": ('change("scribing", spent=lambda game: len(game.waiting) % 2 == next(COUNT) % 2)', "those moves"),
    "missed": (
        """
def unsure(game, event):
    if event.guess:
        raise KeyError("a guess")
    return revealed(game, event)
evolve[kit.Revealed] = unsure
""",
        "a guess",
    ),
    "unseen": (
        """
def peeking(game, move):
    steps = decide(game, move)
    card = kit.Revealed("top", game.pack.deck[game.pile.next], "cards", 0, game.pile.next)
    return [*steps, card] if isinstance(move.action, Draw) else steps
change("play", decide=peeking)
""",
        "A preview turns a card",
    ),
    "scores": (
        'change("play", points=lambda game: {seat: [kit.Points("card", 1)] for seat in game.hands})',
        "but `points` adds up to",
    ),
    "withdrawals": ("evolve[kit.Withdrew] = lambda game, _: game", "who has withdrawn"),
    "stood": (
        """
TURN = replace(TURN, may_stand=True)
def trusting(game, move):
    steps = decide(game, move)
    return steps if move.seat == game.waiting[0] else [Drew(game.waiting[9])]
change(rules=(TURN,))
change("play", decide=trusting)
""",
        "IndexError",
    ),
    "fix-records": (
        """
def fixable(game):
    put = lambda taps: replace(game, taps=next(COUNT))
    return kit.Fixable(counters=[kit.EditableCounter("taps", 0, 0, 3, put)])
""",
        "`game.taps`",
    ),
    "fix-undo": (
        """
def fixable(game):
    def put(taps):
        game.hands[game.waiting[0]] = str(taps)
        return replace(game, taps=taps)
    return kit.Fixable(counters=[kit.EditableCounter("taps", game.taps, 0, 3, put)])
""",
        "after a fix and its undo",
    ),
    "choices": ('change("play", legal=lambda game: legal(game)[:1])', "end`, but no choice leads to it"),
    "view": ('change("display", view=lambda game: kit.Table(view(game).zones * 2, {}))', "2 zones with the id"),
    "stories": ('Drew.story = lambda self: f"{self.seat} draws {[1]}."', "a Python value"),
    "board-fields": (
        """
class Bare(Struct, frozen=True):
    "A board."
    size: int
def bare(game, marks) -> Bare:
    return Bare(1)
change("display", board=bare)
""",
        "Bare.size has no description",
    ),
    "board": (
        """
def untyped(game, marks) -> Board:
    return Board(dict(game.hands))
change("display", board=untyped)
""",
        "does not fit the type of its field",
    ),
    "before-deal": (
        'change("display", view=lambda game: view(game) if game.pile.dealt else game.pack.deck[99])',
        "IndexError",
    ),
    "guesses": (
        """
def marking(game, marks) -> Board:
    return Board({"guesses": next(COUNT) if any(marks.has(*place) for place in places(game)) else 0})
change("display", board=marking)
""",
        "after a restart it is",
    ),
}
