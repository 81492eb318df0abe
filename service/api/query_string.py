"""Reading a URL's query, so that no value in it is lost or changed."""

from urllib.parse import parse_qs

from tablescribe.inputs.decoding import clipped
from tablescribe.inputs.errors import Malformed


def query_values(query: bytes) -> dict[str, list[str]]:
    try:
        return parse_qs(query.decode(), keep_blank_values=True, errors="strict")
    except UnicodeDecodeError:
        raise Malformed("the query must be percent-encoded UTF-8, such as Zo%C3%AB for Zoë") from None


def only_value(name: str, values: list[str]) -> str:
    if len(values) > 1:
        raise Malformed(f"{clipped(name)}: this is given {len(values)} times; give it once", field=clipped(name))
    return values[0]
