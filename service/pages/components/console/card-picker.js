// "What came up?": the cards that can lie at a place, likeliest first, and for a real box the words of a new face.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Legend, Schemas } from "../../lib/types.js" */
import { h } from "../../lib/dom.js";
import { fitsFace, nextParts } from "../../lib/face-steps.js";
import { spelt } from "../../lib/move-words.js";
import { button } from "../basics.js";
import { icon } from "../icons.js";
import { lookIn } from "../table/card.js";
import { describeFace } from "./face-form.js";

/** If more known faces fit than `ALL`, only the likeliest are offered until a word narrows them. */
const [ALL, LIKELIEST] = [8, 2];

/**
 * @typedef {object} Asking
 * @property {Legend} legend
 * @property {string[]} said the words of the face so far
 * @property {(said: string[]) => void} say
 * @property {(text: string) => unknown} enter
 * @property {Child} ways the last buttons
 */

/**
 * @param {Schemas["AwaitedCard"]} card
 * @param {Asking} asking
 */
export function cardPicker(card, asking) {
  const { at, possible, forms } = card;
  const { legend, said, enter, ways } = asking;
  const ask = h("p.ask", null, `What came up at ${spelt(at)}?`);
  const missed = !said.length && button("Missed it", () => enter(`show ${at} ?`), { class: "warn" });
  if (forms?.length) return [ask, describing(card, forms, asking, missed)];
  const sorted = possible.toSorted(new Intl.Collator("en", { numeric: true }).compare);
  const faces = sorted.map((face) => tinted(legend, face, () => enter(`show ${at} ${face}`), `show ${at} ${face}`));
  const short = possible.every((face) => face.length < 11);
  return [ask, h(`div.chips.${short ? "even" : ""}`, null, missed, faces, ways)];
}

/**
 * @param {Schemas["AwaitedCard"]} card
 * @param {readonly Schemas["FaceForm"][]} forms
 * @param {Asking} asking
 * @param {Child} missed
 */
function describing(card, forms, { legend, said, say, enter, ways }, missed) {
  const headings = forms.flatMap(({ parts }) => parts.flatMap(({ word }) => word ?? []));
  /** @param {string[]} words */
  const move = (words) => ["show", card.at, ...words].join(" ");
  const fitting = card.possible.filter((face) => fitsFace(forms, said, face));
  const known = fitting.slice(0, fitting.length > ALL ? LIKELIEST : ALL).map((face) => {
    const words = face.split(" ");
    const label = words[0] === "board" ? rowByRow(words.slice(1)) : spelt(words.slice(1).join(" "), headings);
    return tinted(legend, label, () => enter(move(words)), move(words));
  });
  const next = nextParts(forms, said);
  const rows = next.map((one) => {
    if (!one) return null;
    const answers = (one.part.choices ?? []).map((answer) => {
      const words = [...said, ...one.lead, answer];
      const take = () => (nextParts(forms, words).some(Boolean) ? say(words) : enter(move(words)));
      return tinted(legend, spelt(answer), take, move(words));
    });
    const title = said.length || forms.length < 2 ? one.part.label : `A ${one.lead[0]}`;
    return h("div.chips.part", { role: "group", "aria-label": title }, h("span", null, title), answers);
  });
  const done = button("That is all", () => enter(move(said)), { class: "primary", value: move(said) });
  return [
    said.length > 0 && h("p.whose", null, `So far: ${spelt(said.slice(1).join(" "), headings)}`),
    known.length > 0 && h("div.chips.known", null, known),
    rows,
    h(
      "div.chips",
      null,
      next.includes(null) && done,
      missed,
      button("Describe it in a form…", () => describeFace(card, enter), { class: "quiet" }),
      ways,
    ),
  ];
}

/** @param {string[]} spaces */
const rowByRow = (spaces) => spaces.map((space, place) => (place && place % 3 === 0 ? `/ ${space}` : space)).join(" ");

/**
 * @param {Legend} legend
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {string} value the move so far
 */
function tinted(legend, text, onclick, value) {
  const look = lookIn(legend, text);
  const tone = look?.colour && `tinted ${look.colour}`;
  return button([look?.colour && icon(look.icon), text], onclick, { class: tone, value });
}
