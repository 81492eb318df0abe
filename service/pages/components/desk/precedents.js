// Beside a ruling that is being filled in: the earlier ones on its rule, and the record of its player.
/** @import { Child } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Desk } from "./desk.js" */
import { api } from "../../lib/api.js";
import { dayInWords, dayOf } from "../../lib/days.js";
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { nameOf, shownName } from "../../lib/move-words.js";
import { scopeOf } from "../../lib/tokens.js";
import { present } from "../../lib/values.js";
import { badge, button, list } from "../basics.js";

/** @typedef {Schemas["Precedent"]} Precedent */

const MILLISECONDS_AFTER_TYPING = 250;
const AT_ONCE = 5;
const MOST = 1000;
const PENALTIES = ["warning", "adjustment", "forfeit"];

/**
 * Puts them above the form's button, and keeps them in step with its fields and with the desk.
 * @param {Desk} desk
 * @param {HTMLFormElement} form
 */
export function addPrecedents(desk, form) {
  const element = h("div.wide.precedents");
  present(form.lastElementChild).before(element);
  const client = api(desk.client.token);
  let [turn, timer, limit, asked, drawn] = [0, 0, AT_ONCE, "", ""];

  async function load() {
    const mine = ++turn;
    const { rule, player } = subject(desk, form);
    const { ruleset, seating } = desk.game;
    asked = JSON.stringify({ rule, player });
    try {
      const [earlier, record] = await Promise.all([
        rule ? client.get("/rulings", { query: { rule, ruleset, limit } }) : null,
        seating && player
          ? client.get("/rulings", { query: { tournament: seating.tournament, player, limit: MOST } })
          : null,
      ]);
      const name = player ? nameOf(desk.game, player) : "";
      // Drawing the same again would take a button from under the finger.
      const now = JSON.stringify([earlier, record, name]);
      if (mine !== turn || now === drawn) return;
      drawn = now;
      show(
        element,
        record && drawRecord(desk, name, record.rulings),
        earlier && drawEarlier(desk, earlier, cite, more),
      );
    } catch (error) {
      const { message } = expected(error);
      if (mine !== turn) return;
      drawn = "";
      show(element, h("p.caution", null, `The earlier rulings could not be read. ${message}`));
    }
  }
  function more() {
    limit = Math.min(MOST, limit * 4);
    return load();
  }
  /** @param {Precedent} one */
  function cite(one) {
    const reasons = present(form.querySelector("textarea"));
    reasons.value = `${reasons.value.trim()} See ruling ${one.seq} in game ${one.game} (${placeOf(one)}).`.trim();
    reasons.dispatchEvent(new Event("input", { bubbles: true }));
    reasons.focus();
  }
  function changed() {
    clearTimeout(timer);
    timer = setTimeout(() => asked === JSON.stringify(subject(desk, form)) || load(), MILLISECONDS_AFTER_TYPING);
  }
  for (const type of ["input", "reset"]) form.addEventListener(type, changed);
  desk.follow(() => void load());
  void load();
}

/**
 * The rule that is chosen, and the player of the remedy or else of the move in hand.
 * @param {Desk} desk
 * @param {HTMLFormElement} form
 */
function subject(desk, form) {
  const values = new FormData(form);
  const rule = String(values.get("own") ?? values.get("rule") ?? "").trim();
  const chosen = PENALTIES.includes(String(values.get("type"))) && String(values.get("seat") ?? "");
  return { rule, player: chosen || desk.frames[desk.place]?.seat };
}

/** @param {Desk} desk */
const judgesOneGame = ({ client, game }) => scopeOf(client.token ?? "") === game.id;

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const group = (title, ...children) =>
  h("div.findings", { role: "group", "aria-label": title }, h("h3", null, title), children);

/**
 * @param {Desk} desk
 * @param {string} name
 * @param {Precedent[]} rulings
 */
function drawRecord(desk, name, rulings) {
  const given = rulings.filter((one) => PENALTIES.includes(one.remedy) && one.points <= 0);
  const standing = given.filter((one) => !one.superseded && !one.retired);
  const warnings = standing.filter((one) => one.remedy === "warning").length;
  const penalties = standing.length - warnings;
  const counts = `${warnings} ${warnings === 1 ? "warning" : "warnings"} and ${penalties} ${penalties === 1 ? "penalty" : "penalties"}.`;
  const partial = judgesOneGame(desk);
  return group(
    `${name} in this ${partial ? "game" : "tournament"}`,
    h("p", null, standing.length ? h("strong", null, counts) : "No warnings or penalties."),
    partial && h("p.quiet", null, "Your link is for this game alone. The tournament's judge link shows every round."),
    list(
      "ul",
      given.map((one) => drawRuling(one, `${one.rule_title}: `)),
    ),
  );
}

/**
 * @param {Desk} desk
 * @param {Schemas["RulingList"]} earlier
 * @param {(one: Precedent) => void} cite
 * @param {() => unknown} more
 */
function drawEarlier(desk, { rulings, next }, cite, more) {
  const none = judgesOneGame(desk) ? "None in this game." : "None in the games that you judge.";
  const items = rulings.map((one) => [h("div", null, drawRuling(one, "")), button("Cite", () => cite(one))]);
  return group(
    "Precedents on this rule",
    rulings.length ? list("ul.citable", items) : h("p", null, none),
    next && rulings.length < MOST && button("Show older ones", more),
  );
}

/** @param {Precedent} one */
function placeOf({ seating, time, retired }) {
  const day = dayInWords(dayOf(new Date(time)));
  return seating ? `round ${seating.round}, table ${seating.table}${retired ? " (set aside)" : ""}, ${day}` : day;
}

/** @param {Precedent} one */
function remedyOf({ remedy, points, name, player }) {
  const who = shownName(player ?? "", name);
  return {
    none: "Play stood",
    warning: `A warning for ${who}`,
    adjustment: `${points > 0 ? "+" : "−"}${Math.abs(points)} for ${who}`,
    forfeit: `${who} forfeited`,
    rewind: "A rewind",
    amendment: "An amendment",
    fix: "A fix",
  }[remedy];
}

/**
 * Its link opens another tab, so that the form is not lost.
 * @param {Precedent} one
 * @param {string} lead
 */
function drawRuling(one, lead) {
  const href = `#/games/${one.game}/judge?move=${one.move}`;
  const lost = one.remedy === "amendment" ? "a move that was amended" : "a move that was taken back";
  const move = one.move_lost ? lost : one.move > 1 ? `move ${one.move}` : "the setup";
  const link = h("a", { href, target: "_blank" }, move);
  return [
    h(
      "p",
      null,
      h("strong", null, remedyOf(one)),
      ". ",
      one.superseded && [badge("superseded"), " "],
      lead,
      one.reasons,
    ),
    h("p.quiet", null, `${one.judge}, ${placeOf(one)}, on `, link, one.story && `: ${one.story}`),
  ];
}
