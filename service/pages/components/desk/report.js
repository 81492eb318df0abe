// The audit, as a report to print.
/** @import { Audit, Author, Game, Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { badge, grid, panel } from "../basics.js";
import { named, nameOf } from "../seats.js";

const SECTIONS = /** @type {const} */ ([
  ["disputes", "Disputes"],
  ["rulings", "Rulings"],
  ["stood", "Illegal moves that stood"],
  ["fixes", "Fixes"],
  ["guesses", "Missed cards and rolls"],
  ["amendments", "Amendments"],
  ["undos", "Undos"],
  ["peeks", "Looks at the deal"],
  ["conclusions", "Conclusions"],
  ["notes", "Notes and holds"],
]);

/** @param {Author} by */
export const who = (by) => [by.role, by.seat, by.person].filter(Boolean).join(" ");

/**
 * @param {Game} game
 * @param {Audit} audit
 */
export function drawReport(game, audit) {
  const points = game.seats.map((seat) => [
    nameOf(game, seat),
    audit.result?.places[seat] ?? "–",
    audit.result?.scores[seat],
    audit.points[seat]?.map((line) => `${line.points} ${line.source}`).join("; "),
  ]);
  const sections = SECTIONS.filter(([name]) => audit[name].length).map(([name, title]) => {
    const rows = audit[name].map((finding) => findingRow(game, name, finding));
    return [h("h3", null, title), grid(title, ["Entry", "When", "Who", "What"], rows)];
  });
  return panel(
    "Report",
    grid("Points", ["Player", "Place", "Score", "From"], points),
    sections.length ? sections : h("p.quiet", null, "Nothing was undone, guessed, amended or disputed."),
    h("p.receipt", null, `Game ${audit.id}. Receipt ${audit.version}:${audit.hash}`),
  );
}

/**
 * @param {Game} game
 * @param {(typeof SECTIONS)[number][0]} section
 * @param {Schemas["Finding"]} finding
 */
function findingRow(game, section, { seq, time, by, story, reason, waived, seen, in_force }) {
  const what = [
    named(game, story),
    reason && ` Why: ${reason}`,
    waived.length > 0 && ` Broke ${waived.join(", ")}.`,
    section === "amendments" && seen.length > 0 && ` Seen: ${seen.join(", ")}.`,
    " ",
    !in_force && badge(section === "disputes" ? "settled" : "no longer in force"),
  ];
  return [seq, new Date(time).toLocaleTimeString(), who(by), what];
}
