// The one form that puts a game's result on record or corrects it, at the console, at the desk and in Rounds.
/** @import { Child } from "../lib/elements.js" */
/** @import { Game, GameClient, ResultDetails, Schemas } from "../lib/types.js" */
/** @import { Values } from "./forms.js" */
import { isCooperative } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { forget } from "../lib/retry-keys.js";
import { judges } from "../lib/roles.js";
import { present } from "../lib/values.js";
import { form } from "./forms.js";
import { drawFields } from "./result/fields.js";
import { drawResult, Preview } from "./result/preview.js";
import { canGoOn, editsOf, Report, valuesOf } from "./result/report.js";

/**
 * What the form asks for. `gone` are the seats that it newly marks as having left or never come.
 * @typedef {object} Wish
 * @property {(expected_version: number) => Promise<unknown>} write
 * @property {string[]} gone
 * @property {Schemas["Conclusion"]} [conclusion]
 * @property {string} [doubt] to confirm first
 */

const ROUTES = /** @type {const} */ (["/conclusions", "/withdrawals", "/amendments"]);

/** @type {(details: ResultDetails) => string} */
const substance = ({ sheet, given_places, won, rulings, withdrawals }) =>
  JSON.stringify([sheet, given_places, won, rulings, withdrawals]);

export class ResultForm {
  #fields = h("div.fields");
  #question = h("div.wide.caution", { role: "alert" });
  /** What the last write was made of. @type {{ typed: string, gone: string[] } | undefined} */
  #sent;

  /**
   * @param {GameClient} client
   * @param {Game} game
   * @param {(gone: string[]) => unknown} then is called after a write, with the seats that left or never came
   */
  static async open(client, game, then) {
    const [cooperative, details] = await Promise.all([isCooperative(game.ruleset), client.get("/result/details")]);
    return new ResultForm(client, game, cooperative, details, then);
  }

  /**
   * @param {GameClient} client
   * @param {Game} game
   * @param {boolean} cooperative
   * @param {ResultDetails} details the record as the form shows it
   * @param {(gone: string[]) => unknown} onsaved
   */
  constructor(client, game, cooperative, details, onsaved) {
    this.client = client;
    this.game = game;
    this.cooperative = cooperative;
    this.details = details;
    this.onsaved = onsaved;
    this.preview = new Preview(client, game);
    this.element = form([this.#fields, this.preview.element, this.#question], "Put it on record", () => this.#save());
    this.element.addEventListener("input", () => {
      show(this.#question);
      this.#foresee();
    });
    this.#fill(details, {});
  }

  /** Follow the record, unless somebody is at work on the form. They are told when they press. */
  async refresh() {
    const atWork = () => this.element.ariaBusy === "true" || this.#edited;
    if (atWork()) return;
    const now = await this.client.get("/result/details");
    if (atWork() || now.version <= this.details.version) return;
    if (substance(now) === substance(this.details)) this.details = now;
    else this.#fill(now, {});
  }

  /** @returns {Values} */
  get #values() {
    return Object.fromEntries([...new FormData(this.element)].map(([name, value]) => [name, String(value)]));
  }

  get #locked() {
    return !judges(this.game.you) && !canGoOn(this.details);
  }

  get #edits() {
    return this.#locked ? {} : editsOf(this.details, this.#values);
  }

  get #edited() {
    return Object.keys(this.#edits).length > 0;
  }

  /**
   * @param {ResultDetails} details
   * @param {Values} edits are kept over it
   */
  #fill(details, edits) {
    this.details = details;
    const values = { ...valuesOf(details), ...edits };
    const refusal = h("p.wide", null, "Only a judge can correct this result.");
    this.element.reset();
    show(this.#fields, this.#locked ? refusal : drawFields(this.game, this.cooperative, details, values));
    present(this.element.querySelector("button")).hidden = this.#locked;
    this.#foresee();
  }

  #foresee() {
    const { details, game, preview } = this;
    if (details.sheet.reason && !this.#edited) return preview.tell(drawResult("On record", game, details));
    const wish = this.#wish();
    if (typeof wish !== "string" && wish.conclusion && this.element.checkValidity()) preview.soon(wish.conclusion);
    else preview.tell(null);
  }

