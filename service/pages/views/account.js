// Signing in and out.
/** @import { Values } from "../components/forms.js" */
/** @import { Visit } from "../lib/types.js" */
import { button, heading, list, panel } from "../components/basics.js";
import { field, form } from "../components/forms.js";
import { notify } from "../components/notice.js";
import { h, show } from "../lib/dom.js";
import { admit } from "../lib/keyring.js";
import { holderName, isForTournament, scopeOf, signIn, signOut, tokens } from "../lib/tokens.js";
import { last, present } from "../lib/values.js";

/** @param {Visit} visit */
export function accountView(visit) {
  const held = tokens().map((token) => [
    h("a", { href: placeOf(token) }, `${holderName(token)} ${scopeOf(token)}`),
    button("Use in this tab", () => {
      signIn(token);
      location.hash = placeOf(token);
    }),
    button("Forget", () => {
      signOut(token);
      accountView(visit);
    }),
  ]);
  const given = field("Link or token", "token", { type: "password", required: true, autocomplete: "off" });
  show(
    visit.page,
    heading("Sign in"),
    panel(
      "",
      h("p", null, "The server prints the admin's link when it starts. Everyone else gets a link from the organiser."),
      form(given, "Sign in", submit),
    ),
    held.length > 0 && panel("This browser keeps", list("ul.bare.keys", held)),
  );
}

/** @param {Values} values */
async function submit(values) {
  const typed = values.token.trim();
  const token = typed.includes("token=")
    ? present(new URLSearchParams(`token=${last(typed.split("token="))}`).get("token"))
    : typed;
  if (!(await admit(token))) return notify("That does not work here. It may have been cut off, or replaced.");
  location.hash = placeOf(token);
}

/** @param {string} token */
const placeOf = (token) =>
  scopeOf(token) ? `#/${isForTournament(token) ? "tournaments" : "games"}/${scopeOf(token)}` : "#/";
