"""Every error as an RFC 9457 problem document."""

from http import HTTPStatus
from typing import Any

import structlog
from litestar import Request, Response
from litestar.exceptions import HTTPException
from msgspec import Struct

from tablescribe.commands.moves import Suspect
from tablescribe.events.errors import Problem
from tablescribe.games.kit.rules import Rule
from tablescribe.service.calls import encode

MEDIA_TYPE = "application/problem+json"


class ProblemDocument(Struct, frozen=True):
    """`field`, `line` or `seq` places the cause. A refusal cites its `rule`; a stale write gives the `version`.

    `suspects` are shows that may have been mistyped. `gave_up`: the search among guesses reached its bound.
    """

    type: str
    title: str
    status: int
    detail: str
    field: str = ""
    line: int = 0
    seq: int = 0
    version: int = 0
    rule: Rule | None = None
    suspects: list[Suspect] = []
    gave_up: bool = False
    id: str = ""
    index: int = 0
    retry_after: int = 0


def problem_document(problem: Problem) -> dict[str, Any]:
    return _document(problem.status, problem.title, problem.message) | problem.facts


def _document(status: int, title: str, detail: str) -> dict[str, Any]:
    return {
        "type": f"urn:tablescribe:{title.lower().replace(' ', '-')}",
        "title": title,
        "status": status,
        "detail": detail,
    }


def answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    headers: dict[str, str] = {}
    if isinstance(error, Problem):
        document = problem_document(error)
    elif isinstance(error, HTTPException) and error.status_code < 500:
        detail = {404: "there is no such route", 405: "this route does not take that method"}
        status, headers = error.status_code, dict(error.headers or {})
        document = _document(status, HTTPStatus(status).phrase, detail.get(status, error.detail))
    else:
        structlog.get_logger().error("fault", request_id=request.scope.get("request_id"), exc_info=error)
        document = _document(500, "Fault", "tablescribe failed; its log has the cause under this request's id")
    headers |= {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}.get(document["status"], {})
    if "retry_after" in document:
        headers["Retry-After"] = str(document["retry_after"])
    return Response(encode(document), status_code=document["status"], media_type=MEDIA_TYPE, headers=headers)
