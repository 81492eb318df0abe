// What the club's pages have in common.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
import { dayInWords, dayOf } from "../../lib/days.js";
import { h } from "../../lib/dom.js";
import { scopeOf } from "../../lib/tokens.js";
import { heading, tabs } from "../basics.js";
import { field } from "../forms.js";

/**
 * @param {string} title
 * @param {string | undefined} token the admin key or a member's own
 */
export function clubHeading(title, token, current = title) {
  const own = token && scopeOf(token);
  const admin = Boolean(token) && !own;
  const links = tabs(
    "The club",
    [
      ["League", "#/league"],
      own ? ["My page", `#/members/${own}`] : ["Members", "#/members"],
      admin && ["Backup and deleted", "#/data"],
      admin && ["Applications", "#/apps"],
    ],
    current,
  );
  return heading(title, links);
}

/** For a page that none of the browser's keys opens. @type {(title: string, key: string) => Child} */
export const signInFirst = (title, key) => [
  heading(title),
  h("p", null, h("a", { href: "#/account" }, "Sign in"), ` with ${key} to see this.`),
];

/** @type {(label: string, name: string, value?: string | null, required?: boolean) => HTMLLabelElement} */
export const dayField = (label, name, value, required = false) =>
  field(label, name, { type: "date", min: "1970-01-01", max: "2999-12-31", value: value ?? "", required });

/** @type {(known: Schemas["RulesetSummary"][], id: string) => string} */
export const rulesetName = (known, id) => known.find((one) => one.id === id)?.name ?? id;

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number | null} rating */
export const ratingInWords = (rating) => rating?.toFixed(1) ?? "–";

/**
 * Two members of one name are told apart by when they joined, and on one day by a number.
 * @type {(member: Schemas["Member"], all: Schemas["Member"][]) => string}
 */
export function memberLabel({ id, name, created }, all) {
  const namesakes = all.filter((other) => other.name === name);
  if (namesakes.length < 2) return name;
  const order = namesakes.sort((one, other) => one.created.localeCompare(other.created)).map((one) => one.id);
  return `${name} (${order.indexOf(id) + 1}, since ${dayInWords(dayOf(new Date(created)))})`;
}
