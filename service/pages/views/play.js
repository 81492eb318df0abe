// Playing and scribing, for a phone in one hand: tap the table, then the card that came up.

import { officiates, reach, store, stored } from "../lib/api.js";
import { Completion } from "../components/console/completion.js";
import { badge, button, guarded, h, notify, show } from "../lib/dom.js";
import { concluding, gameHeading, sharing } from "../components/game-panels.js";
import { Offers, question, sansSeat } from "../components/console/offers.js";
import { Outbox } from "../lib/outbox.js";
import { named } from "../components/seats.js";
import { drawTable } from "../components/table/table.js";
import { drawConsent, drawQueue, drawRefusal } from "../components/console/waiting.js";

const unreachable = (error) => error.status === 0 || error.status >= 500 || error.status === 429;

export async function playView(page, id, _, signal) {
  const kept = stored("last table", {});
  const [client, game] = await reach("games", id).catch((error) => {
    if (error.status !== 0 || kept.game?.id !== id) throw error;
    return [error.client, kept.game];
  });
  const scribing = officiates(game.you);
  const [board, pad, told] = [h("div.board"), h("div.pad"), h("p.told", { "aria-live": "polite" })];
  const [outbox, typing] = [new Outbox(client, id), new Completion(game, enter)];
  let { state, actions = [] } = kept.game?.id === id ? kept : {};
  const since = state?.version;
  const begin = (text) => (typing.set(text), typing.input.focus());
  const offers = new Offers(game, { enter, begin, redraw: () => (draw(), focusAnswers()) });
  const desk = { game, client, outbox, sync };
  let [online, refusal, before, atStake] = [true, null, null, []];

  // The second half of a double tap would land on the next question, or make the move again.
  async function enter(text) {
    for (const part of [board, pad]) part.classList.add("settling");
    try {
      await Promise.all([send(text), new Promise((resolve) => setTimeout(resolve, 300))]);
    } finally {
      for (const part of [board, pad]) part.classList.remove("settling");
    }
  }

  async function send(text) {
    offers.chosen = null;
    notify();
    if (!scribing) return client.post("/actions", { text, expected_version: state.version }).then(sync, sync);
    // The table stands as it did before a refused move, so a new move goes before that one, or else takes its place.
    const mends = refusal?.rule?.id === "table.awaiting-card" || outbox.moves.length > 1;
    if (refusal?.id && !mends) outbox.remove(refusal.id);
    outbox.add(text, online && refusal?.id);
    return sync();
  }

  async function sync(failure) {
    try {
      const refused = failure instanceof Error && failure.status !== 0;
      refusal = refused ? { ...failure, detail: failure.message } : scribing ? await outbox.send() : null;
      const [now, legal] = await Promise.all([client.get("/state"), client.get("/legal-actions")]);
      if (now.version !== legal.version) return sync(failure);
      if (now.version >= (state?.version ?? 0)) {
        if (now.head !== state?.head) [before, offers.chosen] = [state, null];
        [state, actions] = [now, legal.actions.filter((action) => scribing || action.seat === game.you.seat)];
        store("last table", { game, state, actions });
      }
      const asked = state.request && !state.request.redo && (await client.get(`/replay?from=${state.request.to + 1}`));
      [online, atStake] = [true, asked ? asked.frames.map((frame) => frame.text) : []];
    } catch (error) {
      if (!unreachable(error) || !state) throw error;
      online = false;
    }
    const shows = state.awaiting.cards
      .filter((card) => !card.optional)
      .flatMap((card) => [...card.possible, "?"].map((face) => `show ${card.at} ${face}`));
    if (state.awaiting.dice) shows.push("roll ?");
    typing.legend = state.table.legend ?? {};
    typing.learn(online || !scribing ? [...actions.map((action) => action.text), ...shows] : null, [
      ...actions.map(sansSeat),
      ...shows,
    ]);
    draw();
  }

  const movesOn = (card, zone) =>
    actions.filter(
      (action) =>
        (!zone.seat || zone.seat === action.seat) &&
        card.moves?.some((start) => `${sansSeat(action)} `.startsWith(`${start} `)),
    );

  function tap(card, zone) {
    if (!online) {
      const seat = () =>
        zone.seat ?? (typing.input.value.trim().split(" ")[0] || state.awaiting.seats[0] || game.seats[0]);
      return scribing && card.moves && (() => typing.set(`${seat()} ${card.moves[0]} `));
    }
    const found = movesOn(card, zone);
    if (!found.length) return null;
    return () => (found.length === 1 && card.moves.length === 1 ? enter(found[0].text) : offers.choose(found));
  }

  function prompt() {
    if (!online)
      return h(
        "p.ask",
        null,
        badge("offline", "warn"),
        scribing ? "Keep going: moves are kept here and sent later." : "Waiting for the server.",
      );
    if (state.status === "playing") return offers.draw(state, actions, board.querySelector("button"));
    const next = game.seating && `#/tournaments/${game.seating.tournament}/table?n=${game.seating.table}`;
    return question("The game is over.", next && h("a.button", { href: next }, "This table's latest game"));
  }

  const focusAnswers = () => pad.querySelector("button")?.focus({ preventScroll: true });

  async function undo() {
    if (online && outbox.moves.length) await sync();
    outbox.moves.length ? outbox.takeBack() : await client.post("/undo", { expected_version: state.version });
    return sync();
  }

  /** On a phone, what must be tapped next may all be off the screen. */
  function bringIntoView() {
    if (actions.some(({ action }) => action.type === "end")) return;
    const targets = [...board.querySelectorAll("button")];
    const { top, left } = dock.getBoundingClientRect();
    const floor = left < board.getBoundingClientRect().right ? top : innerHeight;
    const inView = (target) =>
      target.getBoundingClientRect().top >= 0 && target.getBoundingClientRect().bottom <= floor;
    if (!targets.some(inView)) targets[0]?.scrollIntoView({ block: "center", behavior: "smooth" });
  }

  function draw() {
    const onBoard = board.contains(document.activeElement);
    show(board, drawTable(game, state, { before, tap }));
    show(
      pad,
      refusal && drawRefusal(desk, refusal),
      state.request && drawConsent(desk, state.request, atStake),
      prompt(),
      drawQueue(outbox, refusal),
    );
    if (onBoard && !board.contains(document.activeElement)) focusAnswers();
    redo.disabled = !state.redo || !online;
    bringIntoView();
  }

  const redo = button("Redo", () => client.post("/redo").then(sync));
  const dock = h("div.dock", null, pad, typing.element, h("div.history", null, button("Undo", undo), redo, told));
  await sync();
  show(
    page,
    gameHeading(game, "Play"),
    h(
      "div.split.playing",
      null,
      board,
      h("div.side", null, dock, scribing && concluding(client, game, sync), sharing(client, game)),
    ),
  );

  bringIntoView();
  const retry = guarded(() => !online && sync());
  const timer = setInterval(retry, 3000);
  addEventListener("online", retry, { signal });
  // The moves would survive a reload, but the page could not come back before the network does.
  addEventListener("beforeunload", (event) => !online && event.preventDefault(), { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  client.watch(
    "include=story",
    signal,
    (entries) => {
      told.textContent = named(game, entries.at(-1).story);
      const arrived = entries.find(outbox.wasTakenBack);
      if (arrived) notify(`“${arrived.text}” had reached the server before you took it back. Undo it there too.`);
      return entries.at(-1).seq > state.version && sync();
    },
    Math.min(since ?? Infinity, state.version - (state.head > 1)),
  );
}
