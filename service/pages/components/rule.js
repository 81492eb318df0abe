// A rule in words: what the printed rules say and, apart from that, how we read them.
/** @import { Schemas } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { badge, prose } from "./basics.js";

/**
 * The parts of a rule. In a refusal, one of them `decides`.
 * @param {Schemas["Rule"]} rule
 */
function partsOf({ basis, text, section, interpretation, decided_by }) {
  const book = section ? `The book (${section})` : "The book";
  const label = { source: book, ruling: "Our ruling", house: "House rule" }[basis];
  const byAddition = Boolean(interpretation) && decided_by === "interpretation";
  const first = { label, text, decides: Boolean(decided_by) && !byAddition };
  return interpretation ? [first, { label: "Our interpretation", text: interpretation, decides: byAddition }] : [first];
}

/** The whole rule. @param {Schemas["Rule"]} rule */
export const drawRule = (rule) =>
  partsOf(rule).map(({ label, text, decides }) =>
    h("p", null, h("b", null, `${label}: `), prose(text), decides && [" ", badge("decides this case", "warn")]),
  );

/** Only the part that decides a refusal, where room is short. @param {Schemas["Rule"]} rule */
export function drawDeciding(rule) {
  const parts = partsOf(rule);
  const { label, text } = parts.find(({ decides }) => decides) ?? parts[0];
  return [`${label}: `, prose(text)];
}
