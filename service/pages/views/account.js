// Signing in and out.
/** @import { Values } from "../components/forms.js" */
/** @import { Visit } from "../lib/types.js" */
import { button, heading, list, panel } from "../components/basics.js";
import { field, form } from "../components/forms.js";
import { api } from "../lib/api.js";
import { h, show } from "../lib/dom.js";
import { holderOf, isForTournament, scopeOf, signIn, signOut, tokens } from "../lib/tokens.js";
import { last } from "../lib/values.js";

/** @param {Visit} visit */
export function accountView(visit) {
  const held = tokens().map((token) => [
    h("a", { href: placeOf(token) }, `${holderOf(token)} ${scopeOf(token)}`),
    " ",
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
    held.length > 0 && panel("This browser keeps", list("ul.bare", held)),
  );
}

/** @param {Values} values */
async function submit(values) {
  const token = decodeURIComponent(last(values.token.trim().split("token=")));
  await api(token).get("/games", { query: { limit: 1 } });
  signIn(token);
  location.hash = placeOf(token);
}

/** @param {string} token */
const placeOf = (token) =>
  scopeOf(token) ? `#/${isForTournament(token) ? "tournaments" : "games"}/${scopeOf(token)}` : "#/";
