"""The HTTP API, by subject."""

from tablescribe.service.api import (
    games,
    judging,
    moves,
    players,
    records,
    results,
    rounds,
    rulesets,
    stream,
    table,
    tournaments,
)

API = (
    rulesets.routes,
    games.routes,
    moves.routes,
    table.routes,
    judging.routes,
    records.routes,
    stream.routes,
    tournaments.routes,
    players.routes,
    rounds.routes,
    results.routes,
)
