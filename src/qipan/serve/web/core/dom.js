// A screen describes itself with `h`, and `patch` changes only what differs, so that the focus and
// the scrolling stay. Text is only ever set as text.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked"]);
const described = new WeakMap();

/** `name` is a tag and its classes, as in "p.hint". A child is a description, text or a node. */
export function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const isProperties = children[0]?.constructor === Object;
  const properties = { ...(isProperties && children.shift()) };
  properties.class = [...classes, properties.class].filter(Boolean).join(" ") || null;
  return new Description(tag, properties, children);
}

class Description {
  constructor(tag, properties, children) {
    Object.assign(this, { tag, properties, children });
  }
}

export function patch(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [described.get(node)?.key, node]));
  const nodes = [...placed(children, "")].map(([child, place]) =>
    child instanceof Node ? child : updated(parent, old, child, place),
  );
  const wanted = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!wanted.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** Each child with a name for its place, which those that are left out do not disturb. */
function* placed(children, path) {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) yield* placed(child, `${path}${index}.`);
    else if (child || child === 0) yield [child, `${path}${index}`];
  }
}

function updated(parent, old, child, place) {
  if (!(child instanceof Description)) {
    const text = old.get(place) ?? new Text();
    if (text.data !== String(child)) text.data = child;
    described.set(text, { key: place });
    return text;
  }
  const { tag, properties, children } = child;
  const key = `${tag} ${properties.key ?? properties.id ?? place}`;
  const node =
    old.get(key) ?? document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag);
  const before = described.get(node)?.properties ?? {};
  described.set(node, { key, properties });
  patch(node, children);
  for (const name of Object.keys({ ...before, ...properties })) {
    if (name !== "key" && before[name] !== properties[name]) set(node, name, properties[name]);
  }
  return node;
}

function set(node, name, value) {
  if (name.startsWith("on") || LIVE_PROPERTIES.has(name)) node[name] = value ?? null;
  else if (name === "style") node.style.cssText = value ?? "";
  else if (value === null || value === undefined) node.removeAttribute(name);
  else if (name.startsWith("aria-") || typeof value !== "boolean") node.setAttribute(name, value);
  else node.toggleAttribute(name, value);
}

let draw = () => {};
let isDue = false;

export function drawWith(drawing) {
  draw = drawing;
  redraw();
}

/** Describes the screen afresh, once however often it is asked. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}
