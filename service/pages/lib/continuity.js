// What a person was in the middle of, carried across a redraw: focus, caret, typed values, open details and scroll.

const CONTROLS = "button, a, input, select, textarea, summary, [tabindex]";

/** The focus is remembered, since an element that is built into a new drawing loses it before that is shown. */
let focused = /** @type {EventTarget | null} */ (null);
document.addEventListener("focusin", (event) => (focused = event.target));
document.addEventListener("focusout", ({ target }) =>
  queueMicrotask(() => {
    if (focused === target && document.activeElement !== target) focused = null;
  }),
);

/** Asking every element how far it is scrolled would cost a layout. @type {WeakMap<EventTarget, [number, number]>} */
const scrolled = new WeakMap();
document.addEventListener(
  "scroll",
  ({ target }) => target instanceof Element && scrolled.set(target, [target.scrollLeft, target.scrollTop]),
  { capture: true, passive: true },
);

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

/** @type {(element: unknown) => element is Field} */
const isField = (element) =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement;

/**
 * What an element has in common with its like in another drawing. `data-key` tells apart rows that look the same.
 * @param {Element} element
 */
function likeness(element) {
  const within = element.closest("[data-key]")?.getAttribute("data-key");
  const label = element.getAttribute("aria-label");
  if (isField(element)) return [within, element.type, element.name, label].join("|");
  const title = element instanceof HTMLDetailsElement ? element.querySelector("summary") : element;
  // Counts and scores change while the thing stays the same.
  const text = title?.matches("summary") ? title.textContent?.replace(/\d+/g, "") : title?.textContent;
  return [within, element.tagName, title?.matches(CONTROLS) ? (label ?? text) : element.classList[0]].join("|");
}

/**
 * Elements by their likeness, and their place among those that share it.
 * @param {Iterable<Element>} elements
 */
function byLikeness(elements) {
  const counts = /** @type {Map<string, number>} */ (new Map());
  return new Map(
    [...elements].map((element) => {
      const kind = likeness(element);
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return [`${kind}|${counts.get(kind)}`, element];
    }),
  );
}

/**
 * What a field held when it was drawn.
 * @param {Field} field
 */
function drawnWith(field) {
  if (field instanceof HTMLSelectElement)
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
  return field instanceof HTMLInputElement ? `${field.defaultValue}|${field.defaultChecked}` : field.defaultValue;
}

/**
 * A field that is drawn with a new value keeps that, and a form that is being sent starts afresh.
 * @param {Field} old
 * @param {Field} field
 */
function carryValue(old, field) {
  if (old.closest("[aria-busy=true]") || drawnWith(old) !== drawnWith(field)) return;
  if (field instanceof HTMLSelectElement) {
    const offered = [...field.options].some((option) => option.value === old.value);
    if (offered && old.value !== drawnWith(old)) field.value = old.value;
  } else if (old instanceof HTMLInputElement && field instanceof HTMLInputElement && old.type === "file") {
    field.files = old.files;
  } else if (old instanceof HTMLInputElement && field instanceof HTMLInputElement && /checkbox|radio/.test(old.type)) {
    if (old.checked !== old.defaultChecked) field.checked = old.checked;
  } else if (old.value !== /** @type {typeof field} */ (old).defaultValue) field.value = old.value;
}

/**
 * @param {Element} old
 * @param {Element} like
 */
function carryFocus(old, like) {
  if (like === document.activeElement || !(like instanceof HTMLElement)) return;
  like.focus({ preventScroll: true });
  if (!("selectionStart" in old && "setSelectionRange" in like)) return;
  const { selectionStart, selectionEnd, selectionDirection } = /** @type {HTMLInputElement} */ (old);
  if (selectionStart === null) return;
  /** @type {HTMLInputElement} */ (like).setSelectionRange(selectionStart, selectionEnd, selectionDirection ?? "none");
}

/**
 * Run a redraw of an element's content, and put back what was under way in it.
 * @param {Element} element
 * @param {() => void} redraw
 */
export function keeping(element, redraw) {
  const had = document.activeElement === document.body ? focused : document.activeElement;
  const inside = had instanceof Element && had !== element && element.contains(had);
  const moved = [...element.querySelectorAll("*")].filter((one) => scrolled.has(one));
  const selector = [CONTROLS, "details", ...moved.map((one) => one.localName)].join();
  const before = byLikeness(element.querySelectorAll(selector));
  redraw();
  const after = byLikeness(element.querySelectorAll(selector));
  /** @type {Map<Element, Element>} */
  const likes = new Map();
  for (const [key, old] of before) {
    const like = element.contains(old) ? old : after.get(key);
    if (!like) continue;
    likes.set(old, like);
    if (old !== like && isField(old) && isField(like)) carryValue(old, like);
    if (old instanceof HTMLDetailsElement && like instanceof HTMLDetailsElement && old.open) like.open = true;
  }
  for (const old of moved) likes.get(old)?.scrollTo(...(scrolled.get(old) ?? [0, 0]));
  if (!(had instanceof Element)) return;
  const like = had !== element && element.contains(had) ? had : likes.get(had);
  if (like) carryFocus(had, like);
  // A control that has gone hands the keyboard on to the first that is left.
  else if (inside) element.querySelector("button")?.focus({ preventScroll: true });
}
