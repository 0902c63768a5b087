// A board of stones to turn and slice. It shows the lines through a stone, and what breaks a line.

import { addElement, byId, onKeys, setAvailable } from "./common.js";
import { axisName, Cube, PAINTERS } from "./cube.js";
import { directions, Lattice, stepped } from "./lattice.js";
import { data, onHost, onState, tellHost, tellState } from "./page.js";
import { Surface, sprite } from "./surface.js";
import { listed, sentences, tr, trCounted } from "./words.js";

const KEY_PIXELS = 20;

const lattice = new Lattice(data);
const cube = new Cube(lattice, data);
const steps = directions(data.dims);
const fields = ["layer", "row", "column"].map(byId);
/** The lines that no removal breaks. */
let standing = data.line.length ? [data.line.map((place) => lattice.at(place))] : [];
let pinned = null;
let hovered = null;
/** The line that is picked: its first `place`, and the index of its `direction`. */
let picked = null;
/** Whether an embedding window removes the stones, so that a tap is for it alone. */
let isEdited = false;

const cellsInSlice = () => lattice.cells.filter((cell) => cube.inSlice(cell));
const removals = () => cellsInSlice().filter((cell) => cell.kind.removal);
const pickedLine = () => picked && lattice.line(picked.place, steps[picked.direction]);
const numbered = (place) => stepped(place, data.first, 1);
const placeName = (place) => `(${numbered(place).slice(-data.dims).join(", ")})`;

function describeCell(cell) {
  const cuts = lattice.cuts(cell);
  const sum = (field) => cuts.reduce((total, cut) => total + cut[field].length, 0);
  const values = {
    cell: placeName(cell.place),
    lines: trCounted("stones::{count:,} line", "{count:,} lines", sum("lines")),
    directions: trCounted("{count} direction", "{count} directions", cuts.length),
  };
  if (!cell.kind.removal) return tr("{cell} lies on {lines} in {directions}.", values);
  return sentences(
    tr("Removing {cell} cuts {lines} in {directions}.", values),
    tr("It alone cuts {count} of them (solid blue).", { count: sum("alone") }),
  );
}

function describeLine(line) {
  if (!line) {
    const values = { k: data.k, cell: placeName(picked.place) };
    return tr("No line of {k} starts at {cell} in that direction: the board ends first.", values);
  }
  const ends = { first: placeName(line[0].place), last: placeName(line.at(-1).place) };
  const among = (isWanted) => {
    const names = line.filter(({ kind }) => isWanted(kind)).map(({ place }) => placeName(place));
    return names.length > 0 && { ...ends, cells: listed(names) };
  };
  const gone = among((kind) => kind.removal);
  if (gone) return tr("The line from {first} to {last} is broken by removing {cells}.", gone);
  const empty = among((kind) => kind.name === "empty");
  if (empty) return tr("The line from {first} to {last} has no stone on {cells}.", empty);
  const open = among((kind) => kind.name === "optional");
  if (open) return tr("The line from {first} to {last} must lose one of {cells}.", open);
  return tr("The line from {first} to {last} is whole.", ends);
}

function describe() {
  if (picked) return describeLine(pickedLine());
  if (hovered ?? pinned) return describeCell(hovered ?? pinned);
  if (isEdited) return tr("Tap a stone to remove it, or to put it back.");
  return tr("Tap a stone to see the lines through it, and then a second to pick their line.");
}

function refresh() {
  byId("status").textContent = describe();
  setAvailable("next-line", pinned !== null);
  surface.redraw();
}

function choose(cell, line = null) {
  [pinned, hovered, picked] = [cell, null, line];
  if (line) {
    byId("direction").value = line.direction;
    numbered(line.place).forEach((value, axis) => {
      if (fields[axis].valueAsNumber !== value) fields[axis].value = value;
    });
  }
  refresh();
  const index = lattice.cells.indexOf(cell);
  tellState(...(line ? [index, ...line.place, line.direction] : cell ? [index] : []));
}

function pinAnother(step) {
  const cells = removals();
  const index = cells.indexOf(pinned);
  choose(cells.at(index < 0 ? Math.min(step, 0) : (index + step) % cells.length) ?? null);
}

/** The lines through the pinned stone, each with its `cells`. */
function linesOfPinned() {
  return (pinned ? lattice.cuts(pinned) : []).flatMap(({ step, lines }) => {
    const direction = steps.findIndex((other) => other.join() === step.join());
    return lines.map((cells) => ({ place: cells[0].place, direction, cells }));
  });
}

function pickNextLine() {
  const lines = linesOfPinned();
  const isPicked = ({ place, direction }) =>
    direction === picked?.direction && place.join() === picked.place.join();
  if (lines.length) choose(pinned, lines[(lines.findIndex(isPicked) + 1) % lines.length]);
}

function pickTypedLine() {
  const place = fields.map((field, axis) => field.valueAsNumber - data.first[axis]);
  const isShown = place.every(Number.isInteger) && lattice.isDrawn(place);
  choose(null, isShown ? { place, direction: Number(byId("direction").value) } : null);
  if (!isShown) byId("status").textContent = tr("Type the numbers of a cell that is shown.");
}

