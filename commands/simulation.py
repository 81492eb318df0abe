"""Games played by a ruleset's bot."""

from tablescribe.commands.draft import Draft
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.events.entry import Author
from tablescribe.games.kit.chance.dealer import Stream
from tablescribe.games.kit.referee import legal_moves
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Malformed
from tablescribe.projections.history import History

BOT_SEATS = ("ana", "bo", "cy", "dee", "eli", "fay", "gus", "hal")


def bot_seats(ruleset: str, players: int) -> tuple[str, ...]:
    seats = ruleset_named(ruleset).seats
    if players not in seats:
        raise Malformed(f"{ruleset} is for {seats[0]} to {seats[-1]} players, not {players}")
    return (*BOT_SEATS, *(f"player{number}" for number in range(len(BOT_SEATS) + 1, players + 1)))[:players]


def simulate(plan: Plan, time: str, moves: int | None = None) -> History:
    """Play a seeded game to its end, or for so many `moves`. The same seed gives the same game."""
    draft = open_game(plan, Author("admin", person="bot"), time)
    play_on(draft, moves)
    return draft.done()


def play_on(draft: Draft, moves: int | None) -> None:
    history = draft.history
    assert history.dealer
    luck = Stream(history.dealer.seed, "bot")
    while not history.position.result and history.version - 1 != moves:
        position, legal = history.position, legal_moves(history.position)
        play(draft, legal[0] if position.awaits_cuts else history.ruleset.bot(position.game, legal, luck))
