// The audit, as a report to print.
/** @import { Author, Game, Schemas } from "../../lib/types.js" */
/** @import { Desk } from "./desk.js" */
import { h } from "../../lib/dom.js";
import { nameOf, said, spelt } from "../../lib/move-words.js";
import { judges, officiates } from "../../lib/roles.js";
import { badge, button, grid, list, panel } from "../basics.js";
import { named } from "../seats.js";
import { statusBadge } from "../summary.js";
import { drawTimes } from "./times.js";

const SECTIONS = /** @type {const} */ ([
  ["disputes", "Disputes"],
  ["rulings", "Rulings"],
  ["stood", "Illegal moves that stood"],
  ["fixes", "Fixes"],
  ["guesses", "Missed cards and rolls"],
  ["amendments", "Amendments"],
  ["undos", "Undos"],
  ["peeks", "Looks at the deal"],
  ["renamings", "Names changed or erased"],
  ["conclusions", "Conclusions"],
  ["notes", "Notes and holds"],
  ["erasures", "Words struck out or erased"],
  ["cuts", "Cuts of the deck"],
]);

const ORIGINS = {
  chosen: "The seed was chosen by whoever opened the game, who could have tried others first.",
  drawn: "The seed was drawn by the host's service; the players did not cut.",
  cut: "The deal follows from the host's secret and the cuts of the deck.",
};
const DOUBTFUL_CUT = " Not every cut was made of a player's own words on their own phone, so see the cuts below.";

/** @type {(game: Game, by: Author) => string} */
export const who = (game, { role, seat, person }) => {
  const party = seat ? nameOf(game, seat) : role;
  return person && person !== party ? `${person} (${party})` : party;
};

/** With the date and the time zone, since a printed report is read elsewhere and later. */
const WHEN = new Intl.DateTimeFormat(undefined, {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "2-digit",
  minute: "2-digit",
  timeZoneName: "short",
});

/** What a finding is called once it is no longer in force. @type {Record<string, string>} */
const PAST = { disputes: "settled", notes: "erased" };

/** @param {Desk} desk */
export function drawReport(desk) {
  const { game, audit, frames } = desk;
  const points = game.seats.map((seat) => [
    [nameOf(game, seat), " ", statusBadge(game, seat)],
    audit.result?.places[seat] ?? "–",
    audit.result?.scores[seat],
    audit.points[seat]?.map((line) => `${line.source.replace(/(?<=\p{L})-/gu, " ")}: ${line.points}`).join("; "),
  ]);
  // A frame leaves out the passing of the turn. A move that is no longer in force has no frame.
  const stories = new Map(frames.map(({ seq, story }) => [seq, story]));
  /** @param {Schemas["Finding"]} finding */
  const told = ({ seq, summary }) => stories.get(seq) ?? summary;
  const sections = SECTIONS.filter(([name]) => audit[name].length).map(([name, title]) => {
    // The last cut's frame tells the whole deal, which would bury who entered it.
    const items = audit[name].map((one) => [
      drawFinding(game, name, { ...one, story: name === "cuts" ? named(game, one.story) : told(one) }),
      name === "notes" && strikeButton(desk, one),
    ]);
    return h(`div.findings.${name}`, { role: "group", "aria-label": title }, h("h3", null, title), list("ul", items));
  });
  return panel(
    "Report",
    h("p", null, `This game of ${audit.ruleset_name} was opened on ${WHEN.format(new Date(game.created))}.`),
    audit.seed_origin && h("p", null, ORIGINS[audit.seed_origin], audit.cuts.some((cut) => cut.reason) && DOUBTFUL_CUT),
    grid("Points", ["Player", "Place", "Score", "From"], points),
    drawTimes(game, audit),
    sections.length ? sections : h("p.quiet", null, "Nothing was undone, guessed, amended or disputed."),
    h("p.receipt", null, `Game ${audit.id}. Receipt ${audit.version}:${audit.hash}`),
  );
}

/**
 * @param {Desk} desk
 * @param {Schemas["Finding"]} finding a note, or a hold or resumption, which is on no move
 */
function strikeButton(desk, { seq, by, origin, in_force }) {
  const allowed = judges(by) ? judges(desk.game.you) : officiates(desk.game.you);
  if (!(origin && in_force && allowed)) return null;
  async function strike() {
    if (!confirm("The words of this note will be erased for good. The record will show that it was struck out."))
      return;
    await desk.client.delete("/notes/{seq}", { path: { seq } });
    await desk.refresh();
  }
  return h("p.screen", null, button("Strike out", strike, { "aria-label": `Strike out the note in entry ${seq}` }));
}

/**
 * @param {Game} game
 * @param {(typeof SECTIONS)[number][0]} section
 * @param {Schemas["Finding"]} finding
 */
function drawFinding(game, section, finding) {
  const { seq, time, by, story, reason, broke = [], seen, in_force, move, origin, changes, outcome } = finding;
  const number = move === seq ? `Move ${origin}` : `Entry ${seq}`;
  const what = [
    story,
    reason && (section === "cuts" ? [" ", badge(named(game, reason), "warn")] : ` Why: ${reason}`),
    broke.length > 0 && ` Broke “${broke.join("”, “")}”.`,
    " ",
    finding.effect_stays
      ? badge("superseded, but its effect stays", "warn")
      : !in_force && badge(PAST[section] ?? "no longer in force"),
  ];
  const rows = changes.map((change) => changeRow(game, change));
  return [
    h("p.quiet", null, `${number} · ${WHEN.format(new Date(time))} · ${who(game, by)}`),
    h("p", null, what),
    outcome && h("p", null, outcome),
    rows.length > 0 && grid(`Changes of entry ${seq}`, ["Move", "Was", "Became"], rows),
    section === "amendments" && seen.length > 0 && h("p", null, `Seen: ${seen.map((one) => spelt(one)).join(", ")}.`),
  ];
}

/**
 * @param {Game} game
 * @param {Schemas["Change"]} change
 */
function changeRow(game, { origin, was, became, after, was_deed, became_deed }) {
  const placed = !was || was === became ? `, after move ${after}` : "";
  return [
    origin,
    was ? (was_deed ?? said(game, was)) : "(not there)",
    became ? (became_deed ?? said(game, became)) + placed : "(deleted)",
  ];
}
