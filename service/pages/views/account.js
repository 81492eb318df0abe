// Signing in and out.
/** @import { Values } from "../components/forms.js" */
/** @import { Visit } from "../lib/types.js" */
import { badge, button, heading, list, panel } from "../components/basics.js";
import { field, form } from "../components/forms.js";
import { notify } from "../components/notice.js";
import { staleBanner } from "../components/unreachable.js";
import { h, show } from "../lib/dom.js";
import { expected } from "../lib/errors.js";
import { personName, placeName, refreshName } from "../lib/key-names.js";
import { admit, prune } from "../lib/keyring.js";
import { Resource } from "../lib/resource.js";
import { dropDeadLinks, isAppKey, isForTournament, isMember, scopeOf, signIn, signOut, tokens } from "../lib/tokens.js";
import { last, present } from "../lib/values.js";

/** @param {Visit} visit */
export function accountView({ page, signal }) {
  const [held, dead] = [h("div"), new Set()];
  /** @param {string} token */
  function drawKey(token) {
    const who = personName(token).replace(/^./u, (first) => first.toUpperCase());
    const name = `${who}: ${placeName(token)}`;
    function use() {
      signIn(token);
      location.hash = placeOf(token);
    }
    function forget() {
      signOut(token);
      dropDeadLinks();
      prune();
      draw();
    }
    return [
      h("span", null, h("b", null, who), ": ", placeName(token)),
      dead.has(token)
        ? badge("no longer works", "warn")
        : button("Use in this tab", use, { "aria-label": `Use in this tab: ${name}` }),
      button("Forget", forget, { "aria-label": `Forget ${name}` }),
    ];
  }
  const draw = () =>
    show(held, tokens().length > 0 && panel("This browser keeps", list("ul.bare.keys", tokens().map(drawKey))));
  async function read() {
    const alive = tokens().filter((token) => !dead.has(token));
    await Promise.all(alive.map(async (token) => (await refreshName(token)) || dead.add(token)));
  }
  const names = new Resource(signal, { read }, undefined);
  names.follow(draw);
  const given = field("Link or token", "token", { type: "password", required: true, autocomplete: "off" });
  draw();
  show(
    page,
    heading(tokens().length ? "Keys" : "Sign in"),
    staleBanner(names),
    panel(
      "",
      h("p", null, "The server prints the admin's link when it starts. Everyone else gets a link from the organiser."),
      form(given, "Sign in", submit),
    ),
    held,
  );
  void names.refresh().catch(expected);
}

/** @param {Values} values */
async function submit(values) {
  const typed = values.token.trim();
  const token = typed.includes("token=")
    ? present(new URLSearchParams(`token=${last(typed.split("token="))}`).get("token"))
    : typed;
  if (isAppKey(token)) return notify("That key is for a program. To sign in here, ask the organiser for a link.");
  if (!(await admit(token))) return notify("That does not work here. It may have been cut off, or replaced.");
  location.hash = placeOf(token);
}

/** @param {string} token */
function placeOf(token) {
  const kind = isMember(token) ? "members" : isForTournament(token) ? "tournaments" : "games";
  return scopeOf(token) ? `#/${kind}/${scopeOf(token)}` : "#/";
}