  /** @returns {Wish | string} or what must be said first */
  #wish() {
    const { client, details } = this;
    const values = this.#values;
    const { reason, leaver, returner } = values;
    if (details.sheet.reason && !this.#edited) return "This is the result on record already. Change what is wrong.";
    if (reason === "withdraw") {
      if (!leaver) return "Who leaves?";
      return { gone: [leaver], write: (seen) => client.post("/withdrawals", { seat: leaver, expected_version: seen }) };
    }
    if (reason === "return") {
      if (!returner) return "Who is back?";
      const edit = { delete: details.withdrawals[returner], reason: "The withdrawal is taken back." };
      return { gone: [], write: (seen) => client.post("/amendments", { ...edit, expected_version: seen }) };
    }
    if (reason === "abandoned" || reason === "void") return this.#concluding({ reason }, []);
    const report = new Report(this.game, details, values);
    const gone = report.absent.filter((seat) => details.sheet.seats[seat].status !== "no-show");
    const doubt = "No score is filled in. Keep the scores that are on record? They are 0 if no move was entered.";
    return (
      report.lacking(this.cooperative) || {
        ...this.#concluding(report.conclusion, gone),
        doubt: report.blanksArePlain ? undefined : doubt,
      }
    );
  }

  /** @type {(conclusion: Schemas["Conclusion"], gone: string[]) => Wish} */
  #concluding = (conclusion, gone) => ({
    conclusion,
    gone,
    write: (seen) => this.client.post("/conclusions", { ...conclusion, expected_version: seen }),
  });

  async #save() {
    show(this.#question);
    const typed = JSON.stringify(this.#values);
    if (await this.#firstTryArrived()) {
      const sent = this.#sent;
      if (sent?.typed === typed) return this.#saved(sent.gone);
      const again = "What you have typed since is still in the form. To correct the result to that, press again.";
      return this.#tellRecord("Your first try did arrive, so this one was not sent.", again);
    }
    const wish = await this.#checkedWish();
    if (!wish) return;
    this.#sent = { typed, gone: wish.gone };
    try {
      await wish.write(this.details.version);
    } catch (error) {
      if (expected(error).problem.field !== "expected_version") throw error;
      return this.#tellNews();
    }
    await this.#saved(wish.gone);
  }

  /** Asked before the record is compared, since what has changed there may be that very write. */
  async #firstTryArrived() {
    const tries = await Promise.all(ROUTES.map((route) => this.client.firstTry(route)));
    for (const one of tries) if (one) forget(one);
    return tries.some(Boolean);
  }

  /** @param {string[]} gone */
  async #saved(gone) {
    await this.onsaved(gone);
    if (this.element.isConnected) this.#fill(await this.client.get("/result/details"), {});
  }

  /** Gives nothing if there is something to read or to answer first. */
  async #checkedWish() {
    // A ruling need not change the moves, so the server would let a result follow one that was never seen.
    const now = await this.client.get("/result/details");
    if (substance(now) !== substance(this.details)) return this.#tellNews();
    const wish = this.#wish();
    if (typeof wish === "string") return this.#ask(wish);
    if (wish.doubt && !confirm(wish.doubt)) return;
    if (wish.conclusion && (await this.preview.warnsAnew(wish.conclusion)))
      return this.#ask("Nothing is saved yet. Read the warning, and press again if you mean it.");
    return wish;
  }

  #tellNews() {
    const again = "What you changed is still in the form. If you still mean it, press again.";
    return this.#tellRecord("Nothing was saved, because the game has moved on since you looked.", again);
  }

  /** @type {(why: string, again: string) => Promise<undefined>} */
  #tellRecord = async (why, again) => {
    const now = await this.client.get("/result/details");
    this.#fill(now, this.#edits);
    this.#ask(h("p", null, why), drawResult("Now on record", this.game, now), this.#edited && h("p", null, again));
  };

  /**
   * @param {Child[]} words
   * @returns {undefined}
   */
  #ask(...words) {
    show(this.#question, words);
    this.#question.scrollIntoView({ block: "nearest" });
  }
}
