// What holds the record up: a refused move, moves not yet sent, or an undo that awaits consent.
import { ask, badge, button, h, ruleLink } from "../../lib/dom.js";
import { question } from "./offers.js";
import { named, nameOf } from "../seats.js";

/** Each way out ends in `sync`. */
export function drawRefusal({ game, client, outbox, sync }, { rule, id, detail, suspects = [] }) {
  const queued = outbox.moves.find((move) => move.id === id);
  const way = (label, change, attributes) => button(label, async () => (await change(), sync()), attributes);
  const amend = ({ seq, at, instead }) =>
    client.post("/amendments", { replace: seq, text: `show ${at} ${instead}`, reason: "mistyped" });
  const mayStand = rule?.may_stand && game.mode === "table" && !queued?.stood;
  const ways = queued && [
    mayStand && way("Let it stand", () => outbox.change(id, { stood: true }), { class: "warn" }),
    suspects.map((one) => way(`Entry ${one.seq} was ${one.instead}`, () => amend(one))),
    way("Correct it", async () => outbox.change(id, { text: (await ask("The move", queued.text)) ?? queued.text })),
    way("Discard it", () => outbox.remove(id)),
  ];
  const title = h("strong", null, `Refused${queued ? ` “${queued.text}”` : ""}: `);
  return h(
    "div.refusal",
    { role: "alert" },
    h("p", null, title, detail.replace(/^move '\w+': (text: )?/, "")),
    rule && h("p", null, ruleLink(rule, game.ruleset), ` ${rule.text}`),
    ways && h("div.chips", null, ways),
    queued && outbox.moves.length > 1 && h("p", null, "If something was left out before it, enter that now."),
  );
}

export function drawQueue(outbox, refused) {
  const { moves } = outbox;
  const elsewhere = outbox
    .stranded()
    .map((other) =>
      h(
        "p.queue",
        null,
        badge("unsent", "warn"),
        h("a", { href: `#/games/${other}/play` }, "An earlier game still has moves waiting"),
      ),
    );
  const summary = h(
    "summary",
    null,
    h("b", null, `${moves.length} not yet sent: `),
    moves
      .slice(-3)
      .map((move) => move.text)
      .join(" · "),
  );
  return [
    elsewhere,
    moves.length > (refused ? 1 : 0) &&
      h(
        "details.queue",
        null,
        summary,
        h(
          "ol",
          null,
          moves.map((move) => h("li", null, move.text)),
        ),
      ),
  ];
}

/** `moves` are the texts of those that it concerns. */
export function drawConsent({ game, client, sync }, { seq, awaiting, redo }, moves) {
  const answer = (agree) => () => client.post(`/undo-requests/${seq}`, { agree }).then(sync);
  const what = moves.length ? ` of “${named(game, moves.join("; "))}”` : "";
  return question(
    `${redo ? "A redo" : "An undo"}${what} awaits ${awaiting.map((seat) => nameOf(game, seat)).join(", ")}.`,
    awaiting.includes(game.you.seat) && [button("Agree", answer(true)), button("Refuse", answer(false))],
  );
}
