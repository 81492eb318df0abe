"""Sample games, played by the bots."""

from tablescribe.events import store as log
from tablescribe.events.chain import digest
from tablescribe.events.entry import Author, now
from tablescribe.events.store import Store
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import rulesets
from tablescribe.projections.history import History
from tablescribe.replays.opening import Plan, open_game
from tablescribe.replays.playing import play
from tablescribe.replays.simulating import bot_seats, simulate
from tablescribe.replays.storing import write_for
from tablescribe.replays.text_record import moves_in


def add_samples(store: Store) -> None:
    """For each ruleset a finished game, and one at a table that is still going. Those already there are kept."""
    for ruleset in rulesets().values():
        for title, make in (("Sample: a table game to carry on", _at_table), ("Sample: a whole game", _whole)):
            game = digest(f"{ruleset.id}/{title}".encode())[:16]
            if not store.read(game):
                log.commit(store, [write_for(None, make(ruleset, game, title))])


def _whole(ruleset: AnyRuleset, game: str, title: str) -> History:
    seats = bot_seats(ruleset.id, min(3, ruleset.seats[-1]))
    return simulate(Plan(ruleset.id, seats, seed="demo", title=title, public=True, id=game), now())


def _at_table(ruleset: AnyRuleset, game: str, title: str) -> History:
    seats = bot_seats(ruleset.id, max(2, ruleset.seats[0]))
    played = simulate(Plan(ruleset.id, seats, seed="demo table"), now(), moves=18)
    draft = open_game(Plan(ruleset.id, seats, "table", title=title, public=True, id=game), Author("scribe"), now())
    for entry in played.path():
        for move in moves_in(entry, spell_out=True):
            play(draft, move)
    return draft.done()
