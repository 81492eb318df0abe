"""Every error as an RFC 9457 problem document, and the status of each kind."""

from http import HTTPStatus
from typing import Annotated, Any

import structlog
from litestar import Request, Response
from litestar.exceptions import HTTPException, ValidationException
from msgspec import UNSET, Meta, Struct, UnsetType

from tablescribe.commands.repairs import Repair
from tablescribe.games.kit.rules import Rule
from tablescribe.inputs import errors
from tablescribe.inputs.decoding import malformed_field
from tablescribe.inputs.errors import Problem
from tablescribe.inputs.phrases import Phrase
from tablescribe.projections.history import Damaged

MEDIA_TYPE = "application/problem+json"
STATUSES: dict[type[Problem], tuple[int, str]] = {
    errors.Malformed: (400, "Malformed"),
    errors.Unauthorized: (401, "Not signed in"),
    errors.Forbidden: (403, "Not allowed"),
    errors.Missing: (404, "Not found"),
    errors.Deleted: (404, "Deleted"),
    errors.Conflict: (409, "Conflict"),
    Damaged: (409, "Damaged log"),
    errors.PackageMissing: (409, "Package missing"),
    errors.Purged: (410, "Purged"),
    errors.TooLarge: (413, "Too large"),
    Problem: (422, "Refused"),
    errors.TooMany: (429, "Too many requests"),
    errors.Unavailable: (503, "Store unavailable"),
    errors.Interrupted: (503, "Interrupted"),
}
_HEADERS = {401: {"WWW-Authenticate": 'Bearer realm="tablescribe"'}, 503: {"Retry-After": "1"}}
_ROUTING = {404: "there is no such route", 405: "this route does not take that method"}


class ProblemDocument(Struct, frozen=True):
    """An error. The fields after `detail` are there only where they apply."""

    type: Annotated[str, Meta(description="A URN for the kind of error.")]
    title: str
    status: int
    detail: Annotated[str, Meta(description="A sentence on this very case.")]
    cause: Annotated[str, Meta(description="What is wrong, alone, if `detail` says more.")] | UnsetType = UNSET
    place: Annotated[Phrase, Meta(description="Where, in words and quoted moves.")] | UnsetType = UNSET
    advice: Annotated[list[str], Meta(description="What to do, or what was tried.")] | UnsetType = UNSET
    players: Annotated[list[str], Meta(description="The players whose ids the cause has.")] | UnsetType = UNSET
    field: Annotated[str, Meta(description="The part of the request that is at fault.")] | UnsetType = UNSET
    line: Annotated[int, Meta(description="The line of the file that is at fault.")] | UnsetType = UNSET
    columns: Annotated[list[str], Meta(description="The columns of a refused player list.")] | UnsetType = UNSET
    sheet: Annotated[str, Meta(description="The sheet that was read, in a refused workbook.")] | UnsetType = UNSET
    sheets: Annotated[list[str], Meta(description="The sheets of a refused workbook.")] | UnsetType = UNSET
    seq: Annotated[int, Meta(description="The entry that is at fault.")] | UnsetType = UNSET
    version: Annotated[int, Meta(description="The version that the log has reached.")] | UnsetType = UNSET
    until: Annotated[str, Meta(description="The time up to which a delayed viewer sees the log.")] | UnsetType = UNSET
    rule: Annotated[Rule, Meta(description="The rule that a refused move breaks.")] | UnsetType = UNSET
    repairs: Annotated[list[Repair], Meta(description="Ways to mend the line, likeliest first.")] | UnsetType = UNSET
    gave_up: Annotated[bool, Meta(description="A search reached its bound.")] | UnsetType = UNSET
    id: Annotated[str, Meta(description="In a batch, the id of the refused move.")] | UnsetType = UNSET
    index: Annotated[int, Meta(description="In a batch, its place, counted from 0.")] | UnsetType = UNSET
    package: Annotated[str, Meta(description="The package that has the game's rules.")] | UnsetType = UNSET
    retry_after: Annotated[int, Meta(description="The seconds to wait.")] | UnsetType = UNSET


def problem_document(problem: Problem) -> ProblemDocument:
    status, title = next(STATUSES[kind] for kind in type(problem).__mro__ if kind in STATUSES)
    cause = UNSET if problem.cause == problem.message else problem.cause
    return _document(status, title, problem.message, **problem.facts | {"cause": cause})


def _document(status: int, title: str, detail: str, **facts: Any) -> ProblemDocument:
    return ProblemDocument(f"urn:tablescribe:{title.lower().replace(' ', '-')}", title, status, detail, **facts)


def answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[ProblemDocument]:
    headers: dict[str, str] = {}
    if isinstance(error, Problem):
        document = problem_document(error)
        # Its frames hold the request's body, in a cycle that would wait for a rare full collection.
        error.__traceback__ = error.__context__ = None
    elif isinstance(error, ValidationException) and isinstance(error.extra, list):
        name, cause = error.extra[0]["key"], error.extra[0]["message"]
        document = problem_document(malformed_field(name, cause))
    elif isinstance(error, HTTPException) and error.status_code < 500:
        status, headers = error.status_code, dict(error.headers or {})
        document = _document(status, HTTPStatus(status).phrase, _ROUTING.get(status, error.detail))
    else:
        structlog.get_logger().error("fault", request_id=request.scope.get("request_id"), exc_info=error)
        document = _document(500, "Fault", "tablescribe failed; its log has the cause under this request's id")
    headers |= _HEADERS.get(document.status, {})
    if document.retry_after:
        headers["Retry-After"] = str(document.retry_after)
    return Response(document, status_code=document.status, media_type=MEDIA_TYPE, headers=headers)
