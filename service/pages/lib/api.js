// The public API. A route, its query, its body and its answer are all checked against the schema.
/** @import { Answer, Body, Options, Route } from "./routes.js" */
/** @import { Problem } from "./types.js" */
import { saveFile } from "./dom.js";
import { ApiError, expected, noConnection, offline } from "./errors.js";
import { attempt } from "./retry-keys.js";
import { present } from "./values.js";

/** Milliseconds of silence after which a request counts as offline. A file takes longer to send, judge or make. */
const PATIENCE = { usual: 15_000, file: 120_000 };

/**
 * @typedef {object} Call
 * @property {Record<string, string | number>} [path]
 * @property {unknown} [query]
 * @property {AbortSignal} [signal]
 * @property {boolean} [slow]
 */

/**
 * The routes under one base, such as a game's, called with one token.
 * @template {string} Base
 */
export class Client {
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
   * Save an answer as the file that the server names.
   * @template {Route<Base, "get">} Rest
   * @param {Rest} route
   * @param {Options<Base, Rest, "get">} options
   */
  async download(route, ...options) {
    const { headers, content } = await this.#exchange("GET", route, undefined, { ...options[0], slow: true });
    saveFile(present(headers.get("Content-Disposition")).split('"')[1], content);
  }

  /**
   * A game's or a tournament's signed receipt, which is text.
   * @param {number} [at]
   */
  async receipt(at) {
    return (await this.#exchange("GET", "/receipt", undefined, { query: { at } })).content.text();
  }

  /**
   * The text of a stream, from after the frame with the id `after`. EventSource cannot send a header.
   * @template {Route<Base, "get">} Rest
   * @param {Rest} route
   * @param {number} after
   * @param {Options<Base, Rest, "get">} options
   */
  async stream(route, after, ...options) {
    /** @type {Call} */
    const call = options[0] ?? {};
    const headers = { "Last-Event-ID": String(after) };
    const answer = await this.#send("GET", this.#address(route, call), undefined, headers, call.signal);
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
   * A request and the whole of its answer.
   * @param {string} method
   * @param {string} route
   * @param {unknown} body
   * @param {Call} call
   */
  async #exchange(method, route, body, call = {}) {
    const url = this.#address(route, call);
    const write = method === "GET" ? null : attempt(this.token, url, body);
    const watch = watchdog(body instanceof File || call.slow ? PATIENCE.file : PATIENCE.usual, call.signal);
    try {
      const answer = await this.#send(
        method,
        url,
        write?.body,
        write ? { "Idempotency-Key": write.key } : {},
        watch.signal,
      );
      const content = await contentOf(answer, watch.feed).catch(offline);
      write?.answered();
      return { headers: answer.headers, content };
    } catch (error) {
      if (!expected(error).passing) write?.answered();
      throw error;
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
    if (!answer.ok) throw new ApiError(await problemOf(answer));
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
 * A parameter without a value is left out.
 * @param {string} route
 * @param {Record<string, string | number>} path
 * @param {{}} query
 */
function address(route, path, query) {
  const filled = route.replace(/\{(\w+)\}/g, (_, /** @type {string} */ name) => encodeURIComponent(path[name]));
  const given = Object.entries(query).filter(([, value]) => value != null && value !== "");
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

/**
 * @param {string} ruleset
 * @param {number} [version]
 */
export const rulesetDetail = (ruleset, version) =>
  api().get("/rulesets/{ruleset}", { path: { ruleset }, query: { version } });
