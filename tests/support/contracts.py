"""The docs and the schema, as tests read them."""

import json
import re

import jsonschema

from tests.support.playing import ROOT


def blocks(page, kind):
    return re.findall(rf"(?ms)^```{kind}\n(.*?)^```", page.read_text())


SCHEMA = json.loads((ROOT / "openapi/openapi.json").read_text())


def conforms(value, schema):
    jsonschema.Draft202012Validator(schema | {"components": SCHEMA["components"]}).validate(value)
