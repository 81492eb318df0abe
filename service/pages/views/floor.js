// The floor: the open calls of all tables, for a tournament's judges.
/** @import { Schemas, StreamFrame, Tournament, Visit } from "../lib/types.js" */
import { badge, button, buttons, list, panel } from "../components/basics.js";
import { field, tick } from "../components/forms.js";
import { notify } from "../components/notice.js";
import { playerName, playerNames, tournamentHeading } from "../components/tournament/heading.js";
import { staleBanner } from "../components/unreachable.js";
import { Client } from "../lib/api.js";
import { Bell } from "../lib/bell.js";
import { h, show } from "../lib/dom.js";
import { duration } from "../lib/durations.js";
import { reachTournament } from "../lib/reach.js";
import { anyNews, followTournament } from "../lib/sources.js";
import { store, stored } from "../lib/storage.js";
import { present } from "../lib/values.js";

/** @typedef {Schemas["OpenCall"]} Call */

/** @type {(call: { game?: string | null, seq: number, time: string }) => string} */
const keyOf = ({ game, seq, time }) => `${game} ${seq} ${time}`;

/** @param {Visit} visit */
export async function floorView({ page, id, signal }) {
  const reached = await reachTournament(id);
  const [client] = reached;
  const [bell, known] = [new Bell(), new Set()];
  /** @param {string[]} keys */
  function ringForNew(keys) {
    if (keys.some((key) => !known.has(key))) bell.ring();
    for (const key of keys) known.add(key);
  }
  /** A tab that nobody is looking at reads nothing, so the stream rings too. @param {unknown[]} news */
  function hear(news) {
    ringForNew(/** @type {StreamFrame[]} */ (news).filter(({ kind }) => kind === "dispute").map(keyOf));
    return true;
  }
  const read = async () => ({ ...(await client.get("/calls")), readAt: performance.now() });
  const live = await followTournament(reached, signal, read, { ...anyNews(client), hear });

  const naming = field("Your name", "judge", { value: stored("judge's name") ?? "", maxlength: 40 });
  const name = present(naming.querySelector("input"));
  name.addEventListener("input", () => store("judge's name", name.value.trim()));
  const ringing = tick("Ring for a new call", "ring");
  ringing.addEventListener("change", () => bell.turn(present(ringing.querySelector("input")).checked));

  /** @param {Call} call */
  async function takeOrHandBack({ game, taken }) {
    const [table, judge] = [new Client(client.token, "/v1/games/{id}", game), name.value.trim()];
    if (!taken && !judge) {
      name.focus();
      return notify("Give your name first, so that the other judges know who has gone.");
    }
    // This button takes the place of Take, perhaps just as that is pressed.
    if (taken && taken.judge !== judge && !confirm(`${taken.judge} has taken this call. Hand it back for them?`))
      return;
    notify();
    try {
      await (taken ? table.delete("/takings/{seq}", { path: { seq: taken.seq } }) : table.post("/takings", { judge }));
    } finally {
      await live.wake();
    }
  }

  const calls = live.part(({ tournament, calls }) =>
    calls.length
      ? list(
          "ol.calls",
          calls.map((call) => drawCall(tournament, call, takeOrHandBack)),
        )
      : h("p", null, "No table is waiting for a judge."),
  );
  // The times are written in apart, so that a button is not drawn again under a finger.
  function tellTimes() {
    const since = (performance.now() - live.value.readAt) / 1000;
    for (const [place, time] of calls.querySelectorAll(".waited").entries())
      time.textContent = duration(live.value.calls[place].waited + since);
  }
  const top = live.part(({ tournament }) => tournamentHeading(tournament, "Floor"));
  await live.draws(({ calls }) => {
    ringForNew(calls.map(keyOf));
    tellTimes();
  });
  const ticking = setInterval(tellTimes, 1000);
  const leave = () => (clearInterval(ticking), bell.turn(false));
  if (signal.aborted) leave();
  signal.addEventListener("abort", leave);
  show(page, top, staleBanner(live), h("div.filters", null, naming, ringing), panel("Open calls", calls));
}

/**
 * @param {Tournament} tournament
 * @param {Call} call
 * @param {(call: Call) => Promise<void>} press
 */
function drawCall(tournament, call, press) {
  const { game, round, table, move, reason, seat, taken } = call;
  const seats = tournament.rounds.flatMap((one) => one.tables).find((one) => one.game === game)?.seats ?? [];
  return h(
    "div",
    // The taking is named, so that the button is made again for a new one by the same judge.
    { role: "group", "aria-label": `Table ${table}`, "data-taking": taken?.seq ?? 0 },
    h("h3", null, `Table ${table} `, taken ? badge(`Taken by ${taken.judge}`, "good") : badge("Waiting", "warn")),
    h("p", null, seat && `${playerName(tournament, seat)}: `, reason),
    h("p.quiet", null, "Called ", h("span.waited"), ` ago in round ${round}. `, playerNames(tournament, seats)),
    buttons(
      button(taken ? "Hand back" : "Take", () => press(call), { class: taken ? "" : "primary" }),
      h("a", { href: `#/games/${game}/judge?move=${move}` }, "Open the desk"),
    ),
  );
}
