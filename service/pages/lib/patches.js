// Reading a compact replay, in which each frame is a JSON Patch (RFC 6902) against the one before.
/** @import { Frame, Schemas } from "./types.js" */

/**
 * The frames share all that did not change, so a long game takes little memory. Nothing may alter them.
 * @param {Schemas["PatchOperation"][][]} patches
 */
export function framesFrom(patches) {
  /** @type {unknown} */
  let frame = {};
  return patches.map((patch) => {
    for (const operation of patch) frame = applied(frame, keysOf(operation.path), operation);
    return /** @type {Frame} */ (frame);
  });
}

/** @param {string} pointer */
const keysOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));

/**
 * A copy of `node`, with the operation done at the end of `keys`.
 * @param {any} node
 * @param {string[]} keys
 * @param {Schemas["PatchOperation"]} operation
 * @returns {unknown}
 */
function applied(node, [key, ...deeper], operation) {
  if (key === undefined) return operation.value;
  const op = deeper.length ? "replace" : operation.op;
  const value = applied(node[key], deeper, operation);
  if (Array.isArray(node)) {
    const copy = [...node];
    copy.splice(Number(key), op === "add" ? 0 : 1, ...(op === "remove" ? [] : [value]));
    return copy;
  }
  const copy = { ...node, [key]: value };
  if (op === "remove") delete copy[key];
  return copy;
}
