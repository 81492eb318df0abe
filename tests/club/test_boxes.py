"""Boxes, through the API and the command line."""

import tomllib
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from tablescribe.club.boxes import faces_of
from tablescribe.commands.moves import play
from tablescribe.commands.new_game import Plan, open_game
from tablescribe.commands.simulation import simulate
from tablescribe.events.entry import Author, now
from tablescribe.projections.history import moves_in
from tablescribe.projections.stored import sightings
from tablescribe.projections.stored.rebuild import rebuild
from tablescribe.replays.checks.verification import verify
from tablescribe.service.cli import main
from tablescribe.service.cli.shared import opened_store
from tests.support.serving import KEY, Api, running
from tests.support.store_marks import both_stores

ADMIN = {"Authorization": f"Bearer {KEY}"}
BB = "builders-and-biomes"
BOARD = "board forest forest desert desert tundra tundra mountains mountains forest"
OTHER_BOARD = "board tundra forest desert desert tundra tundra mountains mountains forest"
BRIDGE = "building tundra sand bridge cost obsidian sand xp 7"
TYPO = "building tundra sand bridge cost obsidian sand xp 8"
GHAST = "mob ghast hearts 9 xp 6 reward action"


@pytest.fixture
def api(api):
    api.headers.update(ADMIN)
    return api


def ok(answer):
    assert answer.is_success, answer.text
    return answer.json()


def new_box(api, ruleset=BB, **more):
    return ok(api.post("/v1/boxes", json={"name": "Ours", "ruleset": ruleset, **more}))["id"]


def faces(api, box, deck="tiles"):
    found = ok(api.get(f"/v1/boxes/{box}"))["faces"]
    return {one["face"]: (one["copies"], one["games"]) for one in found if one["deck"] == deck}


def correct(api, box, face, corrected):
    return api.post(f"/v1/boxes/{box}/corrections", json={"face": face, "corrected": corrected})


class Table:
    def __init__(self, api, box=None, id_=None, **more):
        body = {"ruleset": BB, "seats": ["ana", "bo"], "mode": "table", "box": box, **more}
        self.api, self.id = api, id_ or ok(api.post("/v1/games", json=body))["id"]

    def get(self, rest="", **query):
        return ok(self.api.get(f"/v1/games/{self.id}{rest}", params=query))

    def post(self, rest, **body):
        return ok(self.api.post(f"/v1/games/{self.id}/{rest}", json=body))

    def show(self, at, face):
        return self.post("actions?include=state", text=f"show {at} {face}")

    def set_up(self):
        self.show("board-1", BOARD)
        self.show("board-2", OTHER_BOARD)
        return self.explore()

    def explore(self):
        """Play on until the tiles a1, a2, b1 and b2 are turned."""
        while "explore" not in (move := self.get("/legal-actions")["actions"][0])["text"]:
            self.post("actions", text=move["text"])
        self.post("actions", text=f"{move['seat']} explore x22")
        return self

    def offered(self, at):
        return next(card["possible"] for card in self.get("/state")["awaiting"]["cards"] if card["at"] == at)


@both_stores
def test_a_face_is_offered_in_later_games_likeliest_first_until_its_copies_are_out(api):
    box = new_box(api)
    first = Table(api, box).set_up()
    for at, face in (("b2", BRIDGE), ("a2", GHAST), ("a1", GHAST)):
        first.show(at, face)
    assert faces(api, box) == {BRIDGE: (1, 1), GHAST: (2, 1)}

    second = Table(api, box)
    assert second.offered("board-1") == [BOARD, OTHER_BOARD]
    assert f"show board-1 {BOARD}" in [move["text"] for move in second.get("/legal-actions")["actions"]]
    after = second.show("board-1", OTHER_BOARD)["state"]["awaiting"]["cards"]
    assert [card["possible"] for card in after if card["at"] == "board-2"] == [[BOARD]]
    second.show("board-2", BOARD)
    second.explore()
    assert f"show b1 {GHAST}" in [one["text"] for one in second.get("/choices", begun="show b1")["choices"]]
    assert second.offered("b1")[:2] == [GHAST, BRIDGE]
    second.show("b2", BRIDGE)
    second.show("a2", GHAST)
    assert second.offered("b1")[0] == GHAST
    assert BRIDGE not in second.offered("b1")
    assert GHAST not in Table(api, new_box(api)).set_up().offered("b1") + Table(api).set_up().offered("b1")


