import json
import quopri
import textwrap

import pytest
from click.testing import CliRunner

from tablescribe.replays.checks.pasted_receipts import find_receipts
from tablescribe.replays.checks.receipts import read_receipt
from tablescribe.service.cli import main
from tests.support.receipts import HOST, STRANGER, receipt
from tests.support.serving import KEY
from tests.support.tournaments import Event


def said(log, version=1, hash_="ab" * 32):
    return f"tablescribe/{log}\n{version}\n{hash_}\n2026-03-01T10:00:00.123456+00:00\n"


def wrapped(text, width=40):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def mailed(text):
    return f"Dear judge — see below.\n\n{textwrap.indent(wrapped(text), '> > ', lambda _: True)}\nThanks\n-- \nAna"


@pytest.mark.parametrize(
    "damage",
    [
        mailed,
        lambda text: wrapped(text, 30).replace("\n", "\r\n"),
        lambda text: f"Here it is: {' '.join(text.split())} and so on",
        lambda text: text.replace("—", "--").replace(" ", "\xa0"),
        lambda text: quopri.encodestring(text.encode()).decode(),
        lambda text: text + mailed(text),
    ],
)
def test_a_receipt_survives_the_mail(damage):
    note = HOST.sign(said("0123456789abcdef", 12))
    assert find_receipts(damage(note)) == [read_receipt(note)]


def test_the_server_gives_each_receipt_its_verdict(api, tmp_path):
    game = api.open()
    true = receipt(api, f"games/{game.id}")
    game.move("ana mine 1")
    verdicts = {
        true: "ok",
        true.replace("\n1\n", "\n2\n"): "forged",
        STRANGER.sign(said(game.id)): "forged",
        HOST.sign(said(game.id)): "contradicted",
        HOST.sign(said(game.id, 9)): "contradicted",
        HOST.sign(said("gone")): "contradicted",
    }
    answer = api.write("receipt-checks", {"text": mailed("\n".join(verdicts))}, game.tokens["judge"], 200)
    assert [one["verdict"] for one in answer["receipts"]] == list(verdicts.values())
    assert api.write("receipt-checks", {"text": true[:-30]}, KEY, 400)["field"] == "text"
    api.write("receipt-checks", {"text": true}, api.open().tokens["judge"], 403)

    (mail := tmp_path / "mail.txt").write_text(mailed(true))
    arguments = ["verify", "-", "--json", "--receipt", str(mail)]
    assert json.loads(CliRunner().invoke(main, arguments, json.dumps(game.read("record"))).output)["receipts"] == "ok"


def test_a_tournaments_receipt_is_checked_too(api):
    event = Event(api, "ab")
    shown = {"text": receipt(api, f"tournaments/{event.id}")}
    [check] = api.write("receipt-checks", shown, event.tokens["judge"], 200)["receipts"]
    assert (check["log"], check["verdict"]) == (event.id, "ok")
