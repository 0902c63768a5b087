// What every page needs: its elements, its keys and its colours.

export const COLOURS = {
  ink: "#1f2933",
  muted: "#616e7c",
  rule: "#c5ccd3",
  shade: "#f3f5f7",
  paper: "#ffffff",
  vermilion: "#d55e00",
  orange: "#e69f00",
  yellow: "#f0e442",
  green: "#009e73",
  blue: "#0072b2",
};

export const byId = (id) => document.getElementById(id);

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function addElement(parent, tag, text = "", attributes = {}) {
  const child = document.createElementNS(parent.namespaceURI, tag);
  child.textContent = text;
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  return parent.appendChild(child);
}

export const addShape = (parent, tag, attributes) => addElement(parent, tag, "", attributes);

/** Greys a button out. Really disabling it would drop the keyboard's focus. */
export function setAvailable(id, available) {
  byId(id).setAttribute("aria-disabled", String(!available));
}

/** Has `fill` replace the buttons in `list`. The focus keeps its place, or goes to `fallback`. */
export function refill(list, fill, fallback) {
  const place = [...list.children].indexOf(document.activeElement);
  const wasClicked = isClicked(document.activeElement);
  list.replaceChildren();
  fill();
  if (place < 0) return;
  const heir = list.children[place] ?? list.firstChild ?? fallback;
  heir.focus({ preventScroll: true });
  if (wasClicked) clicked = heir;
}

/** The control that a pointer, and not the Tab key, gave the focus. */
let clicked = null;

export const isClicked = (control) => control === clicked;

function notePointer(event) {
  if (event.type === "pointerdown") {
    const label = event.target.closest("label");
    clicked = label?.control ?? event.target.closest("button, select, [tabindex]");
  } else if (event.key === "Tab") {
    clicked = null;
  }
}

function watchPointer() {
  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, notePointer, true);
}

/** Runs `actions[key]` on a key press, unless the control in focus uses that key itself. */
export function onKeys(actions, target = document, isActive = () => true) {
  watchPointer();
  target.addEventListener("keydown", (event) => {
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || modified || event.defaultPrevented) return;
    if (!isActive() || usesKey(event.target, event.key)) return;
    event.preventDefault();
    action(event);
  });
}

/** Whoever clicks a button and then presses Space means the page's Space, not that button. */
function usesKey(control, key) {
  if (control.matches("[type=range]")) return /^(Arrow|Page|Home|End)/.test(key);
  if (control.matches("input, textarea")) return true;
  if (isClicked(control)) return false;
  return control.matches("select") || (control.matches("button") && [" ", "Enter"].includes(key));
}
