// The public API. A route, its query, its body and its answer are all checked against the schema.
/** @import { Players } from "./move-words.js" */
/** @import { Answer, Body, Options, Route } from "./routes.js" */
/** @import { Problem } from "./types.js" */
import { saveFile } from "./dom.js";
import { ApiError, expected, FirstTryArrived, noConnection, offline } from "./errors.js";
import { forget, inTurn, newId, remember, retries, unanswered, valuesOf } from "./retry-keys.js";
import { markOf } from "./tokens.js";
import { present } from "./values.js";

/** Milliseconds of silence after which a request counts as offline. A file takes longer to send, judge or make. */
const PATIENCE = { usual: 15_000, file: 120_000 };
/** Routes that are posted to, but can be asked any number of times. */
const STORE_NOTHING = ["/qr-codes", "/shares", "/lost-writes", "/receipt-checks"];
const IN_DOUBT = "No answer came, so this may be on record. When you try again, the page first finds out.";

/**
 * @typedef {object} Call
 * @property {Record<string, string | number>} [path]
 * @property {unknown} [query]
 * @property {AbortSignal} [signal]
 * @property {boolean} [slow]
 * @property {boolean} [queued] it comes from the console's queue
 */

/**
 * The routes under one base, such as a game's, called with one token. Its variance is given, since working that out from
 * every route is too much for the type checker.
 * @template {string} in out Base
 */
export class Client {
  /** Those whom its errors call by name. @type {Players | undefined} */
  players;

  /**
   * @param {string | undefined} token
   * @param {Base} base
   * @param {string} id fills the base's `{id}`
   */
  constructor(token, base, id = "") {
    this.token = token;
    this.base = base;
    this.id = id;
  }

  /**
   * @template {Route<Base, "get">} Rest
   * @param {Rest} route
   * @param {Options<Base, Rest, "get">} options
   * @returns {Promise<Answer<`${Base}${Rest}`, "get">>}
   */
  get(route, ...options) {
    return this.#json("GET", route, undefined, options[0]);
  }

  /**
   * @template {Route<Base, "post">} Rest
   * @param {Rest} route
   * @param {Body<`${Base}${Rest}`, "post">} body
   * @param {Options<Base, Rest, "post">} options
   * @returns {Promise<Answer<`${Base}${Rest}`, "post">>}
   */
  post(route, body, ...options) {
    return this.#json("POST", route, body, options[0]);
  }

  /**
   * Post a file as it is.
   * @template {Route<Base, "post">} Rest
   * @param {Rest} route
   * @param {File} file
   * @param {Options<Base, Rest, "post">} options
   * @returns {Promise<Answer<`${Base}${Rest}`, "post">>}
   */
  upload(route, file, ...options) {
    return this.#json("POST", route, file, options[0]);
  }

  /**
   * @template {Route<Base, "patch">} Rest
   * @param {Rest} route
   * @param {Body<`${Base}${Rest}`, "patch">} body
   * @param {Options<Base, Rest, "patch">} options
   * @returns {Promise<Answer<`${Base}${Rest}`, "patch">>}
   */
  patch(route, body, ...options) {
    return this.#json("PATCH", route, body, options[0]);
  }

  /**
   * @template {Route<Base, "delete">} Rest
   * @param {Rest} route
   * @param {Options<Base, Rest, "delete">} options
   * @returns {Promise<Answer<`${Base}${Rest}`, "delete">>}
   */
  delete(route, ...options) {
    return this.#json("DELETE", route, undefined, options[0]);
  }

  /**
   * Save an answer as the file that the server names.
   * @template {Route<Base, "get">} Rest
   * @param {Rest} route
   * @param {Options<Base, Rest, "get">} options
   */
  async download(route, ...options) {
    const { headers, content } = await this.#exchange("GET", route, undefined, { ...options[0], slow: true });
    const [, plain, full] = present(headers.get("Content-Disposition")?.match(/"(.*)"(?:.*''(.*))?/));
    saveFile(decodeURIComponent(full ?? plain), content);
  }

