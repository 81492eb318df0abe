// The small parts that every page is made of.
/** @import { Attributes, Child } from "../lib/elements.js" */
/** @import { Schemas } from "../lib/types.js" */
import { h } from "../lib/dom.js";

/**
 * If `onclick` gives a promise, the button is busy until that settles, and a double click counts once.
 * @param {Child} label
 * @param {() => unknown} onclick
 * @param {Attributes<HTMLButtonElement>} [attributes]
 */
export function button(label, onclick, attributes) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", async (event) => {
    const waitedBefore = element.hasAttribute("aria-busy");
    if (element.ariaBusy === "true" || (waitedBefore && event.detail > 1)) return;
    const work = onclick();
    if (!(work instanceof Promise)) return;
    element.ariaBusy = "true";
    await work.finally(() => (element.ariaBusy = "false"));
  });
  return element;
}

/** @param {Child[]} children */
export const buttons = (...children) => h("div.buttons", null, children);

/** @type {(text: string, tone?: "" | "good" | "warn") => HTMLElement} */
export const badge = (text, tone = "") => h(`span.badge.${tone}`, null, text);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) => h("section.panel", null, title && h("h2", null, title), children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const folded = (title, ...children) => h("details.panel", null, h("summary", null, title), children);

/** @type {(spec: string, items: Child[]) => HTMLElement} */
export const list = (spec, items) =>
  h(
    spec,
    null,
    items.map((item) => h("li", null, item)),
  );

/** @type {(game: Schemas["Summary"]) => string} */
export const rulesLink = (game) => `#/rules/${game.ruleset}?version=${game.ruleset_version}`;

/** @type {(rule: Schemas["Rule"], game: Schemas["Summary"]) => HTMLElement} */
export const ruleLink = (rule, game) =>
  h("a", { href: `${rulesLink(game)}&rule=${encodeURIComponent(rule.id)}` }, rule.title || rule.id);

/**
 * Prose in which `code` is marked with backticks.
 * @param {string} text
 */
export const prose = (text = "") => text.split("`").map((part, place) => (place % 2 ? h("code", null, part) : part));

/**
 * @param {string} label
 * @param {string[]} headers
 * @param {Child[][]} rows
 */
export function grid(label, headers, rows) {
  const titles = headers.map((title) => h("th", { scope: "col" }, title));
  const body = rows.map((cells) =>
    h(
      "tr",
      null,
      cells.map((cell) => h("td", null, cell)),
    ),
  );
  const table = h("table", null, h("thead", null, h("tr", null, titles)), h("tbody", null, body));
  return h("div.scrolls", { tabindex: 0, role: "group", "aria-label": label }, table);
}

/**
 * @param {string} label
 * @param {([text: string, href: string] | false | null)[]} links
 * @param {string} [current]
 */
export function tabs(label, links, current) {
  const drawn = links.map(
    (link) => link && h("a", { href: link[1], "aria-current": link[0] === current && "page" }, link[0]),
  );
  return h("nav.tabs", { "aria-label": label }, drawn);
}

/**
 * @param {string} text
 * @param {Child[]} below
 */
export function heading(text, ...below) {
  document.title = `${text} · tablescribe`;
  return h("header.heading", null, h("h1", null, text), below);
}
