"""Boxes: making, reading, editing, correcting, exporting and deleting them."""

from asyncio import to_thread
from typing import Annotated, Any

from litestar import Response, Router, delete, get, patch, post
from litestar.handlers import BaseRouteHandler
from litestar.params import FromPath, JSONBody
from msgspec import Meta, Struct
from msgspec.structs import asdict

from tablescribe.club import box_changes, boxes
from tablescribe.club.boxes import Box, LearntFace, Word
from tablescribe.club.pack_files import pack_text, write_pack_file
from tablescribe.events.entry import now
from tablescribe.events.stores import owners
from tablescribe.events.stores.log import Write
from tablescribe.games.absent import rules_of_box
from tablescribe.games.kit.views.face_forms import FaceForm
from tablescribe.projections.stored.game_list import Owner
from tablescribe.service.api.answers import download, respond, respond_with
from tablescribe.service.api.bodies import PackFile, Shape, Version
from tablescribe.service.api.dependencies import CallerAccess, WriteAccess
from tablescribe.service.api.file_names import file_name
from tablescribe.service.api.schema.documenting import notes
from tablescribe.service.auth.ownership import with_owners
from tablescribe.service.auth.sign_in import Connection, owner_only, signed_in
from tablescribe.service.runtime.services import services_in
from tablescribe.service.storage import lookups
from tablescribe.service.storage.write_loop import Answer, Decision

BoxVersion = Annotated[int, Meta(description="It rises with each edit of the name or the pack.")]


class NewBox(Shape, frozen=True):
    name: Word
    ruleset: str
    pack: PackFile = None


class BoxEdit(Shape, frozen=True):
    name: Word | None = None
    pack: Annotated[
        str | dict[str, Any] | None,
        Meta(description="A pack's TOML text, or its data. Its learnt faces join those of the box."),
    ] = None
    expected_version: Annotated[
        Version | None, Meta(description="The version that you saw. It is 409 if the box has been edited since.")
    ] = None


class FaceCorrection(Shape, frozen=True):
    face: Annotated[Word, Meta(description="The face as the box has it.")]
    corrected: Annotated[Word | None, Meta(description="What it should be. Null makes the box forget it.")]
    deck: Annotated[Word | None, Meta(description="By default, every deck that has the face.")] = None


class SavedBox(Struct, frozen=True):
    id: str
    version: BoxVersion


class BoxSummary(SavedBox, frozen=True):
    name: str
    ruleset: str
    created: Annotated[str, Meta(description="When the box was made, in UTC.")]
    app: Owner


class BoxList(Struct, frozen=True):
    boxes: list[BoxSummary]


class BoxDeck(Struct, frozen=True):
    """A deck of which the box has learnt faces."""

    deck: str
    label: Annotated[str, Meta(description="What players call it.")]
    forms: Annotated[tuple[FaceForm, ...], Meta(description="How to describe one of its faces.")]


class BoxDetail(BoxSummary, frozen=True):
    pack: Annotated[str, Meta(description="The pack that its next game gets, as TOML.")]
    faces: Annotated[list[LearntFace], Meta(description="The faces that it has learnt so far.")]
    decks: list[BoxDeck]


def _summary(box: Box) -> BoxSummary:
    return BoxSummary(box.id, box.version, box.name, box.ruleset, box.created, None)


def _saved(box: Box, write: Write, status: int = 200) -> Decision[SavedBox]:
    return Decision(Answer(SavedBox(box.id, box.version), status), write)


async def _box_users(connection: Connection, handler: BaseRouteHandler) -> None:
    """An application also reads the server's boxes."""
    grant, ledger = connection.scope.get("auth"), services_in(connection.app.state).ledger
    id_ = connection.path_params.get("id", "")
    if not (grant and grant.app and await ledger.ask(boxes.usable_box, ledger.store, id_, owners.SERVER)):
        await owner_only(connection, handler)