def test_a_whole_game_teaches_no_more_than_the_real_box_holds():
    dealt = simulate(Plan(BB, ("ana", "bo"), seed="1"), now())
    draft = open_game(Plan(BB, ("ana", "bo"), "table"), Author("admin"), now())
    for entry in dealt.path():
        for move in moves_in(entry, spell_out=True):
            play(draft, move)
    held = dealt.start.setup.pack.faces
    held = {name.replace(".", "/"): cards for name, cards in held.items()} | {
        "tiles": held["tiles"] + held["farmlands"]
    }
    learnt = sightings.described(draft.done())
    assert {deck for deck, _ in learnt} >= {"boards", "tiles", "weapons", "starting-weapons", "items/x"}
    assert all(copies <= held[deck].count(face) for (deck, face), copies in learnt.items())


def test_a_box_follows_the_moves_in_force(api):
    box = new_box(api)
    game = Table(api, box).set_up()
    seq = game.show("b2", TYPO)["version"]
    game.post("undo")
    assert faces(api, box) == {}
    game.post("redo")
    assert faces(api, box) == {TYPO: (1, 1)}
    game.post("amendments", replace=seq, text=f"show b2 {BRIDGE}", reason="misread")
    assert faces(api, box) == {BRIDGE: (1, 1)}


def test_nothing_is_learnt_from_a_guess_a_dry_run_a_what_if_the_dealer_or_a_stand_in(api):
    box = new_box(api)
    game = Table(api, box).set_up()
    game.show("b2", "?")
    game.post("actions?dry_run=true", text=f"show a2 {GHAST}")
    what_if = Table(api, id_=game.post("forks")["id"])
    what_if.show("a2", GHAST)
    Table(api, box, mode="seeded")
    Table(api, box, ruleset_version=1).explore().show("b2", "building desert sand dwelling")
    assert what_if.get()["box"] == box
    assert faces(api, box) == {}
    assert faces(api, box, "boards") == {BOARD: (1, 1), OTHER_BOARD: (1, 1)}


def test_a_move_that_describes_nothing_asks_nothing_of_the_box(api, monkeypatch):
    game, plain = Table(api, new_box(api)).set_up(), Table(api).set_up()
    monkeypatch.delattr(sightings, "described")
    plain.show("b2", GHAST)
    assert game.post("actions", text=game.get("/legal-actions")["actions"][0]["text"])["events"]


@both_stores
def test_a_correction_outlasts_undo_redo_and_rebuild_and_changes_no_game(api, store):
    box = new_box(api)
    game = Table(api, box).set_up()
    for at, face in (("b2", GHAST), ("a2", BRIDGE), ("a1", TYPO)):
        game.show(at, face)
    version = game.get()["version"]
    assert correct(api, box, TYPO, "weapon bow hearts 1").json()["field"] == "corrected"
    ok(correct(api, box, TYPO, BRIDGE))
    ok(correct(api, box, GHAST, None))
    assert correct(api, box, TYPO, BRIDGE).status_code == 404
    assert game.get()["version"] == version
    game.post("undo")
    game.post("redo")
    assert rebuild(store)[1] == {}
    assert faces(api, box) == {BRIDGE: (2, 1)}
    assert {TYPO, GHAST, BRIDGE}.intersection(Table(api, box).set_up().offered("b2")) == {BRIDGE}


@both_stores
@pytest.mark.parametrize("corrected", [BRIDGE, None])
def test_a_correction_covers_only_the_copies_seen_so_far(api, store, corrected):
    box = new_box(api)
    game, first = Table(api, box).set_up(), {BRIDGE: (1, 1)} if corrected else {}
    game.show("b2", TYPO)
    ok(correct(api, box, TYPO, corrected))
    game.show("a2", TYPO)
    rebuild(store)
    assert faces(api, box) == first | {TYPO: (1, 1)}
    ok(correct(api, box, TYPO, GHAST))
    assert faces(api, box) == first | {GHAST: (1, 1)}


