"""The list of games: a table that each write keeps current, and that the log alone can make again."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tablescribe.events.chain import Row
from tablescribe.events.salted_names import Bindings, SaltedNames
from tablescribe.events.stores import log
from tablescribe.events.stores.log import Sql, Statement, Store
from tablescribe.events.types.record import GAME_ID, BotLevel, Fork, Mode, Opened, Plugin, Seating
from tablescribe.games.absent import needed_by
from tablescribe.games.registry import ruleset_named, rulesets
from tablescribe.inputs.errors import Missing
from tablescribe.projections.history import History, Listed
from tablescribe.projections.loading import load
from tablescribe.projections.result import Result, result_of, statuses_at
from tablescribe.projections.sheet import SeatStatus

# By seat: its name, and that name's salt with the hash that was entered for it.
NAME, SALT = "name/", "salt/"
# The logs whose names a fork borrows, the nearest last.
LENDERS, MOST_LENDERS = "lenders", 8

Owner = Annotated[str | None, Meta(description="The application that owns it. Only that and the admin are told.")]
Needs = Annotated[str | None, Meta(description="The package with its rules, if the server lacks that.")]
OwnersId = Annotated[str | None, Meta(description="Its owner's own id for it. Only the owner and the admin are told.")]


class Summary(Result, frozen=True):
    """A game as it is listed."""

    id: str
    ruleset: str
    mode: Annotated[Mode, Meta(description="Whether cards come from a seed, or are entered from a real table.")]
    seats: tuple[str, ...]
    title: str
    public: Annotated[bool, Meta(description="Anyone may read the game without a token.")]
    created: Annotated[str, Meta(description="When the game was opened, in UTC.")]
    commitment: Annotated[str | None, Meta(description="A hash that fixes the seed without showing it.")]
    sealed: Annotated[bool, Meta(description="The seed and the order of the cards are still secret.")]
    seed_known: Annotated[
        bool, Meta(description="The moves have changed, or been forked, since the deal was unsealed.")
    ]
    confirmed: Annotated[bool, Meta(description="A judge has confirmed the result.")]
    held: Annotated[bool, Meta(description="A judge has put the game on hold.")]
    disputes: Annotated[int, Meta(description="How many disputes are open.")]
    fork: Annotated[Fork | None, Meta(description="Where a what-if game was copied from.")]
    seating: Annotated[Seating | None, Meta(description="Its place in a tournament.")]
    # The first release stored none, and had no other.
    ruleset_version: Annotated[int, Meta(description="The version of the rules that it is judged by.")] = 1
    version: Annotated[int, Meta(description="The seq of the last entry.")] = 0
    names: Annotated[dict[str, str], Meta(description="Each seat's display name, kept outside the hash chain.")] = {}
    imported: Annotated[bool, Meta(description="The log was brought in from a JSON record.")] = False
    damaged: Annotated[
        str | None,
        Meta(description="The log's first bad entry; a list has it once `tablescribe rebuild` has found it."),
    ] = None
    bots: Annotated[
        tuple[str, ...], Meta(description="The seats that the service plays, unless the game is `imported`.")
    ] = ()
    statuses: Annotated[
        dict[str, SeatStatus],
        Meta(description="Once it has ended, the seats that are no-shows, withdrawn or disqualified."),
    ] = {}
    box: Annotated[str | None, Meta(description="The id of the box that it is played with.")] = None
    played_on: Annotated[str | None, Meta(description="The day on which it was played, if one was given.")] = None
    plugin: Annotated[Plugin | None, Meta(description="Where its rules are from, unless they are our own.")] = None
    needs: Needs = None
    app: Owner = None
    external_id: OwnersId = None
    bot_level: Annotated[BotLevel | None, Meta(description="How well its bots play. Null if it has none.")] = None
    misdated: Annotated[
        bool,
        Meta(description="Its record gave a `played_on` over a year ahead, so it counts on the day of `created`."),
    ] = False

    @property
    def believed_day(self) -> str | None:
        return None if self.misdated else self.played_on

    @property
    def day(self) -> str:
        """The day on which it counts."""
        return self.believed_day or self.created[:10]


def summary_of(history: History) -> Summary:
    """The part of a summary that is stored: it changes only now and then."""
    opened, result = history.opened, result_of(history)
    return Summary(
        **msgspec.structs.asdict(result),
        id=opened.game,
        ruleset=opened.ruleset,
        ruleset_version=opened.ruleset_version,
        mode=opened.mode,
        seats=opened.seats,
        title=opened.title,
        public=opened.public,
        created=history.entries[0].time,
        commitment=opened.commitment,
        sealed=history.sealed,
        seed_known=history.access_state.seed_known,
        confirmed=history.docket.confirmed,
        held=history.docket.held,
        disputes=len(history.docket.disputes),
        fork=opened.fork,
        seating=opened.seating,
        bots=opened.bots,
        bot_level=opened.bot_level if opened.bots else None,
        box=opened.box,
        plugin=opened.plugin,
        played_on=history.docket.played_on,
        misdated=history.docket.misdated,
        statuses=statuses_at(history, history.line.head, history.position) if history.position.result else {},
        damaged=history.damage.message if history.damage else None,
    )


def completed(summary: Summary, version: int, labels: dict[str, Any]) -> Summary:
    return msgspec.structs.replace(
        summary,
        version=version,
        names=names_in(labels),
        imported="imported" in labels,
        needs=needed_by(summary),
        # A summary from before there were levels has none.
        bot_level=summary.bot_level or ("hard" if summary.bots else None),
    )


def names_in(labels: dict[str, Any]) -> dict[str, str]:
    return {key.removeprefix(NAME): name for key, name in labels.items() if key.startswith(NAME) and name}


def names_beside(labels: dict[str, Any], bindings: Bindings) -> SaltedNames:
    """For an export. A name that was entered at another version of the log is left out, as it would not verify.

    One that was altered in the store stays, so that it fails.
    """
    names, salts = names_in(labels), {}
    for seat in [seat for seat in names if seat in bindings and SALT + seat in labels]:
        salt, entered = labels[SALT + seat]
        if entered == bindings[seat] or entered != SaltedNames(names, {seat: salt}).hash_of(seat):
            salts[seat] = salt
        else:
            del names[seat]
    return SaltedNames(names, salts)


def statements(before: History | None, after: History, *, even_if_same: bool = False) -> list[Statement]:
    """What brings the list from one history of a game to a later one."""
    if before and before.erased == after.erased and not even_if_same and _listed(before) == _listed(after):
        return []
    summary = summary_of(after)
    body = msgspec.json.encode(summary).decode()
    if before:
        update = "update games set status = ?, summary = ? where id = ?", (summary.status, body, summary.id)
        return [update, league_change(summary.id)] if bears_on_league(before, after) else [update]
    row = (
        summary.id,
        summary.created,
        summary.ruleset,
        summary.mode,
        summary.status,
        int(summary.public),
        summary.seating and summary.seating.tournament,
        body,
    )
    return [("insert into games values (?, ?, ?, ?, ?, ?, ?, ?)", row), league_change(summary.id)]


def bears_on_league(before: History, after: History) -> bool:
    redated = before.docket.played_on != after.docket.played_on
    return bool(redated or before.position.result or after.position.result)


def league_change(stream: str) -> Statement:
    """Have the league look again at a game, or at all of a tournament, if a member plays in it."""
    linked = "select 1 from member_links where stream in (?, (select tournament from games where id = ?))"
    return f"insert into league_changes select ? where exists ({linked})", (stream, stream, stream)


def _listed(history: History) -> tuple[object, ...]:
    """All that a stored summary can change with."""
    position = history.position
    return history.access_state, history.docket, position.result and history.line.head, history.scores


def labels_of(store: Store | Sql, games: Sequence[Summary]) -> dict[str, dict[str, Any]]:
    return _labels(store, {game.id: (game.seats, game.seating) for game in games})


def labels_of_game(store: Store, opened: Opened) -> dict[str, Any]:
    return _labels(store, {opened.game: (opened.seats, opened.seating)})[opened.game]


def _labels(store: Store | Sql, games: dict[str, tuple[Sequence[str], Seating | None]]) -> dict[str, dict[str, Any]]:
    """By game. A tournament's game, or a fork, borrows its names, so that one erasure reaches them all."""
    own = log.labels(store, list(games))
    lenders = {
        game: [seating.tournament] if seating else own[game].get(LENDERS, []) for game, (_, seating) in games.items()
    }
    # One table reads only its own players. For many games, reading all names is the quicker way.
    wanted = [kind + seat for seats, _ in games.values() for seat in seats for kind in (NAME, SALT)]
    streams = list({stream for streams in lenders.values() for stream in streams})
    lent = log.labels(store, streams, wanted if len(games) == 1 else ())
    for game, (seats, _) in games.items():
        for stream in reversed(lenders[game]):
            keys = [kind + seat for seat in seats if NAME + seat not in own[game] for kind in (NAME, SALT)]
            own[game] |= {key: lent[stream][key] for key in keys if key in lent[stream]}
    return own


