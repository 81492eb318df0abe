// Describing a face one printed thing at a time. It needs only the card's forms, so no tap waits for the server.
/** @import { Schemas } from "./types.js" */

/** @typedef {Schemas["FacePart"]} Part */
/** A `part` that can be answered next, with the words that go before its answer. @typedef {{ part: Part, lead: string[] }} Next */

/**
 * What can follow these words of a face. A null says that it can end here.
 * @param {readonly Schemas["FaceForm"][]} forms
 * @param {string[]} said
 * @returns {(Next | null)[]}
 */
export function nextParts(forms, [kind, ...rest]) {
  if (kind) return forms.filter((form) => form.kind === kind).flatMap(({ parts }) => after(parts, rest, []));
  return forms.map(({ kind, parts: [part] }) => ({ part, lead: [kind, ...leadOf(part)] }));
}

/** @param {Part} part */
const leadOf = ({ word }) => (word ? [word] : []);

/**
 * @param {readonly Part[]} parts
 * @param {string[]} left the words that the earlier parts have not accounted for
 * @param {string[]} answers
 * @returns {(Next | null)[]}
 */
function after([part, ...later], left, answers) {
  if (!part) return [null];
  if (part.only_with?.every((word) => !answers.includes(word))) return after(later, left, answers);
  const lead = leadOf(part);
  if (!left.length) return [{ part, lead }, ...(part.optional ? after(later, left, answers) : [])];
  if (part.word && left[0] !== part.word) return after(later, left, answers);
  const given = left.slice(lead.length);
  const end = part.kind === "tally" ? given.findIndex((word) => !part.choices?.includes(word)) : 1;
  if (end < 0) return [{ part, lead: [] }, ...after(later, [], answers)];
  return after(later, given.slice(end), [...answers, ...given.slice(0, end)]);
}

/**
 * Whether a known face fits what has been said. A tally may be tapped in any order.
 * @param {readonly Schemas["FaceForm"][]} forms
 * @param {string[]} said
 * @param {string} face
 */
export function fitsFace(forms, said, face) {
  const words = face.split(" ");
  const tally = forms.find(({ kind }) => kind === said[0])?.parts.find(({ kind }) => kind === "tally");
  const free = said.indexOf(tally?.word ?? "") + 1 || said.length;
  /** @type {(all: string[], word: string) => number} */
  const count = (all, word) => all.slice(free).filter((one) => one === word).length;
  return said.every((word, place) => (place < free ? word === words[place] : count(said, word) <= count(words, word)));
}
