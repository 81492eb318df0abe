// The list of a replay's moves, with what else the log has between them.
/** @import { Timeline } from "../../lib/timeline.js" */
/** @import { Entry, Frame, Summary } from "../../lib/types.js" */
/** @import { Estimates } from "./estimates.js" */
import { h, show } from "../../lib/dom.js";
import { duration } from "../../lib/durations.js";
import { grouped } from "../../lib/values.js";
import { badge } from "../basics.js";
import { named } from "../seats.js";
import { turningBadge } from "./insights.js";

export class MoveList {
  element = h("div.moves", { tabindex: 0, role: "group", "aria-label": "Moves" });
  /** @type {HTMLElement[]} */
  #items = [];
  /** @type {HTMLElement[]} */
  #badges = [];

  /**
   * @param {Summary} game
   * @param {(index: number) => void} go
   */
  constructor(game, go) {
    this.game = game;
    this.go = go;
  }

  /** @param {Timeline} timeline */
  draw(timeline) {
    const { frames } = timeline;
    const asides = new Map(grouped(timeline.asides(), ({ after }) => after));
    this.#items = frames.map((frame, index) => drawMove(this.game, frame, () => this.go(index)));
    const lines = frames.map((frame, index) => [
      frame.turn !== frames[index - 1]?.turn && h("h2", null, named(this.game, frame.turn)),
      this.#items[index],
      asides.get(frame.seq)?.map(({ entry }) => drawMark(entry, timeline.undoneBy(entry))),
    ]);
    show(this.element, lines);
  }

  /** Mark every costly choice, and the draws that are turning points. @param {Estimates} [estimates] */
  mark(estimates) {
    const draws = estimates?.points.filter(({ kind }) => kind === "luck") ?? [];
    const choices = (estimates?.mistakes ?? []).map(
      ({ move, from }) => /** @type {const} */ ({ kind: "choice", swing: -move.loss, index: from }),
    );
    for (const old of this.#badges) old.remove();
    this.#badges = [...choices, ...draws].map((point) =>
      this.#items[point.index].children[1].appendChild(h("span", null, " ", turningBadge(point))),
    );
  }

  /** @param {number} index */
  point(index) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#items[index].setAttribute("aria-current", "step");
    this.element.scrollTop = this.#items[index].offsetTop - this.element.clientHeight / 2;
  }
}

/**
 * The deed, and more quietly what came of it.
 * @param {Frame} frame
 */
export const storyOf = ({ seq, story, deed }) =>
  seq > 1 ? [deed, h("span.sequel", null, story.slice(deed.length))] : "The game is set up.";

/**
 * @param {Summary} game
 * @param {Frame} frame
 * @param {() => void} onclick
 */
function drawMove(game, frame, onclick) {
  const fix = frame.fix && badge("fix", "warn");
  const inferred = frame.inferred && badge("inferred: nobody saw it", "warn");
  const stood = frame.waived.length > 0 && badge(`stood: ${frame.broke.join(", ")}`, "warn");
  return h(
    `button.move.${frame.seat ? `seat-${game.seats.indexOf(frame.seat)}` : "aside"}.${frame.fix || frame.inferred ? "mended" : ""}`,
    { type: "button", tabindex: -1, onclick },
    h("span.seq", null, frame.origin),
    h("span", null, storyOf(frame), frame.guess && badge("guess", "warn"), fix, inferred, stood),
    drawTime(frame),
  );
}

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** @param {Frame} frame */
function drawTime({ time, thought }) {
  if (!time) return null;
  const made = new Date(time);
  const took = thought !== null && h("b", null, `took ${duration(thought)}`);
  return h("span.when", null, h("time", { datetime: time, title: made.toLocaleString() }, CLOCK.format(made)), took);
}

/**
 * @param {Entry} entry
 * @param {string[]} undone
 */
function drawMark({ kind, story }, undone) {
  const tone = kind === "dispute" || kind === "ruling" ? "warn" : "";
  const struck = undone.map((told) => h("del", null, told));
  return h("p.mark", null, badge(kind, tone), story, struck);
}