  /**
   * A game's or a tournament's signed receipt, which is text.
   * @param {number} [at]
   */
  async receipt(at) {
    return (await this.#exchange("GET", "/receipt", undefined, { query: { at } })).content.text();
  }

  /**
   * The text of a stream, as it comes. EventSource cannot send a header.
   * @template {Route<Base, "get">} Rest
   * @param {Rest} route
   * @param {Options<Base, Rest, "get">} options
   */
  async stream(route, ...options) {
    /** @type {Call} */
    const call = options[0] ?? {};
    const answer = await this.#send("GET", this.#address(route, call), undefined, {}, call.signal);
    return present(answer.body).pipeThrough(new TextDecoderStream()).getReader();
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {unknown} body
   * @param {Call} [call]
   */
  async #json(method, route, body, call) {
    const { content } = await this.#exchange(method, route, body, call);
    return content.text().then(JSON.parse).catch(offline);
  }

  /**
   * What became of this tab's unanswered write to a route. Gives it if it is on record; if not, it never will be.
   * @param {Route<Base, "post">} route
   */
  firstTry(route) {
    const deed = this.#deed("POST", this.#address(route, {}));
    return inTurn(deed, () => this.#lookUp(deed));
  }

  /** @type {(method: string, url: string) => string} */
  #deed = (method, url) => JSON.stringify([this.token && markOf(this.token), method, url.split("?")[0]]);

  /** @param {string} deed */
  async #lookUp(deed) {
    const first = unanswered(deed);
    if (!first || first.accepted) return first;
    first.accepted = (await api(this.token).post("/lost-writes", { key: first.key })).accepted;
    (first.accepted ? remember : forget)(first);
    return first.accepted ? first : undefined;
  }

  /**
   * @param {string} method
   * @param {string} route
   * @param {unknown} body
   * @param {Call} call
   */
  #exchange(method, route, body, call = {}) {
    const url = this.#address(route, call);
    if (method === "GET" || STORE_NOTHING.includes(route) || Object(call.query).dry_run)
      return this.#fetch(method, url, body, {}, call);
    // The queue looks at the record for itself, so to it only the very same request is a second try.
    const deed = this.#deed(method, url) + (call.queued ? JSON.stringify(body) : "");
    return inTurn(deed, () => this.#write(deed, method, url, body, call));
  }

  /**
   * If the first try arrived, the same values get its answer, and others are held back until the person has been told.
   * @param {string} deed
   * @param {string} method
   * @param {string} url
   * @param {unknown} body
   * @param {Call} call
   */
  async #write(deed, method, url, body, call) {
    const values = valuesOf(url, body);
    const first = call.queued ? unanswered(deed) : await this.#lookUp(deed);
    if (first && first.values !== values) {
      forget(first);
      throw new FirstTryArrived(first);
    }
    const made = first ?? { deed, values, key: newId(), body, since: Date.now() };
    remember(made);
    try {
      const sent = body instanceof File ? body : made.body;
      const answer = await this.#fetch(method, url, sent, { "Idempotency-Key": made.key }, call);
      forget(made);
      if (made.accepted) retries.dispatchEvent(new Event("repeat"));
      return answer;
    } catch (error) {
      const failure = expected(error);
      if (!failure.passing) forget(made);
      else if (!call.queued && failure.status !== 429) failure.message += ` ${IN_DOUBT}`;
      throw failure;
    }
  }

  /**
   * A request and the whole of its answer.
   * @param {string} method
   * @param {string} url
   * @param {unknown} body
   * @param {Record<string, string>} headers
   * @param {Call} call
   */
  async #fetch(method, url, body, headers, call) {
    const watch = watchdog(body instanceof File || call.slow ? PATIENCE.file : PATIENCE.usual, call.signal);
    try {
      const answer = await this.#send(method, url, body, headers, watch.signal);
      return { headers: answer.headers, content: await contentOf(answer, watch.feed).catch(offline) };
    } finally {
      watch.stop();
    }
  }

  /**
   * @param {string} route
   * @param {Call} call
   */
  #address(route, { path, query }) {
    return address(this.base + route, { id: this.id, ...path }, query ?? {});
  }

  /**
   * @param {string} method
   * @param {string} url
   * @param {unknown} body
   * @param {Record<string, string>} given headers
   * @param {AbortSignal} [signal]
   */
  async #send(method, url, body, given, signal) {
    const headers = { ...given };
    if (this.token) headers.Authorization = `Bearer ${this.token}`;
    const sent = body instanceof File ? body : JSON.stringify(body);
    if (typeof sent === "string") headers["Content-Type"] = "application/json";
    const answer = await fetch(url, { method, headers, signal, body: sent }).catch(offline);
    if (!answer.ok) throw new ApiError(await problemOf(answer), this.players);
    return answer;
  }
}

/**
 * A signal that aborts with the caller's, or when it has not been fed for a while. `fetch` would wait for ever.
 * @param {number} patience
 * @param {AbortSignal} [given]
 */
function watchdog(patience, given) {
  const ending = new AbortController();
  const abort = () => ending.abort();
  let timer = setTimeout(abort, patience);
  if (given?.aborted) abort();
  given?.addEventListener("abort", abort);
  return {
    signal: ending.signal,
    feed() {
      clearTimeout(timer);
      timer = setTimeout(abort, patience);
    },
    stop() {
      clearTimeout(timer);
      given?.removeEventListener("abort", abort);
    },
  };
}

/**
 * @param {Response} answer
 * @param {() => void} onprogress
 */
async function contentOf(answer, onprogress) {
  const reader = present(answer.body).getReader();
  const chunks = [];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    onprogress();
  }
  return new Blob(chunks, { type: answer.headers.get("Content-Type") ?? "" });
}

/**
 * A parameter without a value is left out, and one with a list is repeated.
 * @param {string} route
 * @param {Record<string, string | number>} path
 * @param {{}} query
 */
function address(route, path, query) {
  const filled = route.replace(/\{(\w+)\}/g, (_, /** @type {string} */ name) => encodeURIComponent(path[name]));
  const pairs = Object.entries(query).flatMap(([name, values]) => [values].flat().map((value) => [name, value]));
  const given = pairs.filter(([, value]) => value != null && value !== "");
  return given.length
    ? `${filled}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`
    : filled;
}

/**
 * A proxy's error page is no problem document.
 * @param {Response} answer
 * @returns {Promise<Problem>}
 */
async function problemOf(answer) {
  const bare = noConnection(answer.status, `The server answered ${answer.status}.`);
  return { ...bare, ...(await answer.json().catch(() => bare)), status: answer.status };
}

/** @param {string} [token] */
export const api = (token) => new Client(token, "/v1");

export const rulesets = async () => (await api().get("/rulesets")).rulesets;

/** @param {string} ruleset */
export const isCooperative = async (ruleset) => (await rulesets()).some((one) => one.id === ruleset && one.cooperative);

/**
 * @param {string} ruleset
 * @param {number} [version]
 */
export const rulesetDetail = (ruleset, version) =>
  api().get("/rulesets/{ruleset}", { path: { ruleset }, query: { version } });