@post("/", guards=[owner_only], opt=notes(example={"name": "The club's box", "ruleset": "RULESET"}))
async def create_box(writer: WriteAccess, data: JSONBody[NewBox]) -> Response[SavedBox]:
    """Make a box, or import one by sending its pack file as `pack`. Takes the admin key."""

    async def decide() -> Decision[SavedBox]:
        box, write = await to_thread(box_changes.new_box, data.name, data.ruleset, data.pack, now())
        write.merge(owners.owning(writer.ledger.store, writer.grant.app or owners.SERVER, "box", box.id))
        return _saved(box, write, 201)

    answer = await writer.create(decide)
    box = answer.read(SavedBox)
    return respond_with(box, answer, {"Location": f"/v1/boxes/{box.id}"})


@get("/", guards=[owner_only])
async def list_boxes(caller: CallerAccess) -> BoxList:
    """List the boxes, newest first: all of them for the admin key, and for an application its own and the server's."""
    store, grant = caller.ledger.store, caller.grant
    found = await to_thread(boxes.all_boxes, store, grant.app if grant else None)
    return BoxList(await to_thread(with_owners, store, grant, list(map(_summary, found))))


@get("/{id:str}", guards=[_box_users])
async def get_box(caller: CallerAccess, id: FromPath[str]) -> BoxDetail:
    """Get a box, with the faces that it has learnt. Takes the admin key, or an application that may use it."""
    box, faces = await lookups.box(caller.ledger, id), await lookups.learnt_faces(caller.ledger, id)
    open_deck = rules_of_box(box.ruleset).open_deck
    known = {one.deck: open_deck(one.deck) for one in faces}
    decks = [BoxDeck(name, deck.label, deck.forms) for name, deck in known.items() if deck]
    [summary] = await caller.ledger.ask(with_owners, caller.ledger.store, caller.grant, [_summary(box)])
    return BoxDetail(**asdict(summary), pack=pack_text(box), faces=faces, decks=decks)


@patch("/{id:str}", guards=[owner_only], opt=notes(example={"name": "The library's box"}))
async def edit_box(writer: WriteAccess, id: FromPath[str], data: JSONBody[BoxEdit]) -> Response[SavedBox]:
    """Rename a box, or replace its pack. Games and tournaments that are open keep theirs. Takes the admin key."""

    async def decide() -> Decision[SavedBox]:
        box = await lookups.box(writer.ledger, id)
        return _saved(*await to_thread(box_changes.edit_box, box, data.name, data.pack, data.expected_version))

    return respond(await writer.create(decide))


@post(
    "/{id:str}/corrections",
    guards=[owner_only],
    status_code=200,
    opt=notes(example={"face": "weapon bow hearts 2", "corrected": "weapon bow hearts 1"}),
)
async def correct_face(writer: WriteAccess, id: FromPath[str], data: JSONBody[FaceCorrection]) -> Response[SavedBox]:
    """Correct a face that the box has learnt, or forget it. No game's record changes. Takes the admin key."""

    async def decide() -> Decision[SavedBox]:
        box, faces = await lookups.box(writer.ledger, id), await lookups.learnt_faces(writer.ledger, id)
        return _saved(box, box_changes.correct_face(box, faces, data.deck, data.face, data.corrected))

    return respond(await writer.create(decide))


@get("/{id:str}/pack", guards=[_box_users], opt=notes(gives={"text/plain": str}))
async def export_box(caller: CallerAccess, id: FromPath[str]) -> Response[bytes]:
    """Get a box as a pack file, with its learnt faces. Takes the admin key, or an application that may use it."""
    box, faces = await lookups.box(caller.ledger, id), await lookups.learnt_faces(caller.ledger, id)
    text = await to_thread(write_pack_file, box, faces)
    return download(text.encode(), file_name(box.name, "pack", suffix="toml"), "text/plain")


@delete("/{id:str}", guards=[owner_only], status_code=200)
async def delete_box(writer: WriteAccess, id: FromPath[str]) -> Response[SavedBox]:
    """Delete a box and what it has learnt. Its games and tournaments go on without it. Takes the admin key."""

    async def decide() -> Decision[SavedBox]:
        box = await lookups.box(writer.ledger, id)
        return _saved(box, box_changes.remove_box(box))

    return respond(await writer.create(decide))


router = Router(
    "/boxes",
    tags=["boxes"],
    guards=[signed_in],
    route_handlers=[create_box, list_boxes, get_box, edit_box, correct_face, export_box, delete_box],
)
