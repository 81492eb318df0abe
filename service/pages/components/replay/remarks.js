// The form for a note or a dispute. It stays on the move that it was begun on, wherever the replay goes meanwhile.
/** @import { Frame, Game, GameClient } from "../../lib/types.js" */
/** @import { Values } from "../forms.js" */
/** @import { Stepper } from "./stepper.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { button, folded } from "../basics.js";
import { area, field, form } from "../forms.js";
import { storyOf } from "./moves.js";

const [DISPUTE, NOTE] = ["Dispute it", "Add the note"];

export class Remarks {
  /** @type {Frame | undefined} */
  #begunOn;
  /** The version sent with a try that got no answer, so that the next try is the same request. @type {number | undefined} */
  #triedAt;
  #subject = h("p.subject");
  #done = h("p", { role: "status" });
  #move = button("", () => this.#begin(this.stepper.frame));

  /**
   * @param {GameClient} client
   * @param {Game} game
   * @param {Stepper} stepper
   */
  constructor(client, game, stepper) {
    this.client = client;
    this.game = game;
    this.stepper = stepper;
    // Enter presses a form's first button, unless that is disabled.
    const noEnter = h("button", { disabled: true, hidden: true });
    const fields = [noEnter, area("Note or complaint", "text", { required: true }), field("Your name", "person")];
    const labels = game.you.role === "viewer" ? NOTE : [DISPUTE, NOTE];
    const filling = form(fields, labels, (values, pressed, filled) => this.#send(values, pressed, filled));
    for (const one of filling.querySelectorAll("textarea, input"))
      for (const type of ["focus", "input"])
        one.addEventListener(type, () => this.#begin(this.#begunOn ?? stepper.frame));
    this.element = folded("A note on this move", this.#subject, this.#move, filling, this.#done);
  }

  draw() {
    const shown = this.stepper.frame;
    const frame = this.#begunOn ?? shown;
    const gone = this.stepper.timeline.indexOf(frame.origin) < 0 && " It has since been taken back.";
    show(this.#subject, h("b", null, `On move ${frame.origin}: `), storyOf(frame), gone);
    this.#move.textContent = `Put it on move ${shown.origin} instead`;
    this.#move.hidden = frame.origin === shown.origin;
  }

  /** @param {Frame | undefined} frame */
  #begin(frame) {
    this.#begunOn = frame;
    show(this.#done);
    this.draw();
  }

  /**
   * @param {Values} values
   * @param {string | undefined} pressed
   * @param {HTMLFormElement} filled
   */
  async #send({ text, person }, pressed, filled) {
    const move = (this.#begunOn ?? this.stepper.frame).origin;
    this.#triedAt ??= this.stepper.timeline.version;
    // A viewer may be kept behind the game, and so never sees its version.
    const expected_version = this.game.you.role === "viewer" ? null : this.#triedAt;
    const signed = { move, person: person || null, expected_version };
    try {
      if (pressed === DISPUTE) await this.client.post("/disputes", { ...signed, reason: text });
      else await this.client.post("/notes", { ...signed, text });
    } catch (error) {
      if (!expected(error).passing) this.#triedAt = undefined;
      throw error;
    }
    this.#triedAt = undefined;
    filled.reset();
    this.#begin(undefined);
    show(this.#done, `Your ${pressed === DISPUTE ? "dispute" : "note"} is on record, on move ${move}.`);
  }
}
