// What holds the record up: a refusal, moves not yet sent, a game that has moved on or gone back, or a request to undo.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Queue } from "../../lib/queue.js" */
/** @import { Frame, Game, Problem, Queued, Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { deedOf, nameless, phraseSaid, said } from "../../lib/move-words.js";
import { causeOf } from "../../lib/wording.js";
import { badge, button, list, ruleLink } from "../basics.js";
import { drawDeciding } from "../rule.js";
import { ask } from "../forms.js";
import { namesOf } from "../seats.js";
import { question } from "./offers.js";

const LONGEST_MOVE = 2000;

/** @param {string} text */
const quoted = (text) => `“${text.length > 120 ? `${text.slice(0, 60)}…` : text}”`;

/** @type {(live: LiveGame, texts: string[]) => string} */
const listed = ({ game }, texts) => texts.map((text) => quoted(said(game, text))).join(", ");

/** @type {(live: LiveGame, moves: Queued[]) => string} */
const listedWaiting = (live, moves) => moves.map((move) => quoted(live.wordsFor(move))).join(", ");

/**
 * The last moves of the record, each told by its frame if it has one.
 * @type {(game: Game, texts: string[], frames: Frame[]) => string[]}
 */
function lastRecorded(game, texts, frames) {
  const left = [...frames];
  const told = texts.toReversed().map((text) => {
    const at = left.findLastIndex((frame) => frame.text === text);
    return quoted(at < 0 ? said(game, text) : deedOf(game, left.splice(at, 1)[0]));
  });
  return told.toReversed();
}

/** The moves that are being taken back. One whose answer was lost has no frame. @param {LiveGame} live */
function takingBack({ game, outbox, recent }) {
  const { to = Infinity } = outbox.queue.undo ?? {};
  const frames = recent.filter(({ seq }) => seq > to);
  return lastRecorded(game, outbox.takingBack, frames);
}

/** @type {(live: LiveGame, label: string, edit: () => unknown, tone?: string) => HTMLElement} */
const changing = (live, label, edit, tone) => button(label, () => live.change(edit), { class: tone });

/**
 * @param {LiveGame} live
 * @param {Problem} refusal
 */
export function drawRefusal(live, refusal) {
  const { outbox, game } = live;
  const { rule, repairs = [] } = refusal;
  const queued = outbox.moves.find((move) => move.id === refusal.id);
  const title = queued ? `Refused ${quoted(live.wordsFor(queued))}` : `Cannot undo ${takingBack(live).join(", ")}`;
  const { held, awaiting } = live.state;
  const why = rule && !held && h("p", null, ruleLink(rule, game), ". ", drawDeciding(rule));
  const mends = repairs.length > 0 && drawRepairs(live, repairs);
  // The picker below is then the likeliest way out, and on a phone there is no room for both.
  const lacking =
    live.goesBefore &&
    (awaiting.dice || awaiting.cards.some(({ at, optional }) => !optional || queued?.text.split(" ").includes(at)));
  const folded =
    lacking && mends && h("details", null, h("summary", null, "Enter it below, or see other explanations"), mends, why);
  return h(
    "div.refusal",
    { role: "alert" },
    h("p", null, h("strong", null, `${title}: `), reasonFor(live, refusal, queued)),
    folded || [why, mends],
    h(
      "div.chips",
      null,
      queued ? waysOut(live, refusal, queued) : changing(live, "Keep the move", () => outbox.leaveRecorded()),
      !rule && !held && changing(live, "Try again", () => outbox.sendAnyway()),
    ),
    live.goesBefore && !folded && h("p", null, "If something was left out before it, enter that now."),
  );
}

/**
 * @param {LiveGame} live
 * @param {Problem} refusal
 * @param {Queued | undefined} queued
 */
function reasonFor({ game, state }, refusal, queued) {
  if (queued && queued.text.length > LONGEST_MOVE) return "That is too long for a move: 2,000 characters at most.";
  if (state.held) return "A judge has put the game on hold. This is kept, and is sent when play goes on.";
  return causeOf(refusal, game);
}

/**
 * The likeliest is shown, and the others are folded so that the table stays in sight.
 * @param {LiveGame} live
 * @param {Schemas["Repair"][]} repairs
 */
function drawRepairs(live, repairs) {
  const [likeliest, ...others] = repairs.map((repair) =>
    button(
      [h("b", null, phraseSaid(live.game, repair.story_parts)), h("span", null, effectOf(live, repair))],
      () =>
        live.change(() =>
          live.outbox.repair({ ...repair, story: phraseSaid(nameless(live.game), repair.story_parts) }),
        ),
      { class: "repair" },
    ),
  );
  const summary = h("summary", null, `Other explanations (${others.length})`);
  return [
    h("p", null, "If this is what happened, tap it:"),
    likeliest,
    others.length > 0 && h("details", null, summary, others),
  ];
}

/**
 * @param {LiveGame} live
 * @param {Schemas["Repair"]} repair
 */
function effectOf(live, { settles }) {
  const settled = live.outbox.moves.slice(0, settles);
  return settles ? `That takes the place of ${listedWaiting(live, settled)}.` : "Then your move is entered.";
}

/**
 * @param {LiveGame} live
 * @param {Problem} refusal
 * @param {Queued} queued
 */
function waysOut(live, { rule }, { id, text, stood }) {
  const { game, outbox } = live;
  async function correct() {
    const corrected = (await ask("The move", text))?.trim();
    if (!corrected) return;
    outbox.change(id, { text: corrected });
    live.onsync();
    await live.sync();
  }
  const mayStand = rule?.may_stand && game.mode === "table" && live.scribing && !stood;
  return [
    mayStand && changing(live, "Let it stand", () => outbox.change(id, { stood: true }), "warn"),
    button("Correct it", correct),
    changing(live, "Discard it", () => outbox.discard(id)),
  ];
}