def test_a_box_learns_nothing_from_its_own_pack_file(api):
    box = new_box(api)
    game = Table(api, box).set_up()
    game.show("b2", GHAST)
    file = api.get(f"/v1/boxes/{box}/pack").text
    ok(api.patch(f"/v1/boxes/{box}", json={"pack": file}))
    assert faces(api, box) == {GHAST: (1, 1)}
    game.post("undo")
    assert faces(api, box) == {}
    ok(api.patch(f"/v1/boxes/{box}", json={"pack": file}))
    assert faces(api, box) == {GHAST: (1, 1)}


def test_undoing_a_late_note_leaves_the_move_before_it(api):
    game = Table(api).set_up()
    ended = game.post("actions", text="ana end")["version"]
    game.show("b2", GHAST)
    game.post("undo")
    assert game.get("/state")["head"] == ended


@both_stores
def test_the_tables_of_a_tournament_teach_each_other_at_once(api):
    box = new_box(api)
    event = ok(api.post("/v1/tournaments", json={"name": "Cup", "ruleset": BB, "table_size": 2, "box": box}))["id"]
    for name in "abcdef":
        ok(api.post(f"/v1/tournaments/{event}/players", json={"name": name}))
    paired = ok(api.post(f"/v1/tournaments/{event}/rounds", json={}))["tables"]
    *tables, last = [Table(api, id_=table["game"]).set_up() for table in paired]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda table: table.show("b2", GHAST), tables))
    assert faces(api, box) == {GHAST: (1, 2)}
    assert last.offered("b2")[0] == GHAST
    assert ok(api.get(f"/v1/tournaments/{event}"))["box"] == box


def test_a_box_learns_from_an_archive_that_comes_back_from_the_venue(api, db, tmp_path):
    box, home, archive = new_box(api), str(tmp_path / "home.db"), tmp_path / "archive.json"
    assert CliRunner().invoke(main, ["backup", home, "--db", db]).exit_code == 0
    event = ok(api.post("/v1/tournaments", json={"name": "Cup", "ruleset": BB, "table_size": 2, "box": box}))["id"]
    ok(api.post(f"/v1/tournaments/{event}/players", json={"players": ["a", "b"]}))
    table = Table(api, id_=ok(api.post(f"/v1/tournaments/{event}/rounds", json={}))["tables"][0]["game"]).set_up()

    def learnt_at_home():
        archive.write_bytes(api.get(f"/v1/tournaments/{event}/archive").content)
        assert CliRunner().invoke(main, ["import", str(archive), "--db", home]).exit_code == 0
        with opened_store(home) as store:
            return [one.face for one in faces_of(store, box) if one.deck == "tiles"]

    typo = table.show("b2", TYPO)["version"]
    assert learnt_at_home() == [TYPO]
    table.post("amendments", replace=typo, text=f"show b2 {BRIDGE}", reason="misread")
    assert learnt_at_home() == [BRIDGE]


def test_a_pack_file_carries_what_was_learnt_to_the_next_owner(api):
    box = new_box(api)
    Table(api, box).set_up().show("b2", GHAST)
    file = api.get(f"/v1/boxes/{box}/pack").text
    theirs = new_box(api, pack=file)
    assert api.get(f"/v1/boxes/{theirs}/pack").text == file
    assert Table(api, theirs).set_up().offered("b2")[0] == GHAST
    assert faces(api, new_box(api, pack=tomllib.loads(file))) == {GHAST: (1, 1)}
    assert Table(api, pack=file).get()["pack"]["built_in"]
    refused = api.post("/v1/boxes", json={"name": "x", "ruleset": BB, "pack": file.replace("ghast hearts", "ghast")})
    assert (refused.status_code, refused.json()["field"]) == (400, "pack.learnt[2]")


def test_a_game_keeps_its_own_copy_through_an_edit_and_a_deletion(api):
    box = new_box(api, "card-game")
    old = Table(api, box, ruleset="card-game")
    pack = ok(api.get(f"/v1/boxes/{box}"))["pack"].replace("Minecraft Card Game?", "Short")
    ok(api.patch(f"/v1/boxes/{box}", json={"name": "Theirs", "pack": pack, "expected_version": 1}))
    assert api.patch(f"/v1/boxes/{box}", json={"name": "Late", "expected_version": 1}).status_code == 409
    new = Table(api, box, ruleset="card-game")
    assert [(game.get()["box_name"], game.get()["pack"]["name"]) for game in (old, new)] == [
        ("Theirs", "Minecraft Card Game?"),
        ("Theirs", "Short"),
    ]
    ok(api.delete(f"/v1/boxes/{box}"))
    assert ok(api.get("/v1/boxes"))["boxes"] == []
    assert (new.get()["box"], new.get()["box_name"]) == (box, None)
    assert verify(api.get(f"/v1/games/{new.id}/record").content).history.start.setup.pack.name == "Short"


