// Building pages from elements. Text only ever becomes text nodes, never markup.

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), guarded(value));
    else if (name === "vars")
      for (const [key, set] of Object.entries(value)) element.style.setProperty(`--${key}`, set);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodes(children));
  return element;
}

const nodes = (children) => children.flat(Infinity).filter((child) => child != null && child !== false && child !== "");

/** `h("p.quiet", {title}, ...children)` */
export function h(spec, attributes, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = fill(document.createElement(tag), attributes, children);
  element.classList.add(...classes.filter(Boolean));
  return element;
}

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Replace an element's content. The keyboard's focus stays on its like, or else within the element. */
export function show(element, ...children) {
  const had = element.contains(document.activeElement) && document.activeElement;
  element.replaceChildren(...nodes(children));
  if (!had || (had.isConnected && had === document.activeElement)) return;
  const controls = [...element.querySelectorAll("button, a, input, select")];
  const like = had.isConnected ? had : controls.find((one) => one.textContent && one.textContent === had.textContent);
  (like ?? controls.find((one) => one.tagName === "BUTTON"))?.focus({ preventScroll: true });
}

export const ruleLink = (rule, ruleset) =>
  h("a", { href: `#/rules/${ruleset ?? rule.id.split(".")[0]}?rule=${encodeURIComponent(rule.id)}` }, rule.id);

export function notify(message) {
  const box = document.getElementById("notice");
  show(box, message && [h("span", null, message), button("Dismiss", () => notify())]);
}

/** A handler whose failure is told to the user. */
export const guarded =
  (handler) =>
  async (...given) => {
    try {
      await handler(...given);
    } catch (error) {
      if (error.name === "AbortError") return;
      notify(error.rule ? `${error.message} (${error.rule.id}: ${error.rule.text})` : error.message);
      if (error.status === undefined) console.error(error);
    }
  };

export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);
export const badge = (text, tone = "") => h(`span.badge.${tone}`, null, text);
export const panel = (title, ...children) => h("section.panel", null, title && h("h2", null, title), children);
export const folded = (title, ...children) => h("details.panel", null, h("summary", null, title), children);
export const field = (label, name, attributes) => h("label", null, label, h("input", { name, ...attributes }));
export const area = (label, name, attributes) =>
  h("label", null, label, h("textarea", { name, rows: 2, ...attributes }));
export const tick = (label, name) => h("label.tick", null, h("input", { type: "checkbox", name }), label);

/** `options` are values, or pairs of a value and its label. */
export function choice(label, name, options, chosen, attributes) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const items = pairs.map(([value, text]) => h("option", { value: String(value), selected: value === chosen }, text));
  return h("label", null, h("span", null, label), h("select", { name, "aria-label": label, ...attributes }, items));
}

/** `submit` gets the values by name, and the label of the button that was pressed. */
export function form(children, labels, submit) {
  const buttons = [labels]
    .flat()
    .map((label, place, all) => h(place === all.length - 1 ? "button.primary" : "button", null, label));
  async function onsubmit(event) {
    event.preventDefault();
    notify();
    if (event.target.ariaBusy === "true") return;
    event.target.ariaBusy = "true";
    try {
      await submit(Object.fromEntries(new FormData(event.target)), event.submitter?.textContent, event.target);
    } finally {
      event.target.ariaBusy = "false";
    }
  }
  return h("form", { onsubmit }, children, h("div.buttons", null, buttons));
}

/** Ask for a line of text in a dialog. Gives null if it is dismissed. */
export function ask(label, value = "", attributes) {
  return new Promise((resolve) => {
    const input = field(label, "text", { value, ...attributes });
    const labels = attributes?.readonly ? "Done" : "Save";
    const dialog = h(
      "dialog.panel",
      { "aria-label": label, onclose: () => (dialog.remove(), resolve(null)) },
      form(input, labels, ({ text }) => (resolve(text), dialog.close())),
    );
    if (!attributes?.readonly) dialog.querySelector(".buttons").append(button("Cancel", () => dialog.close()));
    document.body.append(dialog);
    dialog.showModal();
    dialog.querySelector("input").select();
  });
}

export function grid(label, headers, rows) {
  const head = h(
    "thead",
    null,
    h(
      "tr",
      null,
      headers.map((title) => h("th", { scope: "col" }, title)),
    ),
  );
  const body = h(
    "tbody",
    null,
    rows.map((cells) =>
      h(
        "tr",
        null,
        cells.map((cell) => h("td", null, cell)),
      ),
    ),
  );
  return h("div.scrolls", { tabindex: 0, role: "group", "aria-label": label }, h("table", null, head, body));
}

export const tabs = (label, links, current) =>
  h(
    "nav.tabs",
    { "aria-label": label },
    links.map(([text, href]) => h("a", { href, "aria-current": text === current && "page" }, text)),
  );

export function heading(text, ...below) {
  document.title = `${text} · tablescribe`;
  return h("header.heading", null, h("h1", null, text), below);
}

/** Pairs of a key and its items, in the order of their first appearance. */
export function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}
