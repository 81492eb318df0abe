"""The HTTP API, by subject."""

from tablescribe.service.routes import games, moves, records, rulesets

API = (rulesets.routes, games.routes, moves.routes, records.routes)
