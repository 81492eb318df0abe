"""How each event changes the state."""

from typing import Any

from msgspec.structs import replace

from tablescribe.games.builders_and_biomes import events
from tablescribe.games.builders_and_biomes.decks import BOARDS, CUBE, TILES, WEAPONS, all_tiles
from tablescribe.games.builders_and_biomes.faces import face, restated
from tablescribe.games.builders_and_biomes.places import BLOCK_INDEX, CROSSINGS, RACKS, STACKS
from tablescribe.games.builders_and_biomes.scoring import ROUNDS
from tablescribe.games.builders_and_biomes.state import Battle, Game, Plot, bare
from tablescribe.games.kit import (
    Evolver,
    Pile,
    Points,
    Revealed,
    TurnEnded,
    TurnStarted,
    Withdrew,
    put,
    turn_begun,
    with_player,
    without,
)

evolve = Evolver[Game]()


@evolve.on(events.Dealt)
def dealt(game: Game, event: events.Dealt) -> Game:
    """If the pack lacks some, the last stacks are one tile lower, and the last weapons' places are empty."""
    full = len(all_tiles(game)) - len(STACKS) * (event.height - 1)
    stacks = {
        at: Pile(None, event.height - (place >= full), place * event.height - max(0, place - full))
        for place, at in enumerate(STACKS)
    }
    weapons = len(game.pack.faces[WEAPONS])
    racks = {at: Pile(None, int(place < weapons), place) for place, at in enumerate(RACKS)}
    return replace(game, cells=stacks | racks)


@evolve.on(events.MarketOpened)
def market_opened(game: Game, event: events.MarketOpened) -> Game:
    first = 4 * "xab".index(event.letter) + 1
    return replace(game, stocking=(*game.stocking, *range(first, first + 4)))


@evolve.on(Revealed)
def revealed(game: Game, event: Revealed) -> Game:
    if event.deck == CUBE:
        return replace(game, colours=put(game.colours, event.index, event.card))
    if event.deck == BOARDS:
        seat, biomes = game.seats[event.shuffle], face(event.card).traits
        players = with_player(game.players, seat, printed=biomes, board=bare(biomes))
        return replace(game, players=players, unshown=without(game.unshown, [seat]))
    if event.deck != TILES and event.at != "fight" and not event.guess:
        game = replace(game, described=(*game.described, event.card))
    if event.deck in (TILES, WEAPONS):
        cells = {**game.cells, event.at: game.cells[event.at].turned(event.card)}
        return replace(game, cells=cells, turning=without(game.turning, [event.at]))
    if event.at != "fight":
        place = int(event.at.removeprefix("market-"))
        return replace(game, market={**game.market, place: event.card}, stocking=without(game.stocking, [place]))
    assert game.battle
    battle, weapon = game.battle, face(event.card)
    # From version 2, a guess settles no starting weapon's face.
    if battle.open and (game.version == 1 or not event.guess):
        game, battle = _seen(game, battle, event.card)
    unturned = len(game.players[game.actor].weapons) - len(battle.turned) - 1
    battle = replace(
        battle,
        due=min(unturned, battle.due - (weapon.name != "bow")),
        turned=(*battle.turned, event.card),
        hearts=battle.hearts + weapon.hearts * (weapon.name != "tnt"),
        hoes=battle.hoes + (weapon.name == "golden-hoe"),
        picks=battle.picks + (weapon.name == "stone-pickaxe"),
        tnt=(*battle.tnt, event.card) if weapon.name == "tnt" else battle.tnt,
    )
    return replace(game, battle=battle)


def _seen(game: Game, battle: Battle, weapon: str) -> tuple[Game, Battle]:
    """Give everyone's copies of a starting weapon the face that the first one to be turned has."""
    unturned = without(game.players[game.actor].weapons, battle.turned)
    assumed, players = weapon if weapon in unturned else restated(weapon, unturned, game.unseen), game.players
    for seat, player in players.items() if assumed != weapon else ():
        weapons = tuple(weapon if one == assumed else one for one in player.weapons)
        players = with_player(players, seat, weapons=weapons)
    battle = replace(battle, turned=tuple(weapon if one == assumed else one for one in battle.turned))
    return replace(game, players=players, unseen=tuple([one for one in game.unseen if one != assumed])), battle


