"""A what-if game from any move of another."""

import msgspec

from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.rulings import move_at
from tablescribe.events.entry import Author
from tablescribe.events.types.record import BotLevel, Fork, Unsealed
from tablescribe.projections.history import History, moves_in


def fork(
    history: History,
    at: int | None,
    title: str,
    person: str | None,
    time: str,
    key: str | None = None,
    bots: tuple[str, ...] = (),
    app: str | None = None,
    bot_level: BotLevel | None = None,
) -> History:
    """While the deal is sealed the fork is a table game, which has only the cards that had been seen."""
    history.require_its_package()
    opened, head = history.opened, move_at(history, at)
    seed = history.unsealed_seed
    plan = Plan(
        opened.ruleset,
        opened.seats,
        "table" if seed is None else "seeded",
        seed,
        opened.options,
        title or f"What if, from move {history.origin(head)}",
        pack=msgspec.json.decode(history.documents.pack),
        key=key,
        fork=Fork(opened.game, head),
        version=opened.ruleset_version,
        cut=opened.cut and seed is not None,
        # It borrows its names, which can change with no entry of its own.
        names=None,
        bots=bots,
        bot_level=bot_level or (opened.bot_level if bots else None),
        box=opened.box,
    )
    # Whoever forks is the judge of the fork.
    draft = open_game(plan, Author("judge", person=person, app=app), time)
    for entry in history.path(head):
        for move in moves_in(entry, spell_out=history.sealed):
            play(draft, move, inferred=entry.inferred, bot=entry.bot and bool(move.seat))
    if seed is not None:
        draft.note(Unsealed())
    return draft.done()
