from tablescribe.games.survival.state import Site
from tests.support.playing import Table

CALM = "show basic-monster nothing"
SEATS = ("ana", "bo", "cy", "dee", "eli")


def table(*heroes, **options):
    """The heroes stand in a row from a1."""
    heroes = (*heroes, "miner", "miner")[: max(2, len(heroes))]
    lines = [f"{seat} choose {hero} at {column}1" for seat, hero, column in zip(SEATS, heroes, "abcde", strict=False)]
    return Table("survival", SEATS[: len(heroes)], "\n".join(lines), **options)


def holding(hero, *items):
    return table(hero).give("ana", items=items)


def to_night(t):
    while t.game.group:
        t.play(f"{t.game.group[0]} end")
    return t


def next_round(t):
    """A night that nobody notices."""
    sites = t.game.sites
    to_night(t.arrange(sites={player.at: Site(blocks=16) for player in t.game.players.values()}))
    while t.awaited == ["monster"]:
        t.play(next(text for text in t.legal() if "creeper" not in text))
    return t.arrange(sites=sites)


def allied(*heroes, **options):
    """ana leads bo, and their shared turn opens with its upkeep."""
    t = table(*heroes, **options).give("ana", items=("wool",) * 3).give("bo", items=("ink",) * 3)
    return next_round(t.play("ana ask bo", "bo accept"))


def paid(t):
    return t.play("bo pay ink ink", "ana pay wool", "ana pay wool")