@pytest.mark.parametrize(
    "wrong", [{"pack": {}}, {"ruleset": "card-game"}, {"box": "b-0123456789abcdef"}, {"box": "\0"}]
)
def test_a_box_that_does_not_fit_is_refused(api, wrong):
    body = {"ruleset": BB, "box": new_box(api)} | wrong
    for route, more in (("games", {"seats": ["ana", "bo"]}), ("tournaments", {"name": "Cup", "table_size": 2})):
        answer = api.post(f"/v1/{route}", json=body | more)
        assert (answer.status_code, answer.json()["field"]) == (400, "box")


@pytest.mark.parametrize("way", ["backup", "copy", "folder"])
def test_boxes_travel_with_the_database(api, db, tmp_path, way):
    box = new_box(api)
    game = Table(api, box).set_up()
    game.show("b2", TYPO)
    ok(correct(api, box, TYPO, BRIDGE))
    target, folder = str(tmp_path / "new.db"), str(tmp_path / "out")
    commands = {
        "backup": [["backup", target, "--db", db]],
        "copy": [["copy", db, target]],
        "folder": [["export", "--out", folder, "--db", db], *[["import", folder, "--db", target]] * 2],
    }
    for command in commands[way]:
        result = CliRunner().invoke(main, command)
        assert result.exit_code == 0, result.output
    with opened_store(target) as store, running(store) as url, Api(url) as other:
        other.headers.update(ADMIN)
        assert ok(other.get(f"/v1/boxes/{box}")) == ok(api.get(f"/v1/boxes/{box}"))
        assert faces(other, box) == {BRIDGE: (1, 1)}


def test_a_batch_is_safe_to_send_again_however_its_faces_were_typed(api):
    box = new_box(api)
    Table(api, box).set_up().show("b2", BRIDGE)
    table = Table(api, box).set_up()
    texts = ["show b2 Tundra, sand", "show a1 desert sand animal house, cost 2 sand", "show a2 ?"]
    moves = [{"id": str(place), "text": text} for place, text in enumerate(texts)]
    first, again = (table.post("batches", moves=moves) for _ in range(2))
    assert (again["accepted"], again["version"]) == (["0", "1", "2"], first["version"])
    cheaper = {"id": "1", "text": "show a1 building desert sand animal-house cost sand"}
    assert table.post("batches", moves=[cheaper])["refused"]["status"] == 409


def test_a_short_show_and_a_correction_know_the_learnt_faces(api):
    box = new_box(api)
    first = Table(api, box).set_up()
    for at, face in (("b2", BRIDGE), ("a2", GHAST), ("a1", TYPO)):
        first.show(at, face)
    second = Table(api, box).set_up()

    def last():
        return second.get("/replay")["frames"][-1]

    refused = api.post(f"/v1/games/{second.id}/actions", json={"text": "show b2 tundra sand bridge"})
    assert "fits 2 faces" in refused.json()["detail"]
    for _ in range(2):
        second.post("batches", moves=[{"id": "one", "text": "show b2 ghast"}])
    assert last()["text"] == f"show b2 {GHAST}"

    ok(correct(api, box, TYPO, None))
    offered = second.post("choices", replace=last()["seq"], begun="show b2")["choices"]
    assert {f"show b2 {BRIDGE}", f"show b2 {GHAST}"} <= {one["text"] for one in offered}
    second.post("amendments", replace=last()["seq"], text="show b2 tundra sand bridge", reason="misread")
    assert last()["text"] == f"show b2 {BRIDGE}"
    # Its only copy is out, so the words are no longer enough.
    assert api.post(f"/v1/games/{second.id}/actions", json={"text": "show a1 tundra sand bridge"}).status_code == 422
    assert verify(api.get(f"/v1/games/{second.id}/record").content).problem is None
