// The audit, as a report to print.
/** @import { Audit, Author, Frame, Game, Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { retold, said, spelt } from "../../lib/move-words.js";
import { badge, grid, list, panel } from "../basics.js";
import { named, nameOf } from "../seats.js";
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

/**
 * @param {Game} game
 * @param {Audit} audit
 * @param {Frame[]} frames
 */
export function drawReport(game, audit, frames) {
  const points = game.seats.map((seat) => [
    nameOf(game, seat),
    audit.result?.places[seat] ?? "–",
    audit.result?.scores[seat],
    audit.points[seat]?.map((line) => `${line.points} ${line.source.replace(/(?<=\p{L})-/gu, " ")}`).join("; "),
  ]);
  // The audit has a move in notation, and its frame has it in words. A move that is no longer in force has no frame.
  const stories = new Map(frames.map(({ seq, story }) => [seq, story]));
  /** @param {Schemas["Finding"]} finding */
  const told = ({ seq, move, story }) => stories.get(seq) ?? (move === seq ? said(game, story) : story);
  const sections = SECTIONS.filter(([name]) => audit[name].length).map(([name, title]) => {
    // The last cut's frame tells the whole deal, which would bury who entered it.
    const items = audit[name].map((one) =>
      drawFinding(game, name, { ...one, story: name === "cuts" ? named(game, one.story) : told(one) }),
    );
    return h(`div.findings.${name}`, { role: "group", "aria-label": title }, h("h3", null, title), list("ul", items));
  });
  return panel(
    "Report",
    h("p", null, `The game was opened on ${WHEN.format(new Date(game.created))}.`),
    audit.seed_origin && h("p", null, ORIGINS[audit.seed_origin], audit.cuts.some((cut) => cut.reason) && DOUBTFUL_CUT),
    grid("Points", ["Player", "Place", "Score", "From"], points),
    drawTimes(game, audit),
    sections.length ? sections : h("p.quiet", null, "Nothing was undone, guessed, amended or disputed."),
    h("p.receipt", null, `Game ${audit.id}. Receipt ${audit.version}:${audit.hash}`),
  );
}

/**
 * @param {Game} game
 * @param {(typeof SECTIONS)[number][0]} section
 * @param {Schemas["Finding"]} finding
 */
function drawFinding(game, section, { seq, time, by, story, reason, waived, seen, in_force, move, origin, changes }) {
  const number = move === seq ? `Move ${origin}` : `Entry ${seq}`;
  const what = [
    // An amendment's story opens with what its table has, and ends with the reason.
    changes.length ? retold(game, story.replace(/^.*?(?=The record is amended)/s, "")) : story,
    reason && (section === "cuts" ? [" ", badge(named(game, reason), "warn")] : ` Why: ${reason}`),
    waived.length > 0 && ` Broke ${waived.join(", ")}.`,
    section === "amendments" && seen.length > 0 && ` Seen: ${seen.map((one) => spelt(one)).join(", ")}.`,
    " ",
    !in_force && badge(section === "disputes" ? "settled" : "no longer in force"),
  ];
  const rows = changes.map((change) => changeRow(game, change));
  return [
    h("p.quiet", null, `${number} · ${WHEN.format(new Date(time))} · ${who(game, by)}`),
    h("p", null, what),
    rows.length > 0 && grid(`Changes of entry ${seq}`, ["Move", "Was", "Became"], rows),
  ];
}

/**
 * @param {Game} game
 * @param {Schemas["Change"]} change
 */
function changeRow(game, { origin, was, became, after }) {
  const placed = !was || was === became ? `, after move ${after}` : "";
  return [origin, was ? said(game, was) : "(not there)", became ? said(game, became) + placed : "(deleted)"];
}
