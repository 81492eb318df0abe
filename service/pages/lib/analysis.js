// Fetching a game's analysis. What draws it knows only an `AnalysisState`, and so needs no server.
/** @import { Analysis, AnalysisState, GameClient } from "./types.js" */
import { expected } from "./errors.js";
import { pause } from "./values.js";

const MILLISECONDS = { betweenLooks: 500, betweenTries: 3000 };

/**
 * To fetch the analysis, only to offer it, or to drop it because it would now be refused.
 * @typedef {"fetch" | "offer" | "drop"} Wish
 */

export class AnalysisFetcher {
  /** The last that came. It still holds for as long as its moves do. @type {Analysis | undefined} */
  #analysis;
  /** @type {Wish | undefined} */
  #due;
  #busy = false;

  /**
   * @param {GameClient} client
   * @param {AbortSignal} signal
   * @param {(state: AnalysisState) => void} onchange
   */
  constructor(client, signal, onchange) {
    this.client = client;
    this.signal = signal;
    this.onchange = onchange;
  }

  /**
   * For the game as it now is. One request runs at a time, so a game that moves quickly does not flood the server.
   * @param {Wish} what
   */
  async renew(what) {
    this.#due = what;
    if (this.#busy) return;
    this.#busy = true;
    while (this.#due && !this.signal.aborted) await this.#try(this.#due);
    this.#busy = false;
  }

  /** @param {Wish} what */
  async #try(what) {
    this.#due = undefined;
    if (what === "drop") return this.onchange({});
    try {
      const { refusal, done } = await this.#status();
      if (refusal) return this.onchange({ absent: refusal });
      if (what === "offer") return this.onchange({ analysis: this.#analysis, ask: () => void this.renew("fetch") });
      this.onchange({ analysis: this.#analysis, done });
      this.#analysis = await this.#fetch();
      this.onchange({ analysis: this.#analysis });
    } catch (error) {
      const { passing, problem } = expected(error);
      if (!passing || problem.status === 500) return this.onchange({ absent: "this game could not be analysed" });
      this.#due ??= what;
      await pause(MILLISECONDS.betweenTries);
    }
  }

  #status() {
    return this.client.get("/analysis/status", { signal: this.signal });
  }

  /** A request that times out is made again, and joins the work that the first began. */
  #fetch() {
    let waiting = true;
    const look = async () => {
      await pause(MILLISECONDS.betweenLooks);
      if (!waiting) return;
      const status = await this.#status().catch((error) => void expected(error));
      if (waiting && status) this.onchange({ analysis: this.#analysis, done: status.done });
      look();
    };
    look();
    return this.client.get("/analysis", { signal: this.signal }).finally(() => (waiting = false));
  }
}
