// Finding a member by a tap or a part of their name, or making a new one. It takes the admin key.
/** @import { Child } from "../../lib/elements.js" */
/** @import { ApiClient, Schemas } from "../../lib/types.js" */
import { h, show } from "../../lib/dom.js";
import { button } from "../basics.js";
import { form } from "../forms.js";
import { openDialog } from "../tournament/dialog.js";
import { memberLabel } from "./words.js";

/** More would not be looked through. */
const MOST = 60;

/**
 * @typedef {object} Finding
 * @property {(member: Schemas["Member"]) => unknown} pick
 * @property {(id: string) => boolean} [taken] these cannot be picked
 * @property {(typed: string, clear: () => Promise<void>) => Child} [more] other things to do with a typed name
 * @property {string | null} [app] the application that owns what the member is for, since only its members fit
 * @property {boolean} [adding] whether a typed name can become a new member, who is the server's own
 */

/**
 * @param {ApiClient} client
 * @param {Finding} finding
 */
export async function memberFinder(client, { pick, taken = () => false, more, app, adding = !app }) {
  const input = h("input", { type: "search", maxlength: 80, autocomplete: "off", oninput: read });
  const [chips, others] = [h("div.chips", { role: "group", "aria-label": "Members" }), h("div.chips")];
  /** @type {Schemas["MemberList"]} */
  let found = { members: [], next: null };
  let [typed, asked] = ["", 0];

  async function read() {
    const [name, turn] = [input.value.trim(), ++asked];
    const answer = await client.get("/members", { query: { name, app: app ?? "server", limit: MOST } });
    if (turn !== asked) return;
    [found, typed] = [answer, name];
    draw();
  }

  async function clear() {
    input.value = "";
    await read();
  }

  /** @param {Schemas["Member"]} member */
  async function take(member) {
    await pick(member);
    if (input.value) await clear();
  }

  /** One who is taken keeps their place, so that the others do not move under a finger. @param {Schemas["Member"]} member */
  const drawChip = (member) =>
    button(memberLabel(member, found.members), () => taken(member.id) || take(member), {
      "aria-disabled": taken(member.id) && "true",
    });

  function draw() {
    const same = found.members.some(({ name }) => name.toLowerCase() === typed.toLowerCase());
    const add = async () => take(await client.post("/members", { name: input.value.trim() }));
    show(
      chips,
      found.members.map(drawChip),
      found.next && h("span.quiet", null, "Type a name for the others."),
      typed && !found.members.length && h("span.quiet", null, "No member has that name."),
    );
    show(
      others,
      adding && typed && button(`Add ${same ? "another " : ""}“${typed}” as a new member`, add),
      more?.(typed, clear),
    );
  }

  // Enter would send the form around it.
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    (chips.querySelector("button") ?? others.querySelector("button"))?.focus();
  });
  await read();
  const label = h("label", null, adding ? "Find or add a person" : "Find a member", input);
  return { element: h("div.finder.wide", null, chips, label, others), input, draw };
}

/**
 * Ask for a member in a dialog, which closes once `pick` has succeeded.
 * @param {ApiClient} client
 * @param {string} title
 * @param {string} about
 * @param {Finding} finding
 */
export async function askForMember(client, title, about, finding) {
  /** @param {Schemas["Member"]} member */
  async function pick(member) {
    await finding.pick(member);
    close();
  }
  const { element } = await memberFinder(client, { ...finding, pick });
  const close = openDialog(
    title,
    h("p", null, about),
    form(element, [], () => {}),
    "Cancel",
  );
}
