// Which controls a role is shown. The server decides what it may do.
/** @import { Author } from "./types.js" */

/** @param {Author} you */
export const organises = (you) => you.role === "admin" || you.role === "organiser";

/** @param {Author} you */
export const judges = (you) => organises(you) || you.role === "judge";

/** @param {Author} you */
export const officiates = (you) => judges(you) || you.role === "scribe";