@evolve.on(events.Founded)
def founded(game: Game, event: events.Founded) -> Game:
    board = game.players[event.seat].board
    plot = Plot((board[event.space - 1].traits[0], "farmland"), None, game.starting_room(), event.vegetables)
    players = with_player(game.players, event.seat, board=put(board, event.space - 1, plot))
    return replace(game, players=players, founding=game.founding[1:], pile=game.pile - event.vegetables)


@evolve.on(TurnStarted)
def turn_started(game: Game, event: TurnStarted) -> Game:
    players = turn_begun(game.players, event.seat)
    return replace(game, players=players, turn=event.seat, actions=event.actions, done=(), ended=False)


@evolve.on(TurnEnded)
def turn_ended(game: Game, event: TurnEnded) -> Game:
    return replace(game, turn=event.seat, ended=True, actions=0)


@evolve.on(events.CollectBegun)
def collect_begun(game: Game, event: events.CollectBegun) -> Game:
    if game.battle:
        return replace(game, collecting=event.blocks, battle=replace(game.battle, picks=0))
    return _acted(game, event.seat, "collect", collecting=event.blocks)


@evolve.on(events.Lifted)
def lifted(game: Game, event: events.Lifted) -> Game:
    index = BLOCK_INDEX[event.at]
    return replace(
        game, cube=game.cube ^ 1 << index, lifted=(*game.lifted, index), collecting=max(0, game.collecting - 1)
    )


@evolve.on(events.Collected)
def collected(game: Game, event: events.Collected) -> Game:
    players = with_player(
        game.players, event.seat, blocks=(*game.players[event.seat].blocks, game.colours[game.lifted[0]])
    )
    return replace(game, players=players, lifted=game.lifted[1:])


@evolve.on(events.Explored)
def explored(game: Game, event: events.Explored) -> Game:
    hidden = [at for at in CROSSINGS[event.to] if game.cells[at].size and not game.cells[at].top]
    turning = tuple(dict.fromkeys([*game.turning, *hidden]))
    return _acted(
        game, event.seat, "explore", players=with_player(game.players, event.seat, at=event.to), turning=turning
    )


@evolve.on(events.Built)
def built(game: Game, event: events.Built) -> Game:
    players = with_player(game.players, event.seat, blocks=without(game.players[event.seat].blocks, event.paid))
    cells, placing = _taken(game, event.at), game.cells[event.at].top
    return _acted(game, event.seat, "build", players=players, cells=cells, placing=placing, gone=game.gone + event.paid)


@evolve.on(events.Placed)
def placed(game: Game, event: events.Placed) -> Game:
    board, building = game.players[event.seat].board, face(game.placing or "")
    old, new = board[event.space - 1], Plot(building.traits, game.placing, building.vegetables, event.vegetables)
    return replace(
        game,
        players=with_player(game.players, event.seat, board=put(board, event.space - 1, new)),
        pile=game.pile + old.vegetables - new.vegetables,
        gone=(*game.gone, old.building) if old.building else game.gone,
        placing=None,
    )


@evolve.on(events.Attacked)
def attacked(game: Game, event: events.Attacked) -> Game:
    battle = Battle(event.at, min(3, len(game.players[event.seat].weapons)), event.again, game.has_unseen(event.seat))
    return replace(game, battle=battle) if event.again else _acted(game, event.seat, "fight", battle=battle)


@evolve.on(events.HoeTurned)
def hoe_turned(game: Game, event: events.HoeTurned) -> Game:
    assert game.battle
    return _gain(
        game, event.seat, Points("golden hoe", event.points), battle=replace(game.battle, hoes=game.battle.hoes - 1)
    )


@evolve.on(events.Detonated)
def detonated(game: Game, event: events.Detonated) -> Game:
    assert game.battle
    tnt, *others = game.battle.tnt
    battle = replace(game.battle, hearts=game.battle.hearts + face(tnt).hearts, tnt=tuple(others))
    return replace(_disarmed(game, event.seat, tnt), battle=battle)


@evolve.on(events.Declined)
def declined(game: Game, event: events.Declined) -> Game:
    if event.offer in ("pickaxe", "collect"):
        return replace(game, collecting=0)
    assert game.battle
    return replace(game, battle=replace(game.battle, tnt=()) if event.offer == "tnt" else None)


@evolve.on(events.FightWon)
def fight_won(game: Game, event: events.FightWon) -> Game:
    assert game.battle
    mobs = (*game.players[event.seat].mobs, game.cells[game.battle.at].top)
    return replace(
        game, players=with_player(game.players, event.seat, mobs=mobs), cells=_taken(game, game.battle.at), battle=None
    )


