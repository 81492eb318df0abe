"""What happens by itself, and what the game then waits for."""

from functools import partial

from tablescribe.events.entry import Event
from tablescribe.games.builders_and_biomes import events, scoring
from tablescribe.games.builders_and_biomes.describing import forms_for, read_face, read_weapon
from tablescribe.games.builders_and_biomes.faces import Face, face
from tablescribe.games.builders_and_biomes.places import BLOCKS, STACKS, empty_layers, survey
from tablescribe.games.builders_and_biomes.state import Battle, Game
from tablescribe.games.kit.cards import copies, without
from tablescribe.games.kit.chance import Awaited, Reveal, Shuffle
from tablescribe.games.kit.ruleset import Steps
from tablescribe.games.kit.turns import TurnEnded, TurnStarted, finish, seat_after, seats_from
from tablescribe.games.kit.view import total

TILES, WEAPONS, CUBE = "tiles", "weapons", "blocks"
_IN_VIEW = [Reveal(name, CUBE, index, optional=True) for index, name in enumerate(BLOCKS)]


def proceed(game: Game) -> Steps:
    if not game.cells:
        return _setup(game)
    if game.lifted and (block := game.colours[game.lifted[0]]):
        return [events.Collected(game.actor, block)]
    if game.stocking or game.founding or game.turning or game.lifted or game.placing or (game.collecting and game.cube):
        return []
    if game.battle:
        return _fight_on(game, game.battle)
    if game.scoring is not None:
        return [] if game.scoring else list(scoring.after_round(game))
    if game.ended or not game.turn:
        return [_between_turns(game)]
    if game.turn in game.out or not (game.actions or game.players[game.turn].tradable()):
        return [TurnEnded(game.turn, passed=True)]
    return []


def _setup(game: Game) -> Steps:
    faces, expanded = game.pack.faces, game.options.farmers_market
    shuffles = [
        Shuffle(TILES, _tiles(game), open=True),
        Shuffle(WEAPONS, faces["weapons"], open=True),
        Shuffle(CUBE, copies({str(block): count for block, count in game.pack.figures.blocks.items()})),
    ]
    if not expanded:
        return [*shuffles, events.Dealt(4)]
    items = [Shuffle(f"items/{letter}", faces[f"items.{letter}"], open=True) for letter in "xab"]
    return [*shuffles, *items, events.Dealt(5), events.MarketOpened("x")]


def _tiles(game: Game) -> tuple[str, ...]:
    farmlands = game.pack.faces["farmlands"] if game.options.farmers_market else ()
    return game.pack.faces["tiles"] + farmlands


def _between_turns(game: Game) -> Event:
    if game.rounds == len(scoring.ROUNDS):
        scores = {seat: total(player.points) for seat, player in game.players.items()}
        return finish("scored", scores, game.out, ties(game))
    return round_due(game) or TurnStarted(seat_after(game.seats, game.turn, game.out), 2)


def round_due(game: Game) -> Event | None:
    if empty_layers(game.cube) <= game.rounds:
        return None
    return events.RoundBegun(scoring.ROUNDS[game.rounds], tuple(seats_from(game.seats, game.turn, game.out)))


def attack(game: Game, seat: str, at: str, again: bool = False) -> Steps:
    return [
        events.Attacked(seat, at, game.cells[at].face or "", again),
        Shuffle(_arsenal(game, seat), game.players[seat].weapons, open=game.has_unseen(seat)),
    ]


def _arsenal(game: Game, seat: str) -> str:
    return f"{WEAPONS}/{game.seats.index(seat) + 1}"


def _fight_on(game: Game, battle: Battle) -> Steps:
    seat = game.actor
    if battle.hoes:
        return [events.HoeTurned(seat, game.pack.figures.hoe_xp)]
    if battle.picks and game.cube and not battle.due:
        return [events.CollectBegun(seat, battle.picks, pickaxe=True)]
    if battle.due or battle.tnt or battle.lost:
        return []
    mob = face(game.cells[battle.at].face or "")
    if battle.hearts >= mob.hearts:
        return [events.FightWon(seat, battle.hearts), *experience(game, seat, mob)]
    return [events.FightLost(seat, battle.hearts, not battle.again and bool(game.players[seat].owns("bed")))]


def experience(game: Game, seat: str, source: Face) -> list[Event]:
    jukeboxes = game.players[seat].owns("jukebox")
    bonus = [events.Gained(seat, jukeboxes, "jukebox")] if jukeboxes else []
    return [events.Gained(seat, source.xp, source.title), *bonus]


def awaits(game: Game) -> Awaited:
    cards = [Reveal(BLOCKS[index], CUBE, index) for index in game.lifted if not game.colours[index]]
    for place in game.stocking:
        letter = "xab"[(place - 1) // 4]
        likely = _as_described(game, "item", game.pack.faces[f"items.{letter}"])
        cards.append(_described(f"market-{place}", f"items/{letter}", (place - 1) % 4, ("item",), likely))
    for at in game.turning:
        if at in STACKS:
            cards.append(_described(at, TILES, game.cells[at].index, ("building", "mob"), likely_at(game, True)))
        else:
            cards.append(_described(at, WEAPONS, game.cells[at].index, ("weapon",), likely_at(game, False)))
    if game.battle and game.battle.due:
        cards.append(_next_weapon(game, game.battle))
    seats = () if cards else (game.step()[0],)
    cards += [_IN_VIEW[index] for index in survey(game.cube)[1] if not game.colours[index]]
    return Awaited(seats, tuple(cards))


def likely_at(game: Game, stack: bool) -> tuple[str, ...]:
    """The faces to expect on a stack, or else at a weapon's place."""
    return _tiles(game) if stack else _as_described(game, "weapon", game.pack.faces["weapons"])


def _described(at: str, deck: str, index: int, kinds: tuple[str, ...], likely: tuple[str, ...]) -> Reveal:
    return Reveal(at, deck, index, read=partial(read_face, kinds, likely), likely=likely, forms=forms_for(kinds))


def _as_described(game: Game, kind: str, faces: tuple[str, ...]) -> tuple[str, ...]:
    """The pack's weapons or items, each giving way to one of its name that the scribe has described otherwise."""
    cards = [*game.gone, *game.market.values(), *(cell.face for cell in game.cells.values() if cell.face)]
    cards += [card for player in game.players.values() for card in player.weapons + player.items]
    own = {card for group in game.pack.faces.values() for card in group}
    described = {face(card).name: card for card in cards if card.startswith(kind) and card not in own}
    return tuple(described.get(face(card).name, card) for card in faces)


def _next_weapon(game: Game, battle: Battle) -> Reveal:
    weapons, deck = game.players[game.actor].weapons, _arsenal(game, game.actor)
    if not battle.open:
        return _described("fight", deck, len(battle.turned), ("weapon",), weapons)
    read = partial(read_weapon, weapons, without(weapons, battle.turned), game.unseen)
    return Reveal("fight", deck, len(battle.turned), read=read, likely=weapons, forms=forms_for(("weapon",)))


def spent(game: Game) -> bool:
    return not game.actions and game.step()[1] == "act"


def ties(game: Game) -> dict[str, int]:
    return {seat: len(player.blocks) for seat, player in game.players.items()}
