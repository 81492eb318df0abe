// Asks for a move at any point of the game, with the console's pickers.
/** @import { Frame, Game, GameClient, Schemas, State } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { said, shownBy } from "../../lib/move-words.js";
import { Steps } from "../../lib/steps.js";
import { withSeats } from "../../lib/vocabulary.js";
import { field, form } from "../forms.js";
import { Offers } from "./offers.js";

/**
 * A gap in the record: `after` one of the `frames`, in place of the next one if that is `replaced`.
 * @typedef {object} Gap
 * @property {GameClient} client
 * @property {Game} game
 * @property {Frame[]} frames all the moves in force
 * @property {Frame} after
 * @property {Frame} [replaced]
 * @property {Schemas["SentEdit"][]} edits those gathered so far
 */

const MOST_EDITS = 200;

/**
 * The edits that come before a gap.
 * @param {Gap} gap
 */
function earlierEdits({ frames, after, edits }) {
  const earlier = frames.slice(0, frames.indexOf(after) + 1).flatMap(({ seq, origin }) => [seq, origin]);
  return edits.filter((edit) => earlier.includes(edit.replace ?? edit.delete ?? edit.insert_after ?? 0));
}

/**
 * The choices for a gap, once the edits so far are made.
 * @param {Gap} gap
 * @param {string} begun
 */
export function choicesIn(gap, begun) {
  const { client, after } = gap;
  const edits = earlierEdits(gap);
  if (!edits.length) return client.get("/choices", { query: { at: after.seq, begun } });
  const place = gap.replaced ? { replace: gap.replaced.seq } : { insert_after: after.seq };
  return client.post("/choices", { ...place, edits, begun });
}

/**
 * The table at a gap, which tells the cards that can come up there.
 * @param {Gap} gap
 * @returns {Promise<State>}
 */
async function stateIn(gap) {
  const { client, frames, after } = gap;
  const edits = earlierEdits(gap);
  const all = [...edits, ...frames.slice(frames.indexOf(after) + 1).map(({ seq }) => ({ delete: seq }))];
  if (!edits.length) return client.get("/state", { query: { at: after.seq } });
  if (all.length > MOST_EDITS) return after.state;
  const cut = await client.post("/amendments", { edits: all, reason: "preview" }, { query: { dry_run: true } });
  return ("state" in cut && cut.state) || after.state;
}

/**
 * @param {Gap} gap
 * @param {(text: string, words: string) => unknown} take
 */
export async function movePicker(gap, take) {
  const { game, replaced } = gap;
  const was = replaced?.text ?? "";
  /** @type {Steps | undefined} */
  let steps;
  /** @param {string} text */
  const enter = (text) => take(text, steps?.wordsFor(text) ?? said(game, text));
  const typing = form(field("The move", "text", { value: was, required: true }), "Use it", ({ text }) =>
    enter(withSeats(game, gap.after.state, text)),
  );
  const [pad, typed] = [h("div"), h("details", null, h("summary", null, "Type it instead"), typing)];
  try {
    const [before, { choices }] = await Promise.all([stateIn(gap), choicesIn(gap, "")]);
    const { at } = shownBy(was);
    // A missed card is asked for at its own place alone.
    const own = before.awaiting.cards.filter((card) => replaced?.guess && card.at === at);
    const state = own.length ? { ...before, awaiting: { ...before.awaiting, cards: own } } : before;
    const offered = new Steps(game, choices, (begun) => choicesIn(gap, begun));
    steps = offered;
    const redraw = () => show(pad, offers.draw(state, offered));
    const offers = new Offers(game, { enter, redraw });
    if (choices.length) offers.go({ at });
  } catch (error) {
    // An earlier move may still have to be mended, and this one can be typed meanwhile.
    show(pad, h("p", null, expected(error).message));
  }
  return [pad, typed];
}

/**
 * A later move, naming the right card where it named the wrong one.
 * @param {string} text
 * @param {{ was?: string, became?: string | null }[]} corrections of earlier moves
 */
export function withCorrectedCards(text, corrections) {
  const words = text.split(" ");
  for (const { was = "", became } of corrections) {
    const [wrong, right] = [shownBy(was).face, shownBy(became ?? "").face];
    if (right && words.includes(wrong)) words[words.indexOf(wrong)] = right;
  }
  return words.join(" ");
}