@evolve.on(events.FightLost)
def fight_lost(game: Game, event: events.FightLost) -> Game:
    return replace(game, battle=replace(game.battle, lost=True) if game.battle and event.may_retry else None)


@evolve.on(events.Armed)
def armed(game: Game, event: events.Armed) -> Game:
    players = with_player(
        game.players, event.seat, weapons=(*game.players[event.seat].weapons, game.cells[event.at].top)
    )
    return _acted(game, event.seat, "take", players=players, cells=_taken(game, event.at))


@evolve.on(events.Bought)
def bought(game: Game, event: events.Bought) -> Game:
    game = _vegetables(game, event.seat, event.spaces, -1)
    players = with_player(game.players, event.seat, items=(*game.players[event.seat].items, game.market[event.place]))
    market = {place: item for place, item in game.market.items() if place != event.place}
    return _acted(game, event.seat, "buy", players=players, market=market)


@evolve.on(events.PotatoDropped)
def potato_dropped(game: Game, event: events.PotatoDropped) -> Game:
    return _disarmed(game, event.seat, event.weapon)


@evolve.on(events.Traded)
def traded(game: Game, event: events.Traded) -> Game:
    players = with_player(game.players, event.seat, mobs=without(game.players[event.seat].mobs, [event.mob]))
    actions = game.actions + event.actions * (event.seat == game.turn)
    return replace(game, players=players, actions=actions, gone=(*game.gone, event.mob))


@evolve.on(events.Gained)
def gained(game: Game, event: events.Gained) -> Game:
    return _gain(game, event.seat, Points(event.source, event.points))


@evolve.on(events.RoundBegun)
def round_begun(game: Game, event: events.RoundBegun) -> Game:
    return replace(game, scoring=event.seats)


@evolve.on(events.Scored)
def scored(game: Game, event: events.Scored) -> Game:
    spaces = " ".join(map(str, event.spaces)) or "none"
    source = f"round {ROUNDS[game.rounds]}: {event.characteristic}, spaces {spaces}, at rate {event.rate}"
    return _gain(game, event.seat, Points(source, len(event.spaces) * event.rate), scoring=(game.scoring or ())[1:])


@evolve.on(events.Grew)
def grew(game: Game, event: events.Grew) -> Game:
    return _vegetables(game, event.seat, event.spaces, 1)


@evolve.on(events.RoundEnded)
def round_ended(game: Game, _: events.RoundEnded) -> Game:
    return replace(game, scoring=None, rounds=game.rounds + 1)


@evolve.on(Withdrew)
def withdrew(game: Game, event: Withdrew) -> Game:
    if event.seat == game.actor:
        gone = (*game.gone, game.placing) if game.placing else game.gone
        game = replace(game, collecting=0, placing=None, battle=None, gone=gone)
    founding = tuple(seat for seat in game.founding if seat != event.seat)
    scoring = game.scoring and tuple(seat for seat in game.scoring if seat != event.seat)
    return replace(game, out=(*game.out, event.seat), founding=founding, scoring=scoring)


def _acted(game: Game, seat: str, verb: str, **changes: Any) -> Game:
    """An action that stood out of turn costs nobody anything."""
    if seat != game.turn:
        return replace(game, actor=seat, **changes)
    return replace(game, actor=seat, actions=max(0, game.actions - 1), done=(*game.done, verb), **changes)


def _taken(game: Game, at: str) -> dict[str, Pile]:
    return {**game.cells, at: game.cells[at].lifted()}


def _gain(game: Game, seat: str, line: Points, **changes: Any) -> Game:
    return replace(game, players=with_player(game.players, seat, points=(*game.players[seat].points, line)), **changes)


def _disarmed(game: Game, seat: str, weapon: str) -> Game:
    players = with_player(game.players, seat, weapons=without(game.players[seat].weapons, [weapon]))
    return replace(game, players=players, gone=(*game.gone, weapon))


def _vegetables(game: Game, seat: str, spaces: tuple[int, ...], each: int) -> Game:
    board = list(game.players[seat].board)
    for space in spaces:
        board[space - 1] = replace(board[space - 1], vegetables=board[space - 1].vegetables + each)
    return replace(
        game, players=with_player(game.players, seat, board=tuple(board)), pile=game.pile - each * len(spaces)
    )
