// Asking how well the bots should play, and saying why an imported game's do not.
/** @import { Option } from "../lib/elements.js" */
/** @import { Summary } from "../lib/types.js" */
import { h } from "../lib/dom.js";
import { choice, picked } from "./forms.js";

/** @typedef {NonNullable<Summary["bot_level"]>} Level */

/** @type {Option<Level>[]} */
const LEVELS = [
  ["easy", "Easy"],
  ["normal", "Normal"],
  ["hard", "Hard"],
];

/** @param {Level | null} [first] */
export function levelPicker(first) {
  let level = first ?? "easy";
  const element = choice("Bot level", "bot_level", LEVELS, level, (text) => (level = picked(LEVELS, text)));
  element.classList.add("bot-level");
  return { element, level: () => level };
}

/** @param {Summary} game */
export const stillBots = ({ imported, bots, status }) =>
  imported &&
  Boolean(bots?.length) &&
  status === "playing" &&
  h(
    "p.whence",
    null,
    h("b", null, "The bots do not move, "),
    "because this game was imported. To go on, press “Play on against bots” in the replay.",
  );
