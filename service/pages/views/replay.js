// The replay: the table beside the moves. All frames are loaded at once, so a step needs no request.

import { reach, signIn } from "../lib/api.js";
import { scoreChart } from "../components/replay/chart.js";
import { area, ask, badge, button, field, folded, form, h, notify, show } from "../lib/dom.js";
import { gameHeading, sharing } from "../components/game-panels.js";
import { named } from "../components/seats.js";
import { drawTable } from "../components/table/table.js";

export async function loadFrames(client, from = 1) {
  const frames = [];
  for (let page; from; from = page.next) frames.push(...(page = await client.get(`/replay?from=${from}`)).frames);
  return frames;
}

export async function replayView(page, id, query, signal) {
  const [client, game] = await reach("games", id);
  const [board, moves, chartBox, told] = [
    h("div.board"),
    h("div.moves", { tabindex: 0, role: "group", "aria-label": "Moves" }),
    h("div"),
    h("p.told", { "aria-live": "polite" }),
  ];
  const slider = h("input", { type: "range", min: 0, "aria-label": "Move", oninput: () => go(Number(slider.value)) });
  const auto = button("Autoplay", toggle, { class: "primary" });
  const entries = [];
  let frames = await loadFrames(client);
  let [index, items, timer, point] = [0, [], null, null];

  function go(to) {
    index = Math.max(0, Math.min(frames.length - 1, to));
    const frame = frames[index];
    show(board, drawTable(game, frame.state, { before: frames[index - 1]?.state }));
    show(told, storyOf(game, frame));
    slider.value = index;
    point(index);
    moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    items[index].setAttribute("aria-current", "step");
    moves.scrollTop = items[index].offsetTop - moves.clientHeight / 2;
    if (!signal.aborted) history.replaceState(null, "", `#/games/${id}?move=${frame.seq}`);
  }

  function toggle() {
    if (!timer && index === frames.length - 1) go(0);
    timer = timer
      ? clearInterval(timer)
      : setInterval(() => (index < frames.length - 1 ? go(index + 1) : toggle()), 900);
    auto.textContent = timer ? "Pause" : "Autoplay";
  }

  function list() {
    const marks = marksByMove(game, frames, entries);
    items = frames.map((frame, place) =>
      h(
        `button.move.${frame.seat ? `seat-${game.seats.indexOf(frame.seat)}` : "aside"}`,
        { type: "button", tabindex: -1, onclick: () => go(place) },
        h("span.seq", null, frame.seq),
        h(
          "span",
          null,
          storyOf(game, frame),
          frame.guess && badge("guess", "warn"),
          frame.waived.length > 0 && badge(`stood: ${frame.waived.join(", ")}`, "warn"),
        ),
      ),
    );
    show(
      moves,
      frames.map((frame, place) => [
        frame.turn !== frames[place - 1]?.turn && h("h2", null, named(game, frame.turn)),
        items[place],
        marks.get(frame.seq),
      ]),
    );
    const [chart, cursor] = scoreChart(game, frames, go);
    show(chartBox, chart);
    [point, slider.max] = [cursor, frames.length - 1];
  }

  let version = game.version;
  async function follow(news) {
    const fresh = news.filter((entry) => entry.seq > version);
    const atEnd = index === frames.length - 1;
    if (fresh.length) {
      frames = fresh.every((entry) => entry.action)
        ? [...frames, ...(await loadFrames(client, frames.at(-1).seq + 1))]
        : await loadFrames(client);
      version = fresh.at(-1).seq;
    }
    for (const entry of news) entries[entry.seq] = entry;
    if (
      !fresh.length &&
      news.every((entry) => entry.action || entry.seq === 1) &&
      !news.some((entry) => entry.replaces)
    )
      return;
    list();
    go(atEnd ? frames.length - 1 : index);
  }

  function onkeydown(event) {
    const typing = event.target.matches("input, textarea, select") && !(event.target === slider && event.key === " ");
    if (typing || event.altKey || event.ctrlKey || event.metaKey) return;
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: Infinity }[event.key];
    const spacebar = event.key === " " && !event.target.matches("button:not(.move), summary");
    if (to === undefined && !spacebar) return;
    event.preventDefault();
    spacebar ? toggle() : go(to);
  }

  async function whatIf() {
    const fork = await client.post("/forks", { at: frames[index].seq });
    signIn(fork.tokens.judge);
    location.hash = `#/games/${fork.id}/play`;
  }

  async function remark({ text, person }, pressed, filled) {
    const body = { move: frames[index].seq, person: person || null };
    await (pressed === "Dispute it"
      ? client.post("/disputes", { ...body, reason: text })
      : client.post("/notes", { ...body, text }));
    filled.reset();
  }

  const step = (label, sign, to) => button(sign, () => go(to()), { "aria-label": label, title: label });
  const controls = h(
    "div.controls",
    null,
    slider,
    h(
      "div.buttons",
      null,
      step("First move", "|‹", () => 0),
      step("Previous move", "‹", () => index - 1),
      auto,
      step("Next move", "›", () => index + 1),
      step("Last move", "›|", () => Infinity),
    ),
  );
  const extras = h(
    "div.buttons",
    null,
    button("What if, from here", () => (client.token ? whatIf() : notify("Sign in to start a what-if game."))),
    button("Link to this move", () => ask("The link to this move", location.href, { readonly: true })),
  );
  const remarks =
    client.token &&
    folded(
      "A note on this move",
      form(
        [area("Note or complaint", "text", { required: true }), field("Your name", "person")],
        game.you.role === "viewer" ? "Add the note" : ["Dispute it", "Add the note"],
        remark,
      ),
    );
  show(
    page,
    gameHeading(game, "Replay"),
    h(
      "div.split",
      null,
      board,
      h("div.side", null, h("div.dock", null, told, controls), chartBox, moves, extras, remarks, sharing(client, game)),
    ),
  );
  list();
  const wanted = Number(query.get("move"));
  go(wanted ? frames.findLastIndex((frame) => frame.seq <= wanted) : game.status === "playing" ? Infinity : 0);
  addEventListener("keydown", onkeydown, { signal });
  signal.addEventListener("abort", () => clearInterval(timer));
  client.watch("include=story", signal, follow);
}

/** The deed, and more quietly what came of it. */
function storyOf(game, { seq, story }) {
  const [, deed, rest] = (seq > 1 ? story : "The game is set up.").match(/^(.*?(?:\. |$))(.*)$/s);
  return [named(game, deed), h("span.sequel", null, named(game, rest))];
}

/** What else the log has (undone moves, notes, rulings), by the move in force that it comes after. */
function marksByMove(game, frames, entries) {
  const current = new Map();
  for (const { seq } of frames) for (let at = seq; at; at = entries[at]?.replaces) current.set(at, seq);
  const marks = new Map();
  let head = 1;
  for (const entry of entries.filter(Boolean)) {
    head = entry.action ? entry.seq : (entry.head ?? head);
    if (entry.action || ["open", "access", "ignored"].includes(entry.kind)) continue;
    const event = entry.events.at(-1);
    let at = event.move ?? event.target ?? head;
    while (at && !current.has(at)) at = entries[at]?.parent;
    const undone =
      entry.kind === "undo" && event.moves.map((seq) => h("del", null, named(game, entries[seq]?.text ?? "")));
    const mark = h(
      "p.mark",
      null,
      badge(entry.kind, ["dispute", "ruling"].includes(entry.kind) ? "warn" : ""),
      named(game, entry.story),
      undone,
    );
    marks.set(current.get(at), [...(marks.get(current.get(at)) ?? []), mark]);
  }
  return marks;
}
