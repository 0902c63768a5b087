// The map of a reduction's gadgets: their coloured boxes, their labels and their list.

import { addElement, byId, COLOURS, clamp } from "./common.js";
import { data } from "./page.js";
import { sprite } from "./surface.js";
import { PIECES_FROM_SCALE } from "./terrain.js";

const LABEL_HEIGHT = 18;
const SMALLEST_BOX = 3;
const MOST_BOXES = 500;
const DISTRICT_SHARE = 0.7;

const area = ({ left, top, right, bottom }) => (right - left) * (bottom - top);

const overlap = (one, other) =>
  one.left < other.right &&
  other.left < one.right &&
  one.top < other.bottom &&
  other.top < one.bottom;

/** Largest first, so that a point belongs to the last gadget that holds it. */
const gadgets = (data.gadgets ?? [])
  .map(({ box: [west, south, east, north], ...names }) => ({
    ...names,
    left: west,
    top: data.ranks - 1 - north,
    right: east + 1,
    bottom: data.ranks - south,
  }))
  .sort((one, other) => area(other) - area(one));

export function gadgetAt(x, y) {
  return gadgets.findLast((gadget) => overlap(gadget, { left: x, top: y, right: x, bottom: y }));
}

/** The gadgets, with those of a kind and side as one box where they fill most of it. */
function districts() {
  const groups = {};
  for (const gadget of gadgets) {
    groups[gadget.kind + gadget.side] ??= [];
    groups[gadget.kind + gadget.side].push(gadget);
  }
  return Object.values(groups).flatMap((group) => {
    const whole = group.reduce((box, { left, top, right, bottom }) => ({
      kind: box.kind,
      side: box.side,
      label: `${data.kinds[box.kind].name} ×${group.length}`,
      left: Math.min(box.left, left),
      top: Math.min(box.top, top),
      right: Math.max(box.right, right),
      bottom: Math.max(box.bottom, bottom),
    }));
    const filled = group.reduce((sum, gadget) => sum + area(gadget), 0) / area(whole);
    return filled > DISTRICT_SHARE ? [whole] : group;
  });
}

const fromAfar = districts();

function boxesInView(camera) {
  const visible = camera.visible();
  const near = gadgets.filter((gadget) => overlap(gadget, visible));
  const shown = near.length <= MOST_BOXES ? near : fromAfar.filter((box) => overlap(box, visible));
  return shown.map((gadget) => {
    const from = camera.toScreen(gadget.left, gadget.top);
    const to = camera.toScreen(gadget.right, gadget.bottom);
    const [width, height] = [to.x - from.x, to.y - from.y].map((side) =>
      Math.max(side, SMALLEST_BOX),
    );
    return { ...from, width, height, gadget };
  });
}

export function drawGadgets(context, camera) {
  const boxes = boxesInView(camera);
  if (camera.scale < PIECES_FROM_SCALE) {
    // This blend keeps the lightness beneath: corridors stay white, and pieces dark.
    context.globalCompositeOperation = "color";
    for (const { x, y, width, height, gadget } of boxes) {
      context.fillStyle = data.kinds[gadget.kind].tint;
      context.fillRect(x, y, width, height);
    }
    context.globalCompositeOperation = "source-over";
  }
  context.lineWidth = clamp(camera.scale / 3, 1, 3);
  for (const { x, y, width, height, gadget } of boxes) {
    context.strokeStyle = data.kinds[gadget.kind].hue;
    context.strokeRect(x, y, width, height);
  }
  drawLabels(context, boxes, camera.surface.width);
}

/** A gadget's name goes inside it if there is room. Otherwise a side names each kind just once. */
function drawLabels(context, boxes, screenWidth) {
  Object.assign(context, { font: "12px system-ui, sans-serif", textBaseline: "middle" });
  const plateWidth = (text) => context.measureText(text).width + 14;
  const plates = [];
  const named = new Set();
  for (const { x, y, width, height, gadget } of boxes) {
    const isRoomy = height > 3 * LABEL_HEIGHT && width > plateWidth(gadget.label);
    if (!isRoomy && named.has(gadget.kind + gadget.side)) continue;
    const text = isRoomy ? gadget.label : data.kinds[gadget.kind].name;
    const left = clamp(x, 0, screenWidth - plateWidth(text));
    const top = Math.max(height > LABEL_HEIGHT || y < LABEL_HEIGHT ? y : y - LABEL_HEIGHT, 0);
    const plate = { left, top, right: left + plateWidth(text), bottom: top + LABEL_HEIGHT };
    if (plates.some((other) => overlap(plate, other))) continue;
    plates.push(plate);
    named.add(gadget.kind + gadget.side);
    context.fillStyle = `${COLOURS.paper}e6`;
    context.fillRect(left, top, plateWidth(text), LABEL_HEIGHT);
    context.fillStyle = data.kinds[gadget.kind].hue;
    context.fillRect(left, top, 5, LABEL_HEIGHT);
    context.fillStyle = COLOURS.ink;
    context.fillText(text, left + 9, top + LABEL_HEIGHT / 2 + 1);
  }
}

/** Fills the legend and the list. `visit` is called with a gadget that the reader picks. */
export function listGadgets(visit) {
  for (const part of document.querySelectorAll(".gadgets")) part.hidden = gadgets.length === 0;
  for (const [kind, { hue, name }] of Object.entries(data.kinds ?? {})) {
    const swatch = sprite(8, (context) =>
      Object.assign(context, { fillStyle: hue }).fillRect(-1, -1, 2, 2),
    );
    addElement(byId("legend"), "li", name).prepend(swatch);
    const group = addElement(byId("gadget"), "optgroup", "", { label: name });
    gadgets.forEach((gadget, value) => {
      if (gadget.kind === kind) addElement(group, "option", gadget.label, { value });
    });
  }
  byId("gadget").addEventListener("change", ({ target }) => {
    if (target.value) visit(gadgets[target.value]);
  });
}
