// Playing and scribing, for a phone in one hand: tap the table, then the card that came up.

import { officiates, reach, store, stored } from "./api.js";
import { lookIn } from "./card.js";
import { Completion } from "./completion.js";
import { ask, badge, button, guarded, h, notify, ruleLink, show } from "./dom.js";
import { concluding, gameHeading, sharing } from "./game-panels.js";
import { icon } from "./icons.js";
import { Outbox } from "./outbox.js";
import { named, nameOf } from "./seats.js";
import { drawTable } from "./table.js";

const sansSeat = ({ seat, text }) => (seat ? text.slice(seat.length + 1) : text);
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
  let [online, refusal, choices, place, before] = [true, null, null, null, null];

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
    choices = null;
    notify();
    if (!scribing)
      return client.post("/actions", { text, expected_version: state.version }).then(sync, (error) => sync(error));
    // A new move takes the place of a refused one, unless others are queued behind that.
    if (refusal?.id && outbox.moves.length === 1) outbox.remove(refusal.id);
    outbox.add(text);
    return sync();
  }

  async function sync(failure) {
    try {
      refusal =
        failure instanceof Error ? { ...failure, detail: failure.message } : scribing ? await outbox.send() : null;
      const [now, legal] = await Promise.all([client.get("/state"), client.get("/legal-actions")]);
      if (now.version !== legal.version) return sync(failure);
      if (now.version >= (state?.version ?? 0)) {
        if (now.head !== state?.head) [before, choices] = [state, null];
        [state, actions] = [now, legal.actions.filter((action) => scribing || action.seat === game.you.seat)];
        store("last table", { game, state, actions });
      }
      online = true;
    } catch (error) {
      if (!unreachable(error) || !state) throw error;
      online = false;
    }
    const shows = state.awaiting.cards
      .filter((card) => !card.optional)
      .flatMap((card) => [...card.possible, "?"].map((face) => `show ${card.at} ${face}`));
    typing.learn(online ? [...actions.map((action) => action.text), ...shows] : null, [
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
    if (!online)
      return (
        card.moves &&
        (() =>
          typing.set(
            `${zone.seat ?? (typing.input.value.trim().split(" ")[0] || state.awaiting.seats[0] || game.seats[0])} ${card.moves[0]} `,
          ))
      );
    const found = movesOn(card, zone);
    if (!found.length) return null;
    return () => (found.length === 1 && card.moves.length === 1 ? enter(found[0].text) : choose(found));
  }

  function choose(found) {
    choices = found;
    draw();
    pad.querySelector("button").focus({ preventScroll: true });
  }

  const moveButton = (action) =>
    button(state.awaiting.seats.length > 1 ? named(game, action.text) : named(game, sansSeat(action)), () =>
      enter(action.text),
    );
  const prompt = (text, ...buttons) => [h("p.ask", null, text), h("div.chips", null, buttons)];

  function cardPicker(awaited) {
    const card = awaited.find((one) => one.at === place) ?? awaited[0];
    const elsewhere = awaited
      .filter((one) => one !== card)
      .map((one) => button(`at ${one.at}`, () => ((place = one.at), draw()), { class: "quiet" }));
    const describe = card.open && button("Describe it…", () => (typing.set(`show ${card.at} `), typing.input.focus()));
    const faces = card.possible.toSorted().map((face) => {
      const look = lookIn(state.table.legend ?? {}, face);
      return button([icon(look?.icon), face], () => enter(`show ${card.at} ${face}`), {
        class: look?.colour && `tinted ${look.colour}`,
      });
    });
    const missed = button("Missed it", () => enter(`show ${card.at} ?`), { class: "warn" });
    const short = card.possible.every((face) => face.length < 11);
    return [
      h("p.ask", null, `What came up at ${card.at}?`),
      h(`div.chips.${short ? "even" : ""}`, null, missed, describe, faces, elsewhere),
    ];
  }

  function offers() {
    const cards = state.awaiting.cards.filter((card) => !card.optional);
    if (!online)
      return h(
        "p.ask",
        null,
        badge("offline", "warn"),
        scribing ? "Keep going: moves are kept here and sent later." : "Waiting for the server.",
      );
    if (state.status === "finished")
      return prompt(
        "The game is over.",
        game.seating &&
          h(
            "a.button",
            { href: `#/tournaments/${game.seating.tournament}/table?n=${game.seating.table}` },
            "This table's latest game",
          ),
      );
    if (choices)
      return prompt(
        "Which move?",
        choices.map(moveButton),
        button("Cancel", () => ((choices = null), draw()), { class: "quiet" }),
      );
    if (!actions.length)
      return prompt(
        `Waiting for ${state.awaiting.seats.map((seat) => nameOf(game, seat)).join(", ") || "the scribe"}.`,
      );
    if (cards.length) return cardPicker(cards);
    if (state.awaiting.dice)
      return prompt(
        "What was rolled?",
        actions.map((action) => button(action.action.dice.join(" "), () => enter(action.text))),
      );
    const byVerb = new Map();
    for (const action of actions) byVerb.set(action.action.type, [...(byVerb.get(action.action.type) ?? []), action]);
    const buttons = [...byVerb].map(([verb, alike]) =>
      alike.length > (byVerb.size > 2 ? 1 : 6) ? button(`${verb}…`, () => choose(alike)) : alike.map(moveButton),
    );
    return prompt(
      `${state.awaiting.seats.map((seat) => nameOf(game, seat)).join(", ")}: tap the table, or choose`,
      buttons,
    );
  }

  function refused() {
    const { rule, id: moveId, suspects = [] } = refusal;
    const queued = outbox.moves.find((move) => move.id === moveId);
    const then = (change) => async () => (await change(), sync());
    const amend = (one) =>
      client.post("/amendments", { replace: one.seq, text: `show ${one.at} ${one.instead}`, reason: "mistyped" });
    const edit = async () => outbox.change(moveId, { text: (await ask("The move", queued.text)) ?? queued.text });
    return h(
      "div.refusal",
      { role: "alert" },
      h(
        "p",
        null,
        h("strong", null, `Refused${queued ? ` “${queued.text}”` : ""}: `),
        refusal.detail.replace(/^move '\w+': (text: )?/, ""),
      ),
      rule && h("p", null, ruleLink(rule, game.ruleset), ` ${rule.text}`),
      queued &&
        h(
          "div.chips",
          null,
          rule?.may_stand &&
            game.mode === "table" &&
            button(
              "Let it stand",
              then(() => outbox.change(moveId, { stood: true })),
              { class: "warn" },
            ),
          suspects.map((one) =>
            button(
              `Entry ${one.seq} was ${one.instead}`,
              then(() => amend(one)),
            ),
          ),
          button("Correct it", then(edit)),
          button(
            "Discard it",
            then(() => outbox.remove(moveId)),
          ),
        ),
    );
  }

  function consent({ seq, awaiting, redo }) {
    const answer = (agree) => () => client.post(`/undo-requests/${seq}`, { agree }).then(sync);
    return prompt(
      `${redo ? "A redo" : "An undo"} awaits ${awaiting.map((seat) => nameOf(game, seat)).join(", ")}.`,
      awaiting.includes(game.you.seat) && [button("Agree", answer(true)), button("Refuse", answer(false))],
    );
  }

  async function undo() {
    if (online && outbox.moves.length) await sync();
    outbox.moves.length ? outbox.takeBack() : await client.post("/undo", { expected_version: state.version });
    return sync();
  }

  /** On a phone, what can be tapped next may all be off the screen. */
  function bringIntoView() {
    const targets = [...board.querySelectorAll("button")];
    const { top, left } = dock.getBoundingClientRect();
    const floor = left < board.getBoundingClientRect().right ? top : innerHeight;
    const inView = (target) =>
      target.getBoundingClientRect().top >= 0 && target.getBoundingClientRect().bottom <= floor;
    if (!targets.some(inView)) targets[0]?.scrollIntoView({ block: "center", behavior: "smooth" });
  }

  function draw() {
    const waiting = outbox.moves;
    show(board, drawTable(game, state, { before, tap }));
    show(
      pad,
      refusal && refused(),
      state.request && consent(state.request),
      offers(),
      outbox
        .stranded()
        .map((other) =>
          h(
            "p.queue",
            null,
            badge("unsent", "warn"),
            h("a", { href: `#/games/${other}/play` }, "An earlier game still has moves waiting"),
          ),
        ),
      waiting.length > (refusal ? 1 : 0) &&
        h(
          "p.queue",
          null,
          h("b", null, `${waiting.length} not yet sent: `),
          waiting
            .slice(-3)
            .map((move) => move.text)
            .join(" · "),
        ),
    );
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
