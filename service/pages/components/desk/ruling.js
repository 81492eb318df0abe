// The form that rules on the move in hand.
/** @import { Option } from "../../lib/elements.js" */
/** @import { Schemas } from "../../lib/types.js" */
/** @import { Desk } from "./desk.js" */
import { h, show } from "../../lib/dom.js";
import { present } from "../../lib/values.js";
import { panel, prose } from "../basics.js";
import { area, choice, field, forGood, form } from "../forms.js";
import { notify } from "../notice.js";
import { Decision } from "./decision.js";
import { moveMenu } from "./inspector.js";
import { menu } from "./menu.js";
import { remedy } from "./remedy.js";
import { who } from "./report.js";

const OWN_RULE = "own";

/**
 * @param {Desk} desk
 * @param {Schemas["Rule"][]} rules
 */
export function ruling(desk, rules) {
  const decision = new Decision(desk);
  const [rule, remedying, appeal] = [ruleFields(rules), remedy(desk, () => decision.begin()), appealField(desk)];
  const judge = field("Judge's name", "judge", { required: true });
  const fields = [
    moveMenu(desk, "On move"),
    disputeField(desk),
    appeal.field,
    rule.fields,
    area("Reasons", "reasons", { required: true }),
    remedying.fields,
    judge,
    forGood("The reason and the judge's name stay"),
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
      `The ruling on move ${desk.move} is on record. To change it, give another that supersedes it.`,
      clear,
    );
  });
  filled.addEventListener("input", () => decision.begin());
  return panel("Give a ruling", filled, decision.outcome);
}

/**
 * A rule of the book, with its words in full below; or one of the tournament's own.
 * @param {Schemas["Rule"][]} rules
 */
function ruleFields(rules) {
  const own = field("The tournament's rule", "own", { required: true });
  const quoted = h("p.wide.quiet");
  /** @param {string} id */
  function choose(id) {
    own.hidden = present(own.querySelector("input")).disabled = id !== OWN_RULE;
    quoted.hidden = own.hidden === false || !id;
    show(quoted, prose(rules.find((one) => one.id === id)?.text));
  }
  /** @type {Option<string>[]} */
  const book = rules.map(({ id, text }) => [
    id,
    `${id.slice(id.indexOf(".") + 1).replaceAll("-", " ")}: ${text.replaceAll("`", "")}`,
  ]);
  const picker = choice(
    "Rule",
    "rule",
    [["", "Choose…"], [OWN_RULE, "A rule of the tournament…"], ...book],
    "",
    choose,
  );
  present(picker.querySelector("select")).required = true;
  picker.classList.add("wide");
  choose("");
  return { fields: [picker, quoted, own], clear: () => choose("") };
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
    (seq) => desk.inspect(desk.move, seq),
  );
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
  return {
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
