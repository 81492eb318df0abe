"""Pages that need no server: what goes into them, and what `publish` does to a folder. tests/pages opens them."""

import json
import re
from pathlib import Path

from tablescribe.commands.new_game import Plan
from tablescribe.commands.simulation import simulate
from tablescribe.games.kit.chance.dealer import Dealer
from tablescribe.replays.formats.json_record import write_json_record
from tablescribe.service.publishing.replay_page import Analysed, replay_page
from tests.support.analyses import OPTIONS, RECORD, SHORT, fork_of
from tests.support.playing import TABLE_RECORD, TIME
from tests.support.publishing import content, files_in, publish
from tests.support.serving import cli
from tests.support.tournaments import Event

SECRET = "a very secret seed of the deal"


def replays_in(folder):
    return [content(page) for path, page in files_in(folder).items() if path.startswith("games/")]


def test_a_page_has_what_the_api_gives_its_caller_and_nothing_sealed(api):
    game = api.open(seed=SECRET, options={"target": 2})
    game.move("ana end", "bo end")
    for by, analysed in (("ana", False), ("viewer", False), ("judge", True)):
        page = game.record("html", by)
        held = content(page)
        assert held["patches"] == game.read("replay/compact", by)["patches"]
        assert held["entries"] == game.read("events", by, include="story")["entries"]
        assert held["analysis"] == (game.read("analysis", by) if analysed else None)
        for secret in (SECRET, '"salt"', '"order"', game.tokens[by]):
            assert secret not in page + json.dumps(held)
    fork = fork_of(game, "ana")
    fork.write("conclusions", {"reason": "time"}, "judge")
    assert "the game that it comes from" in content(fork.record("html", "judge"))["absent"]
    game.finish()
    assert content(game.record("html", "viewer"))["analysis"] == game.read("analysis", "viewer")
    earlier = api.call("GET", f"games/{game.id}/record?format=html&at=2", game.tokens["viewer"], 200)
    assert (len(content(earlier.text)["patches"]), content(earlier.text)["analysis"]) == (2, None)
    assert earlier.headers["content-disposition"] == f'attachment; filename="ana-bo-{game.id}-v2.html"'


def test_two_deals_that_differ_in_unseen_cards_give_the_same_page(monkeypatch):
    def played():
        return simulate(Plan("card-game", ("ana", "bo"), seed="7", id="0" * 16, salt="0" * 64), TIME, 2)

    def swapped(dealer, *shuffle):
        *top, one, other = order(dealer, *shuffle)
        return (*top, other, one)

    first, order = played(), Dealer.order
    monkeypatch.setattr(Dealer, "order", swapped)
    second = played()
    assert first.rows[0].sealed != second.rows[0].sealed
    assert replay_page(first, {}, Analysed()) == replay_page(second, {}, Analysed())


def test_a_survival_replay_is_small_on_the_wire_and_in_a_file(api):
    played = simulate(Plan("survival", ("ana", "bo", "cy"), seed="0"), TIME)
    game = api.load(write_json_record(played, {}))
    answers = [api.call("GET", f"games/{game.id}/{path}") for path in ("replay/compact", "events?include=story")]
    assert [answer.json()["next"] for answer in answers] == [None, None]
    # The analysis, which is too slow for here, has the rest of 300 kB and of 1 MB. The benchmark counts it.
    assert sum(answer.num_bytes_downloaded for answer in answers) < 150_000
    assert len(replay_page(played, {}, Analysed())) < 300_000


def test_a_second_run_changes_nothing_and_a_later_one_takes_away_only_its_own_files(tmp_path):
    record = write_json_record(SHORT, {}).decode()
    assert publish(tmp_path, one=record, again=record).stdout == f"Published 1 game. Open {Path('site/index.html')}\n"
    first, id_ = files_in(tmp_path), SHORT.opened.game
    assert set(first) == {"index.html", "published.txt", f"games/{id_}.html", f"records/{id_}.json"}
    assert first[f"records/{id_}.json"] == record
    assert replays_in(tmp_path)[0]["analysis"]["moves"]
    assert (publish(tmp_path, one=record).returncode, files_in(tmp_path)) == (0, first)

    own = {"CNAME": "games.example", f"records/{'a' * 16}.json": "mine"}
    for path, text in own.items():
        (tmp_path / "site" / path).write_text(text)
    assert publish(tmp_path, other=TABLE_RECORD).returncode == 0
    later = files_in(tmp_path)
    assert (later.items() >= own.items(), len(later), id_ in " ".join(later)) == (True, 6, False)


