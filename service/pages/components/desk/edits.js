// The edits of one amendment, gathered by taps: first on the move in hand, and then on any other.
/** @import { Frame, Schemas } from "../../lib/types.js" */
/** @import { Gap } from "../console/move-picker.js" */
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { deedOf, said } from "../../lib/move-words.js";
import { button, buttons, list } from "../basics.js";
import { movePicker, withCorrectedCards } from "../console/move-picker.js";
import { Sheet } from "../console/sheet.js";
import { menu } from "./menu.js";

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
 * @param {string} title
 * @param {Pick<Gap, "after" | "replaced" | "edits">} place
 * @param {(text: string, words: string) => unknown} take
 * @param {string} [likely] offered first, if it is another
 */
export function pickMove({ client, game, frames }, title, place, take, likely) {
  const sheet = new Sheet(title);
  /** @type {typeof take} */
  function enter(text, words) {
    sheet.close();
    return take(text, words);
  }
  return sheet.attempt(async () => {
    sheet.ask(
      likely &&
        likely !== place.replaced?.text &&
        buttons(button(said(game, likely), () => enter(likely, said(game, likely)), { class: "primary" })),
      await movePicker({ client, game, frames, ...place }, enter),
    );
  });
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
    edits.set([...others, { item, words }]);
  }

  /** @param {Frame} replaced */
  function replace(replaced) {
    const { origin, text: was } = replaced;
    /** @type {(text: string, words: string) => void} */
    const take = (text, words) =>
      add({ replace: origin, text }, `Move ${origin}: “${words}”, not “${deedOf(desk.game, replaced)}”.`);
    const earlier = desk.frames.slice(0, at());
    const corrections = edits.items.map(({ replace, text }) => ({
      was: earlier.find((frame) => frame.origin === replace)?.text,
      became: text,
    }));
    const likely = withCorrectedCards(was, corrections);
    const place = { after: desk.frames[at() - 1], replaced, edits: edits.items };
    return pickMove(desk, `What should move ${origin} have been?`, place, take, likely);
  }

  /** @param {Frame} frame */
  const insert = (frame) =>
    pickMove(desk, `What came after move ${frame.origin}?`, { after: frame, edits: edits.items }, (text, words) =>
      add({ insert_after: frame.origin, text }, `Put in after move ${frame.origin}: “${words}”.`),
    );

  /** @param {Frame} frame */
  const remove = (frame) =>
    add({ delete: frame.origin }, `Delete move ${frame.origin}: “${deedOf(desk.game, frame)}”.`);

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
