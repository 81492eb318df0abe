// A dialog that asks one question at a time, with a way back from each.
/** @import { Child } from "../../lib/elements.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { button, buttons } from "../basics.js";

export class Sheet {
  /** The questions so far, the present one last. @type {Child[]} */
  #steps = [];
  #body = h("div.step");
  #trouble = h("p.trouble", { role: "alert" });
  #back = button("Back", () => this.#goBack());
  #ways = buttons(
    this.#back,
    button("Close", () => this.close()),
  );
  #dialog;

  /** @param {string} title */
  constructor(title) {
    this.#dialog = h("dialog.panel.asking", { "aria-label": title }, h("h2", null, title), this.#body);
    this.#dialog.append(this.#trouble, this.#ways);
    this.#dialog.addEventListener("close", () => this.#dialog.remove());
    // Within the page, so that it goes when the page does.
    document.querySelector("main")?.append(this.#dialog);
    this.#back.hidden = true;
    this.#dialog.showModal();
  }

  /** @param {Child[]} children */
  ask(...children) {
    this.#steps.push(children);
    this.#draw();
  }

  /**
   * Do something that needs the server. Meanwhile taps are ignored, and a failure is told here.
   * @param {() => unknown} work
   */
  async attempt(work) {
    if (this.#body.ariaBusy === "true") return;
    this.#body.ariaBusy = "true";
    show(this.#trouble);
    try {
      await work();
    } catch (error) {
      show(this.#trouble, expected(error).message);
    } finally {
      this.#body.ariaBusy = "false";
    }
  }

  /** @type {(label: Child, work: () => unknown, tone?: string) => HTMLElement} */
  option = (label, work, tone) => button(label, () => this.attempt(work), { class: tone });

  /**
   * Add a button that closes the sheet and goes on. It is there at every step, and while the server is awaited.
   * @param {string} label
   * @param {() => unknown} then
   */
  wayOut(label, then) {
    const leave = () => {
      this.close();
      return then();
    };
    this.#ways.append(button(label, leave, { class: "warn" }));
  }

  close() {
    this.#dialog.close();
  }

  #goBack() {
    this.#steps.pop();
    show(this.#trouble);
    this.#draw();
  }

  #draw() {
    show(this.#body, this.#steps.at(-1));
    this.#back.hidden = this.#steps.length < 2;
  }
}
