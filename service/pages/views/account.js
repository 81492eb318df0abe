// Signing in and out.

import { Client, holderOf, scopeOf, signIn, signOut, tokens } from "../lib/api.js";
import { button, field, form, h, heading, panel, show } from "../lib/dom.js";

export function accountView(page) {
  async function submit({ token }) {
    token = decodeURIComponent(token.trim().split("token=").pop());
    await new Client(token).get("/games?limit=1");
    signIn(token);
    location.hash = placeOf(token);
  }
  const held = tokens().map((token) =>
    h(
      "li",
      null,
      h("a", { href: placeOf(token) }, `${holderOf(token)} ${scopeOf(token)}`),
      " ",
      button("Forget", () => (signOut(token), accountView(page))),
    ),
  );
  show(
    page,
    heading("Sign in"),
    panel(
      "",
      h("p", null, "The server prints the admin's link when it starts. Everyone else gets a link from the organiser."),
      form(
        field("Link or token", "token", { type: "password", required: true, autocomplete: "off" }),
        "Sign in",
        submit,
      ),
    ),
    held.length > 0 && panel("This browser keeps", h("ul.bare", null, held)),
  );
}

const placeOf = (token) =>
  scopeOf(token) ? `#/${scopeOf(token).startsWith("t-") ? "tournaments" : "games"}/${scopeOf(token)}` : "#/";
