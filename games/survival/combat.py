"""Attack and defence, blows, and the course of a war."""

from tablescribe.games.kit import Event
from tablescribe.games.survival import events
from tablescribe.games.survival.agenda import War
from tablescribe.games.survival.state import Game


def best(game: Game, seat: str, bonus: str) -> tuple[int, str]:
    """The best `attack` or `defence` of the sound gear that the player can use, and that gear."""
    items = game.players[seat].items
    usable = [
        (getattr(gear, bonus), name)
        for name, gear in game.pack.house.gear.items()
        if name in items and (not gear.hero or game.can(seat, gear.hero)) and (not gear.needs or gear.needs in items)
    ]
    return max((option for option in usable if option[0]), default=(0, ""))


def attack(game: Game, seat: str) -> int:
    return game.pack.house.attack + best(game, seat, "attack")[0]


def needs(game: Game, seat: str, monster: str) -> int:
    """The least roll that beats the monster."""
    return max(1, game.pack.house.monsters[monster].strength - attack(game, seat))


def damage(game: Game, seat: str, target: str) -> int:
    aura = game.pack.post.aura * bool(game.faction(target))
    return max(0, attack(game, seat) - best(game, target, "defence")[0] - aura)


def blow(game: Game, seat: str, target: str) -> Event:
    hearts = damage(game, seat, target)
    return events.Hurt(target, hearts, seat, best(game, target, "defence")[1] if hearts else "")


def war_damage(game: Game, strikers: tuple[str, ...], struck: tuple[str, ...]) -> int:
    defence = sum(best(game, seat, "defence")[0] for seat in struck)
    return max(1, sum(attack(game, seat) for seat in strikers) - defence)


def war_goes_on(game: Game, war: War) -> list[Event]:
    """What follows by itself: nothing while a die or a leader's word is awaited."""
    for side, members in enumerate(war.sides):
        if not members or war.health[side] <= 0:
            return [*map(events.Died, members), _victory(game, war, 1 - side)]
    if war.striker is None or war_victims(war):
        return []
    strikers, struck, health = war.sides[war.striker], war.sides[1 - war.striker], war.health[1 - war.striker]
    lost, full = war_damage(game, strikers, struck), game.pack.post.hearts
    deaths = sum(health - lost <= mark for mark in range(full, health, full))
    return [events.WarStruck(war.striker, lost, deaths if health > lost else 0)]


def war_victims(war: War) -> tuple[str, ...]:
    """The side whose leader must now name one of them, if any."""
    return war.sides[war.striker] if war.deaths and war.striker is not None else ()


def _victory(game: Game, war: War, side: int) -> Event:
    winners = [seat for seat in game.seats if seat in war.sides[side]]
    share, remainder = divmod(war.health[side], len(winners))
    hearts = {
        seat: max(1, min(game.pack.post.hearts, share + (place < remainder))) for place, seat in enumerate(winners)
    }
    return events.WarWon(war.sides[side][0], hearts)
