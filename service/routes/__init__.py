"""The HTTP API, by subject."""

from tablescribe.service.routes import (
    games,
    judging,
    moves,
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
    rounds.routes,
    results.routes,
)