def labels_for_fork(store: Store, original: Opened) -> dict[str, Any]:
    earlier = [original.seating.tournament] if original.seating else labels_of_game(store, original).get(LENDERS, [])
    return {LENDERS: [*earlier, original.game][-MOST_LENDERS:]}


def of_tournament(store: Store, tournament: str) -> dict[str, Summary]:
    sql = "select id, summary, (select max(seq) from entries where stream = id) from games where tournament = ?"
    rows = store.query(sql, (tournament,))
    return {game: completed(msgspec.json.decode(body, type=Summary), version, {}) for game, body, version in rows}


def finished_ends(store: Store, tournament: str) -> dict[str, str]:
    """The hash of the last entry of each of a tournament's finished games."""
    last = "select hash from entries where stream = id order by seq desc limit 1"
    return dict(
        store.query(f"select id, ({last}) from games where tournament = ? and status = 'finished'", (tournament,))
    )


def game_ids(store: Store) -> list[str]:
    return [stream for stream in log.streams(store) if re.fullmatch(GAME_ID, stream)]


def stored_summary(store: Store | Sql, game: str) -> Summary | None:
    found = store.query("select summary from games where id = ?", (game,))
    return msgspec.json.decode(found[0][0], type=Summary) if found else None


def own_names(store: Store, stream: str) -> dict[str, str]:
    """Those of a game or a tournament, without any that it borrows."""
    return names_in(log.labels(store, [stream])[stream])


def stored_history(store: Store, game: str) -> History:
    if not (re.fullmatch(GAME_ID, game) and (rows := store.read(game))):
        raise Missing(f"there is no game '{game}'")
    return loaded(store, rows)


def loaded(store: Store, rows: Sequence[Row]) -> History:
    """A game from its stored rows. Without its package, it has the scores and places that are in the list."""
    history = load(rows, partial(log.document, store))
    if history.needs:
        history.listed = listed_of(store, history.opened.game)
    return history


def listed_of(store: Store | Sql, game: str) -> Listed:
    """Empty if the list lacks the game, or is damaged."""
    for (body,) in store.query("select summary from games where id = ?", (game,)):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(body, type=Listed)
    return Listed()


def known_ruleset(store: Store, name: str) -> str:
    """Check a ruleset that is searched for. One whose package has gone is known while there are games of it."""
    any_game = "select 1 from games where ruleset = ? limit 1"
    if name not in rulesets() and name.isprintable() and store.query(any_game, (name,)):
        return name
    return ruleset_named(name).id
