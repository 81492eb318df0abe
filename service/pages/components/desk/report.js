// The audit, as a report to print.
import { badge, grid, h, panel } from "../../lib/dom.js";
import { named, nameOf } from "../seats.js";

const SECTIONS = {
  disputes: "Disputes",
  rulings: "Rulings",
  stood: "Illegal moves that stood",
  guesses: "Missed cards and rolls",
  amendments: "Amendments",
  undos: "Undos",
  peeks: "Looks at the deal",
  conclusions: "Conclusions",
  notes: "Notes and holds",
};

export const who = (by) => [by.role, by.seat, by.person].filter(Boolean).join(" ");

export function reportOf(game, audit) {
  const points = game.seats.map((seat) => [
    nameOf(game, seat),
    audit.result.places[seat] ?? "–",
    audit.result.scores[seat],
    audit.points[seat].map((line) => `${line.points} ${line.source}`).join("; "),
  ]);
  const sections = Object.entries(SECTIONS)
    .filter(([name]) => audit[name].length)
    .map(([name, title]) => [
      h("h3", null, title),
      grid(
        title,
        ["Entry", "When", "Who", "What"],
        audit[name].map((one) => [
          one.seq,
          new Date(one.time).toLocaleTimeString(),
          who(one.by),
          [
            named(game, one.story),
            one.reason && ` Why: ${one.reason}`,
            one.waived.length > 0 && ` Broke ${one.waived.join(", ")}.`,
            name === "amendments" && one.seen.length > 0 && ` Seen: ${one.seen.join(", ")}.`,
            " ",
            !one.in_force && badge(name === "disputes" ? "settled" : "no longer in force"),
          ],
        ]),
      ),
    ]);
  return panel(
    "Report",
    grid("Points", ["Player", "Place", "Score", "From"], points),
    sections.length ? sections : h("p.quiet", null, "Nothing was undone, guessed, amended or disputed."),
    h("p.receipt", null, `Game ${audit.id}. Receipt ${audit.version}:${audit.hash}`),
  );
}
