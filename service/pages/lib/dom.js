// Building pages from elements. Text only ever becomes text nodes, never markup.
/** @import { Attributes, Child, ElementOf } from "./elements.js" */
import { keeping } from "./continuity.js";

/**
 * @template {HTMLElement | SVGElement} Target
 * @param {Target} element
 * @param {Pick<Attributes<Target>, "vars"> | null | undefined} attributes
 * @param {Child} children
 */
function fill(element, attributes, children) {
  const { vars = {}, ...rest } = attributes ?? {};
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, String(value));
  for (const [name, value] of Object.entries(/** @type {Record<string, unknown>} */ (rest))) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function nodes(child) {
  if (child == null || child === false || child === "") return [];
  if (child instanceof Node) return [child];
  return typeof child === "object" ? child.flatMap(nodes) : [String(child)];
}

/**
 * `h("p.quiet", {title}, ...children)`
 * @template {string} Spec
 * @param {Spec} spec
 * @param {Attributes<ElementOf<Spec>> | null} [attributes]
 * @param {Child[]} children
 */
export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes.filter(Boolean));
  return /** @type {ElementOf<Spec>} */ (element);
}

/** @type {(tag: keyof SVGElementTagNameMap, attributes: Attributes<SVGElement>, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Replace an element's content. Focus, caret, typed values, open details and scroll pass to their likes in the new
 * content. To clear a form, reset it first.
 * @param {Element} element
 * @param {Child[]} children
 */
export const show = (element, ...children) => keeping(element, () => element.replaceChildren(...nodes(children)));

/** @type {(name: string, content: Blob) => void} */
export function saveFile(name, content) {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(content);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
