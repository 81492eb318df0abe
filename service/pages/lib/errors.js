// The one kind of failure that the pages expect. Any other error is a fault of theirs, and nothing may catch it.
/** @import { Problem } from "./types.js" */
import { inWords } from "./wording.js";

/** The status of a request that got no answer. */
export const OFFLINE = 0;

/** The server refused a request, or could not be reached. Its `message` is fit to show to a person. */
export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(inWords(problem));
    this.name = "ApiError";
    this.problem = problem;
    this.status = problem.status;
  }

  /** Whether the same request may well succeed later. */
  get passing() {
    return this.status === OFFLINE || this.status === 429 || this.status >= 500;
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
