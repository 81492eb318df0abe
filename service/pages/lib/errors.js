// The one kind of failure that the pages expect. Any other error is a fault of theirs, and nothing may catch it.
/** @import { Players } from "./move-words.js" */
/** @import { Problem } from "./types.js" */
/** @import { Try } from "./retry-keys.js" */
import { goneAs, inWords } from "./wording.js";

/** The status of a request that got no answer. */
export const OFFLINE = 0;

/** The server refused a request, or could not be reached. Its `message` is fit to show to a person. */
export class ApiError extends Error {
  /**
   * @param {Problem} problem
   * @param {Players} [players]
   */
  constructor(problem, players) {
    super(inWords(problem, players));
    this.name = "ApiError";
    this.problem = problem;
    this.status = problem.status;
  }

  /** Whether what was asked for has been deleted or purged. */
  get gone() {
    return goneAs(this.problem);
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return this.status === OFFLINE || this.status === 429 || this.status >= 500;
  }
}

/** The key that a tab has its role by no longer works. */
export class DeadLink extends ApiError {
  /** @param {string} mark */
  constructor(mark) {
    super({ type: "about:blank", title: "Unauthorized", status: 401, detail: "" });
    this.message = "This tab's link has been replaced, or its key was forgotten. Ask for the new link.";
    this.mark = mark;
  }
}

/** A write was held back, because an earlier try with other values turns out to be on record. */
export class FirstTryArrived extends ApiError {
  /** @param {Try} first */
  constructor(first) {
    super({ type: "about:blank", title: "Not sent", status: 422, detail: "" });
    const { name, title, text, reason, reasons } = Object(first.body);
    const words = [name, title, text, reasons, reason].find((one) => typeof one === "string" && one);
    const time = new Date(first.since).toLocaleTimeString([], { timeStyle: "short" });
    this.message =
      `Your first try, at ${time}${words ? ` (“${words}”)` : ""}, did arrive and is on record. ` +
      "This one differs, and was not sent. Press again only if you mean both.";
    this.first = first;
  }
}

/** @type {(status: number, detail: string) => Problem} */
export const noConnection = (status, detail) => ({ type: "about:blank", title: "No connection", status, detail });

/**
 * For the `catch` of a promise that does nothing but use the network.
 * @returns {never}
 */
export function offline() {
  throw new ApiError(noConnection(OFFLINE, "The server cannot be reached."));
}

/**
 * The first step of every `catch`: gives an ApiError back, and throws anything else on.
 * @param {unknown} error
 */
export function expected(error) {
  if (error instanceof ApiError) return error;
  throw error;
}
