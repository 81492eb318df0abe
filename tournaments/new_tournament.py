"""Opening a tournament: entry 1."""

import secrets

import msgspec

from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.redating import check_day
from tablescribe.events.chain import digest
from tablescribe.events.entry import Author
from tablescribe.events.types.record import FORMAT
from tablescribe.events.types.tournament import TOURNAMENT_PREFIX, TournamentOpened
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.errors import Malformed
from tablescribe.projections.tournaments.tournament import Tournament
from tablescribe.tournaments.draft import TournamentDraft


def open_tournament(
    name: str,
    plan: Plan,
    table_size: int,
    same_deal: bool,
    delay: int,
    by: Author,
    time: str,
    minutes: int | None = None,
) -> TournamentDraft:
    """`plan` is that of each game; its seed is the one for pairing."""
    seats = ruleset_named(plan.ruleset, plan.version).seats
    if table_size not in seats:
        raise Malformed(f"table_size: {plan.ruleset} is for {seats[0]} to {seats[-1]} players", field="table_size")
    if plan.cut and same_deal:
        raise Malformed("cut: tables that cut their own decks cannot have the same deal; choose one", field="cut")
    check_day(plan.played_on, time, planned=True)
    # A trial game checks the options and the pack. Its seats are none that an option could name.
    trial = msgspec.structs.replace(plan, seats=tuple(f"{plan.id}-{seat}" for seat in range(table_size)), seed=None)
    game = open_game(trial, by, time).history
    opened = TournamentOpened(
        tournament=TOURNAMENT_PREFIX + plan.id,
        format=FORMAT,
        name=name,
        ruleset=plan.ruleset,
        mode=plan.mode,
        table_size=table_size,
        same_deal=same_deal,
        options=game.opened.options,
        pack=digest(game.documents.pack),
        pairing_seed=plan.seed or secrets.token_hex(16),
        delay=delay,
        key=plan.key,
        ruleset_version=game.opened.ruleset_version,
        minutes=minutes,
        scoring=3,
        cut=plan.cut,
        box=plan.box,
        played_on=plan.played_on,
        plugin=game.opened.plugin,
    )
    draft = TournamentDraft(Tournament(opened), by, time)
    draft.write.documents.append(game.documents.pack)
    draft.add(opened)
    return draft
