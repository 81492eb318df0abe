"""The HTTP API, by subject."""

from tablescribe.service.routes import games, judging, moves, records, rulesets, stream, table

API = (rulesets.routes, games.routes, moves.routes, table.routes, judging.routes, records.routes, stream.routes)
