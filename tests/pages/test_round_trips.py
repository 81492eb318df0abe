"""A tap is one request."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.playing import TABLE_RECORD
from tests.support.serving import until


@pytest.mark.parametrize("stream_first", [False, True], ids=["answer first", "stream first"])
@pytest.mark.parametrize("by", ["scribe", "ana"])
def test_a_tap_is_one_request_and_the_receipt_keeps_up(visit, api, by, stream_first):
    game, phone = api.load(TABLE_RECORD) if by == "scribe" else api.open(), visit("phone")
    with phone.page.expect_response("**/stream*"):
        page = phone.go(f"/games/{game.id}/play", game.tokens[by])
    told, asked, held = page.locator(".told"), [], []

    def receipted():
        note = api.call("GET", f"games/{game.id}/receipt").text
        kept = "id => JSON.parse(localStorage.getItem(`receipts ${id}`))?.latest"
        until(lambda: page.evaluate(kept, game.id) == note)

    receipted()
    page.on("request", lambda request: "/v1/" in request.url and asked.append(request.url.split("?")[0].split("/")[-1]))
    if stream_first:
        write = re.compile(r"/(batches|actions)\?")
        page.route(write, lambda route: held.append((route, forwarded(api, route.request))))
    texts = ["ana mine 1", "show pile-1 gold-1", "ana mine 2"] if by == "scribe" else ["ana mine 1", "ana end"]
    for text in texts:
        before, version = told.text_content(), game.version
        page.get_by_label("Type a move").fill(text)
        page.get_by_label("Type a move").press("Enter")
        expect(told).not_to_have_text(before)
        if stream_first:
            until(lambda: page.evaluate("1") and held)
            route, answer = held.pop()
            route.fulfill(status=answer.status_code, json=answer.json())
        assert game.version == version + 1
        receipted()
        expect(page.locator(".dock")).not_to_contain_text("not yet sent")
        expect(page.locator(".last-moves b").first).to_have_text(str(version + 1))
    assert asked == ["batches" if by == "scribe" else "actions"] * len(texts)

    # Someone else's entry is still looked at.
    game.write("hold", {"reason": "A judge was called."})
    receipted()
    assert "state" in asked


def forwarded(api, request):
    path, token = "/v1/" + request.url.partition("/v1/")[2], request.headers["authorization"].split()[1]
    return api.call("POST", path, token, json=request.post_data_json)
