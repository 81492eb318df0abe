// The form that rules on the move in hand.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { expected } from "../../lib/errors.js";
import { stored } from "../../lib/storage.js";
import { present } from "../../lib/values.js";
import { panel } from "../basics.js";
import { area, choice, field, form } from "../forms.js";
import { notify } from "../notice.js";
import { drawRule } from "../rule.js";
import { Decision } from "./decision.js";
import { moveMenu } from "./inspector.js";
import { menu } from "./menu.js";
import { addPrecedents } from "./precedents.js";
import { remedy } from "./remedy.js";
import { who } from "./report.js";

const OWN_RULE = "own";

/**
 * @param {Desk} desk
 * @param {Schemas["Rule"][]} rules
 */
export function ruling(desk, rules) {
  const decision = new Decision(desk);
  const [rule, remedying, appeal] = [ruleFields(desk, rules), remedy(desk, () => decision.begin()), appealField(desk)];
  const judge = field("Judge's name", "judge", { value: stored("judge's name") ?? "", required: true });
  const fields = [
    moveMenu(desk, "On move"),
    disputeField(desk),
    appeal.field,
    appeal.forecast,
    rule.fields,
    area("Reasons", "reasons", { required: true }),
    remedying.fields,
    judge,
  ];
  function clear() {
    const name = present(judge.querySelector("input"));
    name.defaultValue = name.value;
    filled.reset();
    for (const part of [rule, remedying, appeal]) part.clear();
    desk.dispute = 0;
  }
  const filled = form(fields, "Give the ruling", (values) => {
    const given = remedying.read(values);
    if (typeof given === "string") return notify(given);
    if (!values.reasons.trim()) return notify("Give the reasons for the ruling.");
    if (!values.judge.trim()) return notify("Give the judge's name.");
    const ruled = {
      move: desk.move,
      dispute: desk.dispute || null,
      supersedes: appeal.chosen() || null,
      rule: values.rule === OWN_RULE ? values.own : values.rule,
      reasons: values.reasons,
      judge: values.judge,
      remedy: given,
    };
    return decision.make(
      (expected_version) => desk.client.post("/rulings", { ...ruled, expected_version }),
      ({ reversal, warnings = [] }) =>
        [
          `The ruling on move ${ruled.move} is on record.`,
          reversal?.message,
          ...warnings,
          "To change the ruling, give another that supersedes it.",
        ]
          .filter(Boolean)
          .join(" "),
      clear,
    );
  });
  filled.addEventListener("input", () => decision.begin());
  addPrecedents(desk, filled);
  return panel("Give a ruling", filled, decision.outcome);
}

/**
 * A rule of the book, with its words in full below; or one of the tournament's own.
 * Until the judge chooses, it is the rule that the move in hand broke, if that stood and broke only one.
 * @param {Desk} desk
 * @param {Schemas["Rule"][]} rules
 */
function ruleFields(desk, rules) {
  const own = field("The tournament's rule", "own", { required: true });
  const quoted = h("div.wide.quiet");
  /** @param {string} id */
  function choose(id) {
    own.hidden = present(own.querySelector("input")).disabled = id !== OWN_RULE;
    quoted.hidden = own.hidden === false || !id;
    const chosen = rules.find((one) => one.id === id);
    show(quoted, chosen && drawRule(chosen));
  }
  /** @type {Option<string>[]} */
  const book = rules.map(({ id, title, text }) => [id, `${title}: ${text.replaceAll("`", "")}`]);
  const picker = choice(
    "Rule",
    "rule",
    [["", "Choose…"], [OWN_RULE, "A rule of the tournament…"], ...book],
    "",
    choose,
  );
  const select = present(picker.querySelector("select"));
  select.required = true;
  picker.classList.add("wide");
  let byHand = false;
  for (const type of ["input", "change"]) select.addEventListener(type, () => (byHand = true));
  function suggest() {
    const broke = desk.audit.stood.find((one) => one.origin === desk.move && one.in_force)?.waived ?? [];
    select.value = broke.length === 1 && rules.some(({ id }) => id === broke[0]) ? broke[0] : "";
    choose(select.value);
  }
  function clear() {
    byHand = false;
    suggest();
  }
  desk.follow(() => byHand || suggest());
  suggest();
  return { fields: [picker, quoted, own], clear };
}

/**
 * The chosen dispute stays listed when somebody settles it, so that the form never changes under the judge's hands.
 * @param {Desk} desk
 */
function disputeField(desk) {
  /** @returns {Option<number>[]} */
  function options() {
    const listed = desk.audit.disputes.filter((one) => one.in_force || one.seq === desk.dispute);
    /** @type {Option<number>[]} */
    const each = listed.map(({ seq, by, story, in_force }) => [
      seq,
      `${in_force ? "" : "(Closed) "}${who(desk.game, by)}: ${story}`,
    ]);
    const here = desk.openDisputes.some((one) => one.origin === desk.move);
    return [...each, [0, here ? "Every dispute on this move" : "No dispute"]];
  }
  return menu(
    desk,
    "It settles",
    options,
    () => desk.dispute,
    (seq) => desk.inspect(desk.audit.disputes.find((one) => one.seq === seq)?.origin ?? desk.move, seq),
  );
}

/**
 * @param {Desk} desk
 * @param {number} supersedes
 */
async function tryAppeal(desk, supersedes) {
  const trial = { move: 1, supersedes, rule: "appeal", reasons: "A dry run.", judge: "The desk" };
  try {
    const { reversal } = await desk.client.post("/rulings", trial, { query: { dry_run: true } });
    return reversal && `If you give this ruling: ${reversal.message}`;
  } catch (error) {
    return `With no other remedy, this could not be done now: ${expected(error).message}`;
  }
}

/** @param {Desk} desk */
function appealField(desk) {
  let chosen = 0;
  const listed = () => desk.audit.rulings.filter((one) => one.in_force || one.seq === chosen);
  /** @type {(one: Schemas["Finding"]) => Option<number>} */
  const option = ({ seq, story }) => [seq, `${seq}. ${story}`];
  /** @param {number} seq */
  function choose(seq) {
    chosen = seq;
    const origin = listed().find((one) => one.seq === seq)?.origin;
    return origin && desk.inspect(origin);
  }
  const forecast = h("p.wide.caution", { "aria-live": "polite", hidden: true });
  let asked = "";
  /** Tells what would become of the chosen ruling's rewind, amendment or fix, as the game now stands. */
  async function foretell() {
    const question = `${chosen} ${desk.version} ${desk.edition}`;
    if (question === asked) return;
    asked = question;
    forecast.hidden = true;
    const message = listed().some((one) => one.seq === chosen && one.in_force) && (await tryAppeal(desk, chosen));
    if (question !== asked) return;
    show(forecast, message);
    forecast.hidden = !message;
  }
  desk.follow(() => void foretell());
  return {
    forecast,
    field: menu(
      desk,
      "On appeal, it supersedes",
      () => [[0, "No ruling"], ...listed().map(option)],
      () => chosen,
      choose,
    ),
    chosen: () => chosen,
    clear: () => (chosen = 0),
  };
}