def test_every_bad_file_is_named_and_nothing_is_written(tmp_path):
    run = publish(tmp_path, "lost", good=RECORD, illegal=TABLE_RECORD + "bo mine 1\n", empty="")
    assert run.returncode == 1
    assert re.findall(r"(?m)^  (\w+): ", run.stderr) == ["illegal", "empty", "lost"]
    assert "illegal: line 14" in run.stderr
    run = publish(tmp_path, **{f"at{n}": write_json_record(SHORT.at(n), {}).decode() for n in (2, 3)})
    assert "at3: at2 is another version" in run.stderr
    assert not (tmp_path / "site").exists()


def test_somebody_elses_front_page_is_not_replaced(tmp_path):
    (tmp_path / "site").mkdir()
    (tmp_path / "site/index.html").write_text("mine")
    assert "index.html was not published by this command" in publish(tmp_path, game=TABLE_RECORD).stderr
    assert files_in(tmp_path) == {"index.html": "mine"}


def test_a_full_disk_leaves_the_earlier_site_as_it_was(tmp_path, monkeypatch):
    publish(tmp_path, game=TABLE_RECORD)
    before, write = files_in(tmp_path), Path.write_bytes

    def write_until_full(path, data):
        if path.name == "index.html":
            raise OSError(28, "No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", write_until_full)
    run = publish(tmp_path, game=TABLE_RECORD + "ana mine 1\n")
    assert "site cannot be written: No space left" in run.stderr
    assert files_in(tmp_path) == before


def test_an_unfinished_game_is_published_with_no_seed_and_no_analysis(tmp_path):
    typed = f"ruleset: card-game\nseats: ana, bo\nseed: {SECRET}\n\nana end  # a private remark\n"
    assert publish(tmp_path, typed=typed).returncode == 0
    [replay] = replays_in(tmp_path)
    assert (len(replay["patches"]), replay["analysis"]) == (2, None)
    everything = json.dumps([replay, files_in(tmp_path)])
    assert not any(secret in everything for secret in (SECRET, "private remark", '"order"'))
    assert cli("verify", *(tmp_path / "site/records").iterdir()).returncode == 0

    record = json.loads(write_json_record(SHORT, {}))
    record |= {"entries": record["entries"][:3], "version": 3, "hash": record["entries"][2]["hash"]}
    del record["result"]
    assert "holds the seed" in publish(tmp_path, cut=record).stderr


def test_a_what_if_is_analysed_only_beside_its_finished_original(api, tmp_path):
    game = api.load(RECORD)
    fork = fork_of(game, "ana")
    fork.write("conclusions", {"reason": "time"}, "judge")
    publish(tmp_path, fork=fork.record())
    assert "may still be in play" in replays_in(tmp_path)[0]["absent"]
    publish(tmp_path, fork=fork.record(), game=game.record())
    assert [bool(replay["analysis"]) for replay in replays_in(tmp_path)] == [True, True]


def test_a_shared_deal_is_not_published_while_a_table_still_plays_it(api, tmp_path):
    event = Event(api, "abcd", table_size=2, same_deal=True, mode="seeded", options=OPTIONS)
    first, _ = event.pair()
    first.write("conclusions", {"reason": "time"})
    refused = publish(tmp_path, archive=event.read("archive"), table=first.record()).stderr
    assert "archive: round 1 is open" in refused
    assert "table: other tables have this game's deal" in refused
    event.write("rounds/1/close", {"time": True})
    run = publish(tmp_path, "--no-analysis", table=first.record(), archive=event.read("archive"))
    assert "Published 2 games" in run.stdout
    assert [path.name for path in (tmp_path / "site/records").iterdir()] == [f"{event.id}.json"]
    assert cli("verify", tmp_path / f"site/records/{event.id}.json").returncode == 0
