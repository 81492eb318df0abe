"""Opening a game: entry 1."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any
from unicodedata import normalize

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from tablescribe.commands.draft import Draft
from tablescribe.commands.redating import check_day
from tablescribe.events.chain import canonical, digest
from tablescribe.events.entry import Author, Entry, Event
from tablescribe.events.salted_names import SaltedNames, salted
from tablescribe.events.types.record import FORMAT, BotLevel, Fork, Mode, Opened, Seating, SeedOrigin
from tablescribe.games.absent import plugin_of
from tablescribe.games.kit import packs
from tablescribe.games.kit.chance import dealer
from tablescribe.games.kit.notation.move_text import check_named_seats, checked_seats, normal_seat
from tablescribe.games.kit.referee import deal
from tablescribe.games.kit.ruleset import AnyRuleset
from tablescribe.games.registry import ruleset_named
from tablescribe.inputs.decoding import clipped, nearest, read_value
from tablescribe.inputs.errors import Malformed, Problem
from tablescribe.projections.history import Documents, History

SEED_CHARS = 1000
SAFE_SEED_CHARS = 20


class Plan(Struct, frozen=True):
    """A game to open. What is left out is made up: an id, a seed, a salt. The rules' `version` is the newest.

    `drawn`: the `seed` is one that the service drew, for several games to share.
    """

    ruleset: str
    seats: tuple[str, ...]
    mode: Mode = "seeded"
    seed: str | None = None
    options: dict[str, Any] = {}
    title: str = ""
    public: bool = False
    pack: str | dict[str, Any] | None = None
    fork: Fork | None = None
    seating: Seating | None = None
    version: int | None = None
    cut: bool = False
    drawn: bool = False
    # The hashes of its display names; None leaves them unbound.
    names: dict[str, str] | None = {}
    id: str = msgspec.field(default_factory=lambda: secrets.token_hex(8))
    salt: str = msgspec.field(default_factory=lambda: secrets.token_hex(32))
    key: str | None = None
    bots: tuple[str, ...] = ()
    # The box that `pack` is from.
    box: str | None = None
    played_on: str | None = None
    bot_level: BotLevel | None = None


def new_game(plan: Plan, names: Mapping[str, str], by: Author, time: str) -> tuple[History, SaltedNames]:
    """Open a game that people are about to play. A fork or a record may have what is refused here."""
    if plan.cut and plan.seed is not None:
        raise Malformed("seed: a game that the players cut takes no seed; leave one of the two out", field="seed")
    if plan.bots and plan.mode == "table":
        raise Malformed("bots: a bot cannot hold real cards; have the service deal this game", field="bots")
    check_day(plan.played_on, time)
    bound = salted({normal_seat(seat): name for seat, name in names.items()})
    history = open_game(replace(plan, names=bound.hashes()), by, time).done()
    check_named(history, bound.names)
    return history, bound


def check_named(history: History, seats: Iterable[str]) -> None:
    for seat in seats:
        if seat not in history.opened.seats:
            raise Malformed(f"names: '{seat}' is not a seat{nearest(seat, history.opened.seats)}", field="names")


def open_game(plan: Plan, by: Author, time: str) -> Draft:
    ruleset = ruleset_named(plan.ruleset, plan.version)
    seats, seed = checked_seats(ruleset, plan.seats, plan.cut), _seed(plan)
    options = read_value(plan.options, ruleset.components.options, "options")
    check_named_seats(options, seats, "options")
    documents = Documents(pack_document(ruleset, plan.pack), _rule_texts(ruleset))
    opened = Opened(
        game=plan.id,
        format=FORMAT,
        dealer=dealer.VERSION,
        ruleset=ruleset.id,
        ruleset_version=ruleset.version,
        mode=plan.mode,
        seats=seats,
        options=msgspec.json.decode(canonical(options)),
        pack=digest(documents.pack),
        rules=digest(documents.rules),
        commitment=None if seed is None else dealer.commitment(plan.salt, seed),
        title=plan.title,
        public=plan.public,
        fork=plan.fork,
        seating=plan.seating,
        key=plan.key,
        cut=plan.cut,
        seed_origin=_seed_origin(plan),
        names=plan.names,
        bots=checked_bots(seats, plan.bots),
        bot_level=checked_level(plan.bots, plan.bot_level),
        box=plan.box,
        played_on=plan.played_on,
        plugin=plugin_of(ruleset),
    )
    draft = Draft(History(opened, documents, seed), by, time)
    events, position = deal(draft.history.start, draft.history.dealer)
    first: tuple[Event, ...] = (opened, *events)
    draft.add(Entry(1, "open", time, by, None, None, first), position, plan.salt)
    return draft


def checked_bots(seats: Sequence[str], given: Iterable[str]) -> tuple[str, ...]:
    """Each once, in playing order."""
    bots = list(map(normal_seat, given))
    for bot in bots:
        if bot not in seats:
            raise Malformed(f"bots: '{clipped(bot)}' is not a seat{nearest(bot, seats)}", field="bots")
    return tuple(seat for seat in seats if seat in bots)


def checked_level(bots: Sequence[str], level: BotLevel | None) -> BotLevel:
    if level and not bots:
        raise Malformed("bot_level: no seat is a bot; name one in `bots`, or leave the level out", field="bot_level")
    return level or "hard"


def pack_document(ruleset: AnyRuleset, given: str | dict[str, Any] | None) -> bytes:
    try:
        return packs.built_in(ruleset) if given is None else packs.pinned(ruleset, given)
    except Problem as problem:
        raise problem.at("pack", field=".".join(filter(None, ["pack", problem.facts.get("field")]))) from None


def _seed(plan: Plan) -> str | None:
    if plan.mode == "table":
        if plan.seed is not None:
            raise Malformed("seed: a table game is played with real cards, and has no seed", field="seed")
        if plan.cut:
            raise Malformed("cut: a table game is played with real cards, so cut those by hand", field="cut")
        return None
    if plan.seed is None:
        return secrets.token_hex(32)
    if not 0 < len(plan.seed) <= SEED_CHARS or any("\ud800" <= char <= "\udfff" for char in plan.seed):
        raise Malformed(f"seed: must be text of 1 to {SEED_CHARS} characters", field="seed")
    return normalize("NFC", plan.seed)


def _seed_origin(plan: Plan) -> SeedOrigin | None:
    """Whoever gives both a secret and its cuts, as a fork or a text record does, has chosen the deal."""
    if plan.mode == "table":
        return None
    if plan.seed is not None and not plan.drawn:
        return "chosen"
    return "cut" if plan.cut else "drawn"


def seed_warnings(seed: str | None) -> list[str]:
    if seed is None or len(seed) >= SAFE_SEED_CHARS:
        return []
    return ["This seed is short enough to be guessed from the first cards. Leave it out of a game that counts."]


@cache
def _rule_texts(ruleset: AnyRuleset) -> bytes:
    return canonical(ruleset.all_rules)
