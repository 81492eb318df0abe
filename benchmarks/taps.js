// Taps the console until `text` is on record, and counts the taps. For a card that `move` needs, it begins with that move.
async ([text, move]) => {
  const table = () => JSON.parse(localStorage["last tables"])[0];
  const all = (selector) => [...document.querySelectorAll(selector)];
  const tick = () => new Promise((resolve) => setTimeout(resolve, 15));
  const calm = () =>
    document.querySelector(".standing").textContent.includes("All sent") &&
    !document.querySelector(".board[aria-busy=true], .pad [aria-busy=true], .board [aria-busy=true]");
  const opens = (whole, start) => `${whole} `.startsWith(`${start} `);
  // The cards of a payment may be tapped in any order.
  const within = (part, whole) => {
    const left = whole.split(" ");
    const taken = part.split(" ").every((word) => left.includes(word) && left.splice(left.indexOf(word), 1));
    return taken && (part.startsWith("show") ? opens(whole, part) : opens(whole, part.split(" ", 3).join(" ")));
  };
  const leadsOn = (button) => button.textContent.endsWith("…") || button.closest(".part");
  const onTable = (wanted) =>
    all(".board button[value]").find(({ value }) =>
      value.split(",").some((start) => start && opens(wanted.slice(wanted.indexOf(" ") + 1), start)),
    );

  function next(first) {
    const shown = all(".pad button[value]").filter((button) => !button.closest("details:not([open])"));
    const fitting = shown.filter(({ value }) => within(value, text));
    const whole = fitting.find((button) => button.value.length === text.length && button.textContent !== "…");
    if (move && first) return onTable(move);
    const furthest = fitting.filter(leadsOn).sort((one, other) => other.value.length - one.value.length)[0];
    return whole ?? (first ? onTable(text) : null) ?? furthest ?? (first ? all(".listed:not([open]) summary")[0] : null);
  }

  let taps = 0;
  const latest = () => document.querySelector(".last-moves b")?.textContent;
  const before = latest();
  const asked = document.querySelector(".pad .ask").textContent;
  const begun = !/tap the table|choose/.test(asked) && !move;
  for (const until = performance.now() + 20_000; text && latest() === before; await tick()) {
    if (performance.now() > until) throw new Error(`No way to "${text}" from: ${all(".pad")[0].textContent}`);
    const button = calm() && next(!taps && !begun);
    if (!button) continue;
    taps++;
    button.click();
  }
  // The console may go on with a move that waited for this card.
  for (let quiet = 0; quiet < (move ? 20 : 1); await tick()) quiet = calm() ? quiet + 1 : 0;
  const { state, recent, choices } = table();
  const { awaiting, status, scores } = state;
  const done = { taps, state: { awaiting, status, scores }, last: recent.at(-1)?.text ?? "" };
  return JSON.stringify({ ...done, begun: choices.map((one) => one.text) });
}
