// A choice whose options follow the game. It is never drawn anew, so it keeps the focus, and stays open.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Desk } from "./desk.js" */
import { present } from "../../lib/values.js";
import { choice } from "../forms.js";

/**
 * @param {Desk} desk
 * @param {string} label
 * @param {() => Option<number>[]} options
 * @param {() => number} chosen
 * @param {(value: number) => unknown} choose
 */
export function menu(desk, label, options, chosen, choose) {
  const element = choice(label, label, [], null, (value) => choose(Number(value)));
  const select = present(element.querySelector("select"));
  element.classList.add("wide");
  function fill() {
    const wanted = options();
    select.length = wanted.length;
    wanted.forEach(([value, text], place) => {
      const option = select.options[place];
      if (option.value !== String(value)) option.value = String(value);
      if (option.textContent !== text) option.textContent = text;
    });
    if (select.value !== String(chosen())) select.value = String(chosen());
    element.hidden = wanted.length < 2;
  }
  desk.follow(fill);
  fill();
  return element;
}
