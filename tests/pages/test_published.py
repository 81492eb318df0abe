"""Pages that are opened from disk, with the network off."""

import html
import json
import re

from playwright.sync_api import expect

from tablescribe.replays.formats.text_record import write_text_record
from tests.support.analyses import RECORD
from tests.support.browser import CURRENT, from_disk
from tests.support.playing import random_game
from tests.support.publishing import publish
from tests.support.tournaments import Event, scribe_a_game

NAME = "</script><!--<img src=x> $icon"
TITLE = "</title><script>alert(1)</script> Cup"


def test_a_published_tournament_opens_from_disk(visit, api, tmp_path):
    event = Event(api, [NAME, "Bo Li", "Cy", "Dee", "Eli"], name=TITLE, table_size=2, options={"target": 6})
    for number, game in enumerate(event.pair(tables=[["p1", "p2"], ["p3", "p4"]], byes=["p5"])):
        scribe_a_game(game, str(number))
    event.pair()
    standings = event.read("standings")["standings"]
    assert publish(tmp_path, archive=event.read("archive"), game=RECORD).returncode == 0

    for size in ("phone", "desktop"):
        visitor = visit(size)
        page, asked = visitor.page, from_disk(visitor, tmp_path / "site/index.html")
        expect(page.locator("h1")).to_have_text(TITLE)
        ranks = page.get_by_role("group", name="Ranks")
        expect(ranks.locator("td:nth-child(2)")).to_have_text([row["name"] for row in standings])
        expect(page.get_by_role("heading", name="Round 2 (still open)")).to_be_visible()
        visitor.look("published-index")
        page.get_by_role("link", name="Table 1").first.click()
        expect(page.get_by_role("img", name="Estimated winning chances")).to_be_visible()
        page.keyboard.press("End")
        expect(page.locator(".status")).to_contain_text("Won by")
        expect(page.locator(".board .name")).to_have_text([NAME, "Bo Li"])
        expect(page.get_by_role("button", name=re.compile("What if|Try it|Link to|Export|bots"))).to_have_count(0)
        expect(page.locator("form, img")).to_have_count(0)
        visitor.look("published-replay")
        for link in page.get_by_role("link").evaluate_all("links => links.map(link => link.getAttribute('href'))"):
            assert (tmp_path / "site/games" / link).is_file()
        page.get_by_role("link", name="All games").click()
        page.get_by_role("link", name="Table 1").last.click()
        expect(page.get_by_text("the game was not over")).to_be_visible()
        assert asked == []


def test_an_exported_page_shows_what_the_server_did_and_can_be_framed(visit, api, tmp_path):
    game, owner, friend = api.open(), visit("phone"), visit()
    game.move("ana mine 1", "ana end")
    game.write("undo")
    game.move("ana end")
    page = owner.go(f"/games/{game.id}", game.tokens["bo"])
    expect(page.locator(CURRENT)).to_have_text("5")
    served = [page.locator(part).inner_html() for part in (".board", ".moves")]
    page.get_by_text("Export and share").click()
    owner.scroll_to("details[open]")
    owner.look("replay-export")
    with page.expect_download() as download:
        owner.tap("Export web page")
    download.value.save_as(file := tmp_path / "game.html")

    page, asked = friend.page, from_disk(friend, file)
    expect(page.locator(CURRENT)).to_have_text("1")
    page.goto(f"{file.as_uri()}#/?move=3")
    expect(page.locator(".absent")).to_contain_text("Move 3 was taken back")
    friend.tap("Last move")
    assert [page.locator(part).inner_html() for part in (".board", ".moves")] == served

    (blog := tmp_path / "blog.html").write_text(
        '<iframe src="game.html#/?move=2" sandbox="allow-scripts" width="900" height="400"></iframe>'
        f'<iframe srcdoc="{html.escape(file.read_text(encoding="utf-8"))}" width="900" height="400"></iframe>',
        encoding="utf-8",
    )
    page.goto(blog.as_uri())
    for kind, opening, following in (("src", "2", "5"), ("srcdoc", "1", "2")):
        frame = page.frame_locator(f"iframe[{kind}]")
        expect(frame.locator(CURRENT)).to_have_text(opening)
        frame.get_by_role("button", name="Next move").click()
        expect(frame.locator(CURRENT)).to_have_text(following)
        expect(frame.locator("#notice")).to_be_empty()
    assert asked == []


def test_the_pages_make_the_same_frames_of_the_patches_as_the_server_has(visit, api):
    game, visitor = api.load(write_text_record(random_game("survival", 3, 1, 60).done())), visit()
    made = visitor.go("/account").evaluate(
        """async patches => {
            const { framesFrom } = await import(new URL("lib/patches.js", document.querySelector("script").src));
            return JSON.stringify(framesFrom(JSON.parse(patches)));
        }""",
        json.dumps(game.read("replay/compact", "viewer")["patches"]),
    )
    assert json.loads(made) == game.read("replay")["frames"]
