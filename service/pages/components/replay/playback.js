// The buttons and keys that step through a replay, and autoplay.
/** @import { Stepper } from "./stepper.js" */
import { h } from "../../lib/dom.js";
import { button, buttons } from "../basics.js";

/**
 * @param {Stepper} stepper
 * @param {AbortSignal} signal
 */
export function playback(stepper, signal) {
  const auto = autoplay(stepper, signal);
  /** @type {(label: string, sign: string, to: () => number) => HTMLElement} */
  const step = (label, sign, to) => button(sign, () => stepper.go(to()), { "aria-label": label, title: label });
  addEventListener("keydown", (event) => onkey(event, stepper, auto), { signal });
  const steps = buttons(
    step("First move", "|‹", () => 0),
    step("Previous move", "‹", () => stepper.index - 1),
    auto,
    step("Next move", "›", () => stepper.index + 1),
    step("Last move", "›|", () => Infinity),
  );
  return h("div.controls", null, stepper.slider, steps);
}

/**
 * @param {Stepper} stepper
 * @param {AbortSignal} signal
 */
function autoplay(stepper, signal) {
  let timer = 0;
  const element = button("Autoplay", () => (timer ? stop() : start()), { class: "primary" });
  function start() {
    if (stepper.atEnd) stepper.go(0);
    timer = setInterval(() => (stepper.atEnd ? stop() : stepper.go(stepper.index + 1)), 900);
    element.textContent = "Pause";
  }
  function stop() {
    clearInterval(timer);
    timer = 0;
    element.textContent = "Autoplay";
  }
  signal.addEventListener("abort", stop);
  return element;
}

/**
 * @param {KeyboardEvent} event
 * @param {Stepper} stepper
 * @param {HTMLButtonElement} auto
 */
function onkey(event, stepper, auto) {
  const { target, key } = event;
  if (!(target instanceof Element) || event.altKey || event.ctrlKey || event.metaKey) return;
  if (document.querySelector("dialog[open]")) return;
  if (target.matches("input, textarea, select") && !(target === stepper.slider && key === " ")) return;
  const to = { ArrowLeft: stepper.index - 1, ArrowRight: stepper.index + 1, Home: 0, End: Infinity }[key];
  if (to !== undefined) stepper.go(to);
  else if (key === " " && !target.matches("button:not(.move), summary")) auto.click();
  else return;
  event.preventDefault();
}
