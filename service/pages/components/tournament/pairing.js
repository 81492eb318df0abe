// Pairing the next round: what is asked for, and a preview of it before it counts.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Values } from "../forms.js" */
/** @import { Office } from "./rounds.js" */
import { h, show } from "../../lib/dom.js";
import { present } from "../../lib/values.js";
import { button, buttons, grid, panel } from "../basics.js";
import { choice, field, form } from "../forms.js";
import { byHand } from "./by-hand.js";
import { caution } from "./dialog.js";
import { playerName, playerNames } from "./heading.js";
import { reopenedGames } from "./standings.js";

/** @type {Option<string>[]} */
const METHODS = [
  ["swiss", "Swiss"],
  ["rating", "By the members' ratings"],
  ["random", "Random"],
  ["final", "A final: the best only"],
];

/**
 * Gives the panel, and what brings it up to date.
 * @param {Office} office
 */
export function pairing(office) {
  const [preview, waiting] = [h("div"), h("div")];
  const hand = byHand(office, () => show(preview));
  const top = field("How many play", "top", { type: "number", min: 1, value: office.tournament.table_size });
  const minutes = field("Minutes", "minutes", { type: "number", min: 1, placeholder: office.tournament.minutes });
  /** @param {string} method */
  function offer(method) {
    top.hidden = method !== "final";
    hand.element.hidden = method === "final";
  }
  offer("swiss");
  let next = 0;

  /** @type {(values: Values) => Schemas["NewRound"]} */
  function request(values) {
    const round = { round: next, minutes: values.minutes ? Number(values.minutes) : undefined };
    if (values.method === "final") return { ...round, top: Number(values.top) };
    if (values.method === "rating") return { ...round, by_rating: true, ...hand.fixed };
    return { ...round, method: values.method === "random" ? "random" : "swiss", ...hand.fixed };
  }
  const fields = [choice("Pairing", "method", METHODS, null, offer), top, minutes, hand.element];
  const asking = form(fields, "Preview", async (values) => {
    show(preview);
    await office.refresh();
    const body = request(values);
    showPreview(office, preview, body, await tryOut(office, body));
  });
  asking.addEventListener("input", () => show(preview));

  function draw() {
    if (next !== office.tournament.rounds.length + 1) {
      next = office.tournament.rounds.length + 1;
      show(preview);
      asking.reset();
      // Later rounds go by the standings.
      present(asking.querySelector("option[value=rating]")).toggleAttribute("disabled", next > 1);
      offer("swiss");
      hand.clear();
      hand.element.open = false;
      present(asking.querySelector(".primary")).textContent = `Preview round ${next}`;
    }
    hand.draw();
    // While a round is being played, it has the top of the page.
    const latest = office.tournament.rounds.at(-1);
    const playing = latest?.closed === false && latest.tables.some(({ summary }) => summary?.status !== "finished");
    asking.hidden = playing;
    show(waiting, playing && h("p.quiet", null, `Round ${next} can be paired once every table has its result.`));
  }
  return { element: panel("", waiting, asking, preview), draw };
}

/**
 * @param {Office} office
 * @param {Schemas["NewRound"]} body
 */
async function tryOut({ client }, body) {
  const answer = await client.post("/rounds", body, { query: { dry_run: true } });
  // The schema's first answer is a paired round's, and a dry run gives its second.
  return /** @type {Schemas["PreviewedRound"]} */ (answer);
}

/** @type {(tournament: Office["tournament"], level: Schemas["Level"]) => HTMLElement} */
function tieBroken(tournament, { seated, out, by }) {
  const level = playerNames(tournament, [...seated, ...out]);
  return caution(
    by === "seed"
      ? `Level in the last round: ${level}. The higher seed goes on: ${playerNames(tournament, seated)}. `
      : `Level for the last seat: ${level}. Whoever was entered first is seated. `,
    "To settle it another way, pair the round and then swap players.",
  );
}

/**
 * @param {Office} office
 * @param {HTMLElement} place
 * @param {Schemas["NewRound"]} body
 * @param {Awaited<ReturnType<typeof tryOut>>} shown
 */
function showPreview(office, place, body, shown, { changed = false } = {}) {
  const { client, tournament } = office;
  async function pair() {
    const now = await tryOut(office, body);
    if (JSON.stringify(now) !== JSON.stringify(shown)) {
      await office.refresh();
      return showPreview(office, place, body, now, { changed: true });
    }
    await client.post("/rounds", body);
    await office.refresh();
  }
  /** @param {string} id */
  const named = (id) => playerName(tournament, id) + (id in shown.seeds ? ` (seed\u00a0${shown.seeds[id]})` : "");
  const rows = shown.tables.map(({ table, seats }) => [table, seats.map(named).join(", ")]);
  show(
    place,
    h("h2", null, `Preview of round ${shown.round}`),
    changed && caution("The players or results have changed, and so has the pairing. Check it again."),
    reopenedGames(shown.reopened),
    shown.level.map((level) => tieBroken(tournament, level)),
    grid("Preview", ["Table", "Players, in playing order"], rows),
    h("p", null, shown.byes.length ? `Bye: ${playerNames(tournament, shown.byes)}` : "Nobody has a bye."),
    h("p.quiet", null, "Nothing counts until you pair it."),
    buttons(
      button(`Pair round ${shown.round}`, pair, { class: "primary" }),
      button("Discard the preview", () => show(place)),
    ),
  );
  place.scrollIntoView({ block: "nearest" });
}
