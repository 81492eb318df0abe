// One card, tile or square of the table view.
import { h } from "../../lib/dom.js";
import { icon } from "../icons.js";
import { nameOf, pawn } from "../seats.js";

export const lookOf = (legend, word) => (Object.hasOwn(legend, word) ? legend[word] : null);

/** The look of the first word in a text that has one. */
export const lookIn = (legend, text) =>
  text
    .split(/[ -]/)
    .map((word) => lookOf(legend, word))
    .find(Boolean);

/** `kind` is `card`, `square` or `crossing`. A card with an `onclick` is a button. */
export function drawCard({ game, legend }, zone, card, kind, changed, onclick) {
  const marks = { blank: !card.id && !card.hidden, back: card.hidden, spent: card.spent, guess: card.guess, changed };
  const classes = [kind, card.colour, ...Object.keys(marks).filter((mark) => marks[mark])].join(".");
  const pieces = (card.pieces ?? []).map((seat) => pawn(game, seat));
  const face = {
    crossing: () => pieces,
    square: () => (pieces.length ? pieces : icon(card.icon) || (card.label ?? "").slice(0, 2)),
    card: () => [faceOf(card, legend), pieces],
  }[kind]();
  const description = describe(game, zone, card, changed);
  if (!onclick) return h(`div.${classes}`, { title: description, role: "img", "aria-label": description }, face);
  return h(
    `button.${classes}`,
    { type: "button", title: description, onclick },
    h("span.spoken", null, description),
    h("span.face", { "aria-hidden": "true" }, face),
  );
}

function describe(game, zone, card, changed) {
  const what = card.label || card.id || (card.hidden ? "face down" : "empty");
  const facts = Object.entries(card.facts ?? {}).map((fact) => fact.join(" "));
  const marks = [card.count > 1 && `${card.count} of them`, card.spent && "used", card.guess && "a guess"];
  const pieces = (card.pieces ?? []).map((seat) => nameOf(game, seat));
  return [
    zone.kind === "pile" && zone.label,
    card.at,
    what !== card.at && what,
    ...facts,
    ...marks,
    ...pieces,
    changed && "changed",
  ]
    .filter(Boolean)
    .join(", ");
}

/** Numbers that the legend explains go into the corner; other facts are tags along the bottom. */
function faceOf(card, legend) {
  const facts = Object.entries(card.facts ?? {});
  const isFigure = ([name, value]) => lookOf(legend, name) && /^[\d/]+$/.test(value);
  const figures = facts.filter(isFigure).map(([name, value]) => h("span.figure", null, icon(legend[name].icon), value));
  const tags = facts
    .filter((fact) => !isFigure(fact))
    .map(([name, value]) => [
      !lookOf(legend, name) && h("span.caption", null, name),
      String(value)
        .split(", ")
        .map((part) => h(`span.tag.${lookIn(legend, part)?.colour ?? "plain"}`, null, part.replaceAll("-", " "))),
    ]);
  return [
    h("span.corner", null, figures, card.at && h("span.at", null, card.at)),
    h("span.art", null, icon(card.icon)),
    card.label && h("span.title", null, card.label),
    (tags.length > 0 || card.guess) && h("span.tags", null, tags, card.guess && h("span.tag.gold", null, "a guess")),
    card.count > 1 && h("span.count", null, `×${card.count}`),
  ];
}
