"""No value in a URL's query is silently lost or changed."""

import re
from typing import Annotated

from litestar import get
from litestar.params import QueryParameter
from litestar.testing import create_test_client
from msgspec import Meta

from tablescribe.service.api.errors import answer_error
from tablescribe.service.api.requests import check_query
from tests.support.tournaments import Event


def test_every_route_refuses_a_repeat_of_a_single_parameter(api):
    game, event, tried = api.open(), Event(api, ["Zoë", "Yan"], table_size=2), 0
    for path, operations in api.read("/openapi.json")["paths"].items():
        url = re.sub(r"{\w+}", "1", path.replace("{id}", event.id if "tournaments" in path else game.id))
        for method, operation in operations.items():
            for parameter in operation.get("parameters", []):
                if parameter["in"] == "query" and "'array'" not in str(parameter["schema"]):
                    name, tried = parameter["name"], tried + 1
                    refusal = api.call(method, f"{url}?{name}=1&{name}=2", status=400).json()
                    assert (refusal["field"], refusal["detail"]) == (
                        name,
                        f"{name}: this is given 2 times; give it once",
                    )
    assert tried > 30


def test_a_stream_takes_neither_of_two_tokens(api):
    game = api.open()
    for other in ("", "wrong", game.tokens["viewer"], game.tokens["ana"]):
        for tokens in ([other, game.tokens["viewer"]], [game.tokens["viewer"], other]):
            path = "games/{}/stream?token={}&token={}".format(game.id, *tokens)
            assert api.read(path, None, 400)["field"] == "token"


def test_pages_and_health_checks_ignore_a_query(api):
    for path in ("/", "/health", "/ready", "/openapi.json"):
        api.call("GET", f"{path}?from=mail", None, 200)


def test_a_query_that_is_not_utf8_is_refused(api):
    assert "UTF-8" in api.call("GET", "games?name=Zo%EB", status=400).json()["detail"]


def test_a_list_gets_all_its_values():
    names = Annotated[list[Annotated[str, Meta(max_length=4)]] | None, QueryParameter(name="name")]

    @get("/", before_request=check_query)
    async def echo(given: names = None) -> list[list[str] | None]:
        return [given]

    with create_test_client(echo, exception_handlers={Exception: answer_error}, logging_config=None) as client:
        for query, values in [
            ("name=Mia", ["Mia"]),
            ("name=Mia&name=&name=Zo%C3%AB&name=a,b&name=null", ["Mia", "Zoë", "a,b", "null"]),
            ("name=&name=", None),
        ]:
            assert client.get(f"/?{query}").json() == [values]
        assert client.get("/?name=Mia&name=Miriam").json()["field"] == "name[1]"
