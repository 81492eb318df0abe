from openapi_spec_validator import validate

from tablescribe.games.registry import rulesets
from tests.support.contracts import SCHEMA, conforms
from tests.support.nearly_won import MISSED_WIN


def test_the_exported_schema_is_the_apps(api):
    assert api.read("/openapi.json", None) == SCHEMA, "run `make schema`"
    validate(SCHEMA)


def test_each_games_actions_are_a_discriminated_union(api):
    unions = [schema for schema in SCHEMA["components"]["schemas"].values() if "discriminator" in schema]
    assert len(unions) == 2 * len(rulesets()) + 1  # Actions and events, and the one union of positions.
    assert set(SCHEMA["components"]["schemas"]["CardGameAction"]["discriminator"]["mapping"]) >= {
        "mine",
        "craft",
        "show",
    }
    assert api.read("rulesets/card-game", None)["actions"]["discriminator"]["propertyName"] == "type"


def test_examples_fit_their_schemas():
    bodies = [operation.get("requestBody") for path in SCHEMA["paths"].values() for operation in path.values()]
    contents = [
        content
        for body in (*bodies, *SCHEMA["components"]["responses"].values())
        if body
        for content in body["content"].values()
    ]
    examples = [content for content in contents if "example" in content]
    assert len(examples) > 10
    for content in examples:
        conforms(content["example"], content["schema"])


def test_answers_fit_their_schemas(api):
    game = api.open(options={"target": 1})
    game.finish()
    game.write("undo")
    game.write("notes", {"text": "hm"})
    member = api.write("members", {"name": "Ana"})["id"]
    api.open(members={"ana": member}, result={"reason": "time"})
    ids = {"members": member, "boxes": api.write("boxes", {"name": "Ours", "ruleset": "card-game"})["id"]}
    missed = api.load(MISSED_WIN)
    costly = next(move["seq"] for move in missed.read("analysis")["moves"] if move["costly"])
    for path, operations in SCHEMA["paths"].items():
        content = operations.get("get", {}).get("responses", {}).get("200", {}).get("content", {})
        if "application/json" in content and "tournaments" not in path:
            id_ = missed.id if "/retries/" in path else ids.get(path.rpartition("v1/")[2].split("/")[0], game.id)
            answer = api.read(path.format(id=id_, ruleset="card-game", seq=costly))
            conforms(answer, content["application/json"]["schema"])