/** A line from the pinned stone through the stone at a pixel, if there is one. */
function lineNear(x, y) {
  const lines = linesOfPinned();
  const cell = cube.nearest(
    lines.flatMap(({ cells }) => cells),
    x,
    y,
  );
  return cell !== pinned && lines.find(({ cells }) => cells.includes(cell));
}

function tap(x, y) {
  const stone = cube.nearest(cellsInSlice(), x, y);
  if (stone) tellHost("pick", { place: numbered(stone.place) });
  if (isEdited) return;
  const line = !picked && lineNear(x, y);
  if (line) return choose(pinned, line);
  const cell = (cube.isSolid && !cube.slice && cube.nearest(removals(), x, y)) || stone;
  choose(cell?.kind.name === "empty" || (cell === pinned && !picked) ? null : cell);
}

function hover(x, y) {
  const cell = picked || isEdited || lineNear(x, y) ? null : cube.nearest(removals(), x, y);
  if (cell === hovered) return;
  hovered = cell;
  refresh();
}

function applySlice() {
  const axis = Number(byId("axis").value);
  const level = byId("slice").valueAsNumber - 1;
  cube.slice = level < 0 ? null : { axis, level };
  cube.stretch = [1, 1, 1].with(axis, byId("spread").valueAsNumber);
  const values = { axis: axisName(axis), number: level + data.first[axis] };
  byId("slice-text").textContent = cube.slice
    ? tr("slice::{axis} {number}", values)
    : tr("slice::all");
  surface.redraw();
}

function moveSlice(notches) {
  byId("slice").max = data.sides[byId("axis").value];
  byId("slice").valueAsNumber += notches;
  applySlice();
}

function listKinds() {
  const kinds = new Set(lattice.cells.map((cell) => cell.kind));
  if (standing.length) kinds.add({ name: "survivor", meaning: tr("line that is left") });
  byId("legend").replaceChildren();
  for (const { name, meaning } of kinds) {
    addElement(byId("legend"), "li", meaning).prepend(sprite(48, PAINTERS[name]));
  }
}

/** Shows the board with other stones `removed`, and with `lines` standing, given by their ends. */
function edit({ removed, lines }) {
  const cellAt = (place) => lattice.at(stepped(place, data.first, -1));
  const removal = data.kinds.find(({ name }) => name === "removed");
  lattice.cells.forEach((cell, index) => {
    cell.kind = data.kinds[data.marks[index]];
  });
  for (const cell of removed.map(cellAt)) if (cell) cell.kind = removal;
  standing = lines.flatMap(([first, last]) => {
    const span = stepped(last, first, -1);
    const length = 1 + Math.max(...span.map(Math.abs));
    const line = Array.from({ length }, (_, at) => cellAt(stepped(first, span.map(Math.sign), at)));
    return line.every(Boolean) ? [line] : [];
  });
  isEdited = true;
  listKinds();
  refresh();
}

function restore([index, ...line]) {
  const [place, direction] = [line.slice(0, 3), line[3]];
  choose(lattice.cells[index] ?? null, steps[direction] ? { place, direction } : null);
}

const viewing =
  (change) =>
  (...values) => {
    change(...values);
    surface.redraw();
  };
const drag = viewing((dx, dy) => cube.drag(dx, dy));
const zoom = viewing((factor) => cube.zoom(factor));

function draw(context, width, height) {
  const lit = picked ? { line: pickedLine() } : { cell: hovered ?? pinned };
  cube.draw(context, width, height, { standing, ...lit });
}

const surface = new Surface(byId("view"), draw, { drag, zoom, tap, hover });

const keys = {
  ArrowLeft: () => drag(-KEY_PIXELS, 0),
  ArrowRight: () => drag(KEY_PIXELS, 0),
  ArrowUp: () => drag(0, -KEY_PIXELS),
  ArrowDown: () => drag(0, KEY_PIXELS),
  Escape: () => choose(null),
  "=": () => zoom(1.25),
  ...(cube.isSolid && { "[": () => moveSlice(-1), "]": () => moveSlice(1) }),
};
for (const [id, key, action] of [
  ["next", "n", () => pinAnother(1)],
  ["previous", "p", () => pinAnother(-1)],
  ["next-line", "l", pickNextLine],
  ["zoom-in", "+", () => zoom(1.25)],
  ["zoom-out", "-", () => zoom(0.8)],
  ["reset", "0", viewing(() => cube.reset())],
]) {
  byId(id).addEventListener("click", action);
  keys[key] = action;
}
onKeys(keys);
for (const id of ["slice", "axis", "spread"])
  byId(id).addEventListener("input", () => moveSlice(0));
for (const part of document.querySelectorAll(".solid")) part.hidden = !cube.isSolid;

fields.forEach((field, axis) => {
  const min = data.first[axis];
  Object.assign(field, { min, max: min + data.sides[axis] - 1, value: min });
  field.parentElement.hidden = axis < 3 - data.dims;
});
steps.forEach((step, value) => {
  const signs = step.slice(-data.dims).map((move) => ["−1", "0", "+1"][move + 1]);
  addElement(byId("direction"), "option", `(${signs.join(", ")})`, { value });
});
byId("line").addEventListener("input", pickTypedLine);
byId("show-line").addEventListener("click", pickTypedLine);

listKinds();
moveSlice(0);
onState(restore);
onHost("stones", edit);
