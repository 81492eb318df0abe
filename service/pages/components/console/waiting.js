// What holds the record up: a refused move, moves not yet sent, or an undo that awaits consent.
/** @import { LiveGame } from "../../lib/live-game.js" */
/** @import { Problem, Queued, Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { badge, button, list, ruleLink } from "../basics.js";
import { ask } from "../forms.js";
import { named, namesOf } from "../seats.js";
import { question } from "./offers.js";

/**
 * @param {LiveGame} live
 * @param {Problem} refusal
 */
export function drawRefusal(live, refusal) {
  const { rule, id, detail } = refusal;
  const { moves } = live.outbox;
  const queued = moves.find((move) => move.id === id);
  const title = h("strong", null, `Refused${queued ? ` “${queued.text}”` : ""}: `);
  return h(
    "div.refusal",
    { role: "alert" },
    h("p", null, title, detail.replace(/^move '\w+': (text: )?/, "")),
    rule && h("p", null, ruleLink(rule, live.game), ` ${rule.text}`),
    queued && h("div.chips", null, waysOut(live, refusal, queued)),
    queued && moves.length > 1 && h("p", null, "If something was left out before it, enter that now."),
  );
}

/**
 * @param {LiveGame} live
 * @param {Problem} refusal
 * @param {Queued} queued
 */
function waysOut(live, { rule, suspects = [] }, { id, text, stood }) {
  const { game, client, outbox } = live;
  /** @param {Schemas["Suspect"]} suspect */
  const amend = ({ seq, at, instead }) =>
    client.post("/amendments", { replace: seq, text: `show ${at} ${instead}`, reason: "mistyped" });
  const mayStand = rule?.may_stand && game.mode === "table" && !stood;
  return [
    mayStand && syncing(live, "Let it stand", () => outbox.change(id, { stood: true }), "warn"),
    suspects.map((one) => syncing(live, `Entry ${one.seq} was ${one.instead}`, () => amend(one))),
    syncing(live, "Correct it", async () => outbox.change(id, { text: (await ask("The move", text)) ?? text })),
    syncing(live, "Discard it", () => outbox.remove(id)),
  ];
}

/**
 * A button that makes a change, and then brings the console up to date.
 * @param {LiveGame} live
 * @param {string} label
 * @param {() => unknown} change
 * @param {string} [tone]
 */
function syncing(live, label, change, tone) {
  async function onclick() {
    await change();
    await live.sync();
  }
  return button(label, onclick, { class: tone });
}

/** @param {LiveGame} live */
export function drawQueue({ outbox, refusal }) {
  const texts = outbox.moves.map((move) => move.text);
  const elsewhere = outbox.stranded().map((other) => {
    const link = h("a", { href: `#/games/${other}/play` }, "An earlier game still has moves waiting");
    return h("p.queue", null, badge("unsent", "warn"), link);
  });
  const summary = h("summary", null, h("b", null, `${texts.length} not yet sent: `), texts.slice(-3).join(" · "));
  return [elsewhere, texts.length > (refusal ? 1 : 0) && h("details.queue", null, summary, list("ol", texts))];
}

/**
 * @param {LiveGame} live
 * @param {Schemas["Request"]} request
 */
export function drawConsent(live, { seq, awaiting, redo }) {
  const { game, client, atStake } = live;
  /** @type {(label: string, agree: boolean) => HTMLElement} */
  const answer = (label, agree) =>
    syncing(live, label, () => client.post("/undo-requests/{seq}", { agree }, { path: { seq } }));
  const what = atStake.length ? ` of “${named(game, atStake.join("; "))}”` : "";
  return question(
    `${redo ? "A redo" : "An undo"}${what} awaits ${namesOf(game, awaiting)}.`,
    awaiting.some((seat) => seat === game.you.seat) && [answer("Agree", true), answer("Refuse", false)],
  );
}
