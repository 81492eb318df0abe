// The edits of one amendment, gathered by taps: first on the move in hand, and then on any other.
/** @import { Frame, Schemas } from "../../lib/types.js" */
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { button, buttons, list } from "../basics.js";
import { shownBy } from "../console/last-moves.js";
import { named } from "../seats.js";
import { menu } from "./menu.js";
import { pickMove } from "./picker.js";

/**
 * A list that grows by taps, each line of which can be taken out again.
 * @template Item
 */
export class Gathered {
  element = h("div");
  /** @type {{ item: Item, words: string }[]} */
  lines = [];

  /** @param {() => void} onchange */
  constructor(onchange) {
    this.onchange = onchange;
  }

  get items() {
    return this.lines.map(({ item }) => item);
  }

  /** @param {{ item: Item, words: string }[]} lines */
  set(lines) {
    this.lines = lines;
    const drawn = lines.map((line) => [
      h("span", null, line.words),
      button("Remove", () => this.set(this.lines.filter((other) => other !== line))),
    ]);
    show(this.element, lines.length > 0 && list("ul.gathered", drawn));
    this.onchange();
  }
}

/**
 * @param {Desk} desk
 * @param {() => void} onchange
 */
export function editor(desk, onchange) {
  /** @type {Gathered<Schemas["SentEdit"]>} */
  const edits = new Gathered(onchange);
  // Turning to another move here leaves the ruling on its own move and dispute.
  let [inHand, move] = [desk.move, desk.move];
  const at = () => desk.frames.findIndex((frame) => frame.origin === move);
  desk.follow(() => {
    if (inHand !== desk.move) inHand = move = desk.move;
  });

  /**
   * A move is replaced or deleted once, so the later word on it counts.
   * @param {Schemas["SentEdit"]} item
   * @param {string} words
   */
  function add(item, words) {
    const target = item.replace ?? item.delete;
    const others = edits.lines.filter((line) => !target || (line.item.replace ?? line.item.delete) !== target);
    edits.set([...others, { item, words: named(desk.game, words) }]);
  }

  /** @param {Frame} frame */
  function replace({ origin, text: was }) {
    /** @param {string} text */
    const take = (text) => add({ replace: origin, text }, `Move ${origin} was “${was}”, and becomes “${text}”.`);
    return pickMove(
      desk,
      `What should move ${origin} have been?`,
      desk.frames[at() - 1],
      take,
      was,
      withCorrectedCards(was),
    );
  }

  /** @param {Frame} frame */
  const insert = (frame) =>
    pickMove(desk, `What came after move ${frame.origin}?`, frame, (text) =>
      add({ insert_after: frame.origin, text }, `“${text}” is put in after move ${frame.origin}.`),
    );

  /**
   * The chosen move, naming the right card where it names one that an edit has corrected.
   * @param {string} text
   */
  function withCorrectedCards(text) {
    const words = text.split(" ");
    for (const edit of edits.items) {
      const place = desk.frames.findIndex((frame) => frame.origin === edit.replace);
      if (place < 0 || place >= at()) continue;
      const [wrong, right] = [shownBy(desk.frames[place].text).face, shownBy(edit.text ?? "").face];
      if (right && words.includes(wrong)) words[words.indexOf(wrong)] = right;
    }
    return words.join(" ");
  }

  /** @param {Frame} frame */
  const remove = ({ origin, text }) => add({ delete: origin }, `Move ${origin}, “${text}”, is deleted.`);

  const tools = desk.part(() => {
    if (at() < 0) return h("p.quiet", null, "This move has been taken back. Choose another.");
    /** @type {(label: string, act: (frame: Frame) => unknown) => HTMLElement} */
    const tool = (label, act) => button(label, () => act(desk.frames[at()]));
    return buttons(
      at() > 0 && [tool("Replace it…", replace), tool("Delete it", remove)],
      tool("Add a move after it…", insert),
    );
  });
  /** @param {number} origin */
  function choose(origin) {
    move = origin;
    return desk.redraw();
  }
  const chooser = menu(
    desk,
    "Move to correct",
    () => desk.moveOptions(move),
    () => move,
    choose,
  );
  return { edits, element: h("div.wide.editor", null, chooser, tools, edits.element) };
}
