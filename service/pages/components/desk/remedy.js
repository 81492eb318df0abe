// What a ruling does to the game. Only the fields that the chosen remedy needs are shown.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Values } from "../forms.js" */
/** @import { Desk } from "./desk.js" */
import { h } from "../../lib/dom.js";
import { button, buttons, list } from "../basics.js";
import { askForFix } from "../console/fixes.js";
import { choice, field, picked } from "../forms.js";
import { seatOptions } from "../seats.js";
import { editor, Gathered } from "./edits.js";

/** @typedef {Schemas["Ruled"]["remedy"]} Type */

/** @type {Option<Type>[]} */
const REMEDIES = [
  ["none", "None: play stands"],
  ["warning", "Warn a player"],
  ["adjustment", "Take or give points"],
  ["rewind", "Rewind the game"],
  ["amendment", "Amend the record"],
  ["fix", "Fix the table"],
  ["forfeit", "A player forfeits"],
];

/** @type {Option<number>[]} */
const SIGNS = [
  [-1, "Take away"],
  [1, "Give"],
];

/**
 * @param {Desk} desk
 * @param {() => void} onchange follows a tap that adds or removes an edit or a fix
 */
export function remedy(desk, onchange) {
  const { edits, element: editing } = editor(desk, onchange);
  /** @type {Gathered<string>} */
  const fixes = new Gathered(onchange);
  const addFix = () => askForFix(desk, (item, words) => fixes.set([...fixes.lines, { item, words }]));
  const drawSeats = () => choice("Player", "seat", [["", "Choose…"], ...seatOptions(desk.game)]);
  /** @type {[HTMLElement, Type[]][]} */
  const needs = [
    [desk.part(drawSeats), ["warning", "adjustment", "forfeit"]],
    [choice("Take or give", "sign", SIGNS), ["adjustment"]],
    [field("Points", "points", { type: "number" }), ["adjustment"]],
    [desk.part(() => drawRewound(desk), "div.wide.rewound"), ["rewind"]],
    [editing, ["amendment"]],
    [h("div.wide.editor", null, buttons(button("Add a fix…", addFix)), fixes.element), ["fix"]],
  ];
  /** @param {string} chosen */
  function showNeeded(chosen) {
    for (const [part, types] of needs) part.hidden = !types.includes(picked(REMEDIES, chosen));
  }
  showNeeded("none");
  // Only real cards can be fixed, and only in a game whose rules have fixes.
  const offered = REMEDIES.filter(([type]) => type !== "fix" || (desk.game.mode === "table" && desk.game.words.fixes));
  return {
    fields: [choice("Remedy", "type", offered, "none", showNeeded), needs.map(([part]) => part)],
    /** @param {Values} values */
    read: (values) => remedyOf(values, edits.items, fixes.items),
    clear() {
      edits.set([]);
      fixes.set([]);
      showNeeded("none");
    },
  };
}

/** @param {Desk} desk */
function drawRewound(desk) {
  if (desk.place < 1) return h("p", null, "Choose a move that is in force to rewind from.");
  const lost = desk.frames.slice(desk.place).map((frame) => desk.titleOf(frame));
  return [h("p", null, `This takes back ${lost.length === 1 ? "1 move" : `${lost.length} moves`}:`), list("ul", lost)];
}

/**
 * The remedy; or, in words, what it still lacks.
 * @param {Values} values
 * @param {Schemas["SentEdit"][]} edits
 * @param {string[]} fixes
 * @returns {Schemas["RemedyGiven"] | string}
 */
function remedyOf(values, edits, fixes) {
  const [type, seat] = [picked(REMEDIES, values.type), values.seat];
  const points = picked(SIGNS, values.sign) * Math.abs(Number(values.points));
  switch (type) {
    case "amendment":
      return edits.length ? { type, edits } : "Say what to change: replace a move, delete it, or add one.";
    case "fix":
      return fixes.length ? { type, fixes } : "Add at least one fix.";
    case "adjustment":
      return seat && points ? { type, seat, points } : "Choose the player, and say how many points.";
    case "warning":
    case "forfeit":
      return seat ? { type, seat } : "Choose the player.";
    case "none":
    case "rewind":
      return { type };
  }
}
