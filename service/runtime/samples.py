"""Samples to click through, played by the bots: games, a dispute and a tournament."""

from collections.abc import Sequence

import structlog
from msgspec.structs import replace

from tablescribe.commands import rulings, undo
from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import BOT_SEATS, bot_seats, play_on, simulate
from tablescribe.events.chain import digest
from tablescribe.events.entry import Author, now
from tablescribe.events.salted_names import SaltedNames, salted
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Store, Write
from tablescribe.events.types.rulings import Ruled
from tablescribe.games.kit.moves import AnyMove, Move, Show
from tablescribe.games.kit.packs import read_toml
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import package_of, rulesets
from tablescribe.projections.history import History, moves_in
from tablescribe.projections.result import result_of
from tablescribe.projections.stored.writes import name_labels, write_for
from tablescribe.tournaments import rounds
from tablescribe.tournaments.new_tournament import open_tournament
from tablescribe.tournaments.players import enter
from tablescribe.tournaments.seating import Wishes

ENTRANTS = (
    "Ana Ruiz", "Bo Li", "Cy Dunn", "Dee Okafor", "Eli Novak", "Fay Berg", "Gus Moreau", "Hal Sato", "Ivo Kral",
    "Jo Mensah", "Kit Laine",
)  # fmt: skip
# Made-up names need no secret salts, so all the sample games share them.
NAMES = salted(dict(zip(BOT_SEATS, ENTRANTS, strict=False)))
ROUNDS = 3
CARRY_ON = "a table game to carry on"
SCRIBE, JUDGE = Author("scribe"), Author("judge")


def add_samples(store: Store, key: str | None = None) -> None:
    """Those that are not there already, and have not been purged. A package's game gets its own once it is here."""
    if _is_new(store, f"t-{_id('event')}"):
        _add_ours(store, [ruleset for ruleset in rulesets().values() if not package_of(ruleset.id)], key)
    for ruleset in rulesets().values():
        if package_of(ruleset.id) and _is_new(store, _id(ruleset.id)):
            try:
                games = [_at_table(ruleset, CARRY_ON, key).done(), _whole(ruleset, key)]
            except Exception:
                structlog.get_logger().exception("no samples", ruleset=ruleset.id, package=package_of(ruleset.id))
            else:
                log.commit(store, _writes(games))


def _is_new(store: Store, stream: str) -> bool:
    return not (store.read(stream) or store.query("select 1 from purged where stream = ?", (stream,)))


def _add_ours(store: Store, ours: Sequence[AnyRuleset], key: str | None) -> None:
    games = sorted((_whole(ruleset, key) for ruleset in ours), key=lambda game: -game.version)
    # The tournament and the dispute are of the shortest game that has a winner. The list shows the newest first.
    quick = [game.ruleset for game in games if not game.ruleset.cooperative][-1]
    tournament = _tournament(quick, key)
    later = [
        *(_at_table(game.ruleset, CARRY_ON, key).done() for game in games),
        _disputed(quick, key),
    ]
    later += [_whole(game.ruleset, key) for game in games]
    log.commit(store, [tournament, *_writes(later)])


def _writes(games: Sequence[History]) -> list[Write]:
    labels = Write(labels={game.opened.game: name_labels(_names(game.opened.seats)) for game in games})
    return [labels, *(write_for(None, game) for game in games)]


def _names(seats: Sequence[str]) -> SaltedNames:
    return SaltedNames({seat: NAMES.names[seat] for seat in seats}, {seat: NAMES.salts[seat] for seat in seats})


def _id(name: str) -> str:
    return digest(f"sample/{name}".encode())[:16]


def _nearest(players: int, ruleset: AnyRuleset) -> int:
    return min(ruleset.seats, key=lambda seats: abs(seats - players))


def _whole(ruleset: AnyRuleset, key: str | None) -> History:
    seats, title = bot_seats(ruleset.id, _nearest(3, ruleset)), "Sample: a whole game"
    plan = Plan(ruleset.id, seats, seed="demo", title=title, public=True, id=_id(ruleset.id), key=key)
    return simulate(replace(plan, names=_names(seats).hashes()), now())


def _at_table(ruleset: AnyRuleset, title: str, key: str | None) -> Draft:
    seats = bot_seats(ruleset.id, _nearest(2, ruleset))
    played = simulate(Plan(ruleset.id, seats, seed="demo table"), now(), moves=18)
    plan = Plan(ruleset.id, seats, "table", title=f"Sample: {title}", public=True, id=_id(ruleset.id + title), key=key)
    draft = open_game(replace(plan, names=_names(seats).hashes()), SCRIBE, now())
    # A short game is left before its last move.
    for entry in played.path()[: -1 if played.position.result else None]:
        for move in moves_in(entry, spell_out=True):
            play(draft, move)
    return draft


def _disputed(ruleset: AnyRuleset, key: str | None) -> History:
    """A table game with an undo, a missed card, a dispute that is settled and one that is open."""
    draft = _at_table(ruleset, "a dispute to settle", key)
    line = draft.history.path()
    shown = [entry for entry in line if isinstance(entry.action, Show)][-1]
    undo.undo(draft, shown.parent, "The scribe was not sure of that card.")
    for entry in line[line.index(shown) :]:
        assert entry.action
        action = Show(entry.action.at, entry.action.card, True) if isinstance(entry.action, Show) else entry.action
        move: AnyMove = Move(entry.seat or "", action)
        play(draft, move)
    first, last = (deeds := [entry for entry in draft.history.path() if entry.seat])[len(deeds) // 2], deeds[-1]
    rulings.dispute(draft, first.seq, "That move took far too long.")
    draft.by = JUDGE
    rulings.rule(draft, Ruled(first.seq, "slow play", "It took five minutes.", "Sample judge", "warning", first.seat))
    draft.by = SCRIBE
    rulings.dispute(draft, last.seq, "The table says that this is not the move that was made.")
    return draft.done()


def _tournament(ruleset: AnyRuleset, key: str | None) -> Write:
    """Its last round is still being played."""
    plan, size = Plan(ruleset.id, (), seed="demo", id=_id("event"), key=key), min(3, ruleset.seats[-1])
    draft = open_tournament("Sample: a Saturday tournament", plan, size, False, 0, Author("admin"), now())
    enter(draft, ENTRANTS)
    for number in range(1, ROUNDS + 1):
        results, paired = {game.opened.game: result_of(game) for game in draft.games}, len(draft.games)
        rounds.pair_round(draft, results, read_toml(ruleset.components.pack_file.read_bytes()), Wishes())
        tables = draft.games[paired:]
        for table, game in enumerate(tables):
            played = Draft(game, draft.by, now())
            play_on(played, 25 if number == ROUNDS and table else None)
            draft.keep(game, played.done())
        if number < ROUNDS:
            rounds.close_round(draft, draft.games[-len(tables) :])
    return draft.write