/** @param {LiveGame} live */
export function drawQueue(live) {
  const { outbox, refusal } = live;
  const { moves, movedOn, wentBack, stuck, repair } = outbox.queue;
  const elsewhere = live.stranded.map((other) => {
    const link = h("a", { href: `#/games/${other}/play` }, "An earlier game still has moves waiting");
    return h("p.queue", null, badge("unsent", "warn"), link);
  });
  const texts = [
    ...takingBack(live).map((told) => `undo ${told}`),
    ...(repair ? ["a repair"] : []),
    ...moves.map((move) => live.wordsFor(move).slice(0, 120)),
  ];
  const summary = h("summary", null, h("b", null, `${texts.length} not yet sent: `), texts.slice(-3).join(" · "));
  const waiting = texts.length > (refusal ? 1 : 0) && h("details.queue", null, summary, list("ol", texts));
  const asking = wentBack ? drawWentBack(live, wentBack) : movedOn && drawMovedOn(live, movedOn);
  return [stuck.length > 0 && drawStuck(live, stuck), asking || waiting, elsewhere];
}

/**
 * @param {LiveGame} live
 * @param {NonNullable<Queue["wentBack"]>} wentBack
 */
function drawWentBack(live, { lost, follows }) {
  const { outbox, game } = live;
  const waiting = outbox.moves;
  const ending = outbox.queue.line.slice(-1).map(({ text }) => text);
  // A player cannot enter the others' moves, and a bot may not reply as it did.
  const restorable = outbox.canRestoreLost && live.scribing && !game.bots?.length;
  /** @type {(label: string, choice: "restore" | "send" | "discard", tone?: string) => HTMLElement} */
  const answer = (label, choice, tone) => changing(live, label, () => outbox.goOnAfterLoss(choice), tone);
  return h(
    "div.refusal.went-back",
    { role: "alert" },
    h("p", null, h("strong", null, "The record has gone back, as when a backup is restored.")),
    h(
      "p",
      null,
      ending.length ? `It now ends with ${lastRecorded(game, ending, live.recent)[0]}.` : "It now has no moves.",
    ),
    lost.length > 0 &&
      h("p", null, follows === null ? "Lost, perhaps with earlier moves: " : "Lost: ", `${listed(live, lost)}.`),
    waiting.length > 0 && h("p", null, `Waiting on this phone: ${listedWaiting(live, waiting)}.`),
    h(
      "div.chips",
      null,
      restorable && answer("Enter the lost moves again", "restore", "primary"),
      waiting.length > 0 && answer("Send only what waits", "send"),
      answer(waiting.length ? "Discard what waits" : "Go on from there", "discard"),
    ),
  );
}

/**
 * @param {LiveGame} live
 * @param {string[]} stuck
 */
function drawStuck(live, stuck) {
  const told = `The game moved on before ${listed(live, stuck)} could be undone. Correct it in the last moves.`;
  const dismiss = changing(live, "Understood", () => live.outbox.leaveRecorded());
  return h("div.refusal", { role: "alert" }, h("p", null, told), h("div.chips", null, dismiss));
}

/**
 * @param {LiveGame} live
 * @param {NonNullable<Queue["movedOn"]>} movedOn
 */
function drawMovedOn(live, { matched, others, changed }) {
  const { outbox, game, recent } = live;
  const { moves } = outbox;
  // After an undo, a like move among the recent ones may well be another.
  const told = lastRecorded(game, [...matched, ...others.filter(Boolean)], changed ? [] : recent);
  const mine = moves.map((move) => [
    h("span", null, live.wordsFor(move).slice(0, 120)),
    moves.length > 1 &&
      button("Drop", () => live.change(() => outbox.discard(move.id)), {
        "aria-label": `Drop ${quoted(live.wordsFor(move))}`,
      }),
  ]);
  return h(
    "div.refusal.moved-on",
    { role: "alert" },
    h("p", null, h("strong", null, "The game has moved on without this phone.")),
    matched.length > 0 &&
      h("p", null, `Already on record, so not sent again: ${told.slice(0, matched.length).join(", ")}.`),
    others.length > 0 && h("p", null, `Entered elsewhere: ${told.slice(matched.length).join(", ")}.`),
    changed && h("p", null, "Earlier moves have been corrected or taken back."),
    h("p", null, "Do these still come next?"),
    list("ol", mine),
    h(
      "div.chips",
      null,
      changing(live, "Yes, send them", () => outbox.sendAnyway()),
      changing(live, "No, discard them", () => outbox.discard(...moves.map(({ id }) => id))),
    ),
  );
}

/**
 * @param {LiveGame} live
 * @param {Schemas["Request"]} request
 */
export function drawConsent(live, { seq, awaiting, redo }) {
  const { game, client, atStake } = live;
  /** @type {(label: string, agree: boolean) => HTMLElement} */
  const answer = (label, agree) =>
    button(label, async () => {
      await client.post("/undo-requests/{seq}", { agree, expected_version: live.state.version }, { path: { seq } });
      await live.sync();
    });
  const what = atStake.length ? ` of ${atStake.map((frame) => quoted(deedOf(game, frame))).join(", ")}` : "";
  return question(
    `${redo ? "A redo" : "An undo"}${what} awaits ${namesOf(game, awaiting)}.`,
    awaiting.some((seat) => seat === game.you.seat) && [answer("Agree", true), answer("Refuse", false)],
  );
}
