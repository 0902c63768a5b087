// A board thousands of points wide, to pan and zoom like a map, and a game to replay on it.

import { Camera } from "./camera.js";
import { byId, COLOURS, onKeys } from "./common.js";
import { drawGadgets, gadgetAt, listGadgets } from "./gadgets.js";
import { data, onHost, onState, tellHost, tellState } from "./page.js";
import { Player } from "./player.js";
import { EMPTY, parseMove, pieceName, sideAt, sideName, squareName } from "./squares.js";
import { fillDisc, Surface, strokeLine } from "./surface.js";
import { loadTerrain } from "./terrain.js";
import { tr, trCounted } from "./words.js";

const FOLLOW_SCALE = 26;
const FOLLOW_MARGIN = 4;
const FOLLOW_SHARE = 0.03;
const FASTEST_CLOSE_FOLLOWING = 2;
const LONG_GAME = 200;
const KEY_PIXELS = 120;

const terrain = await loadTerrain();
/** The `moves`, `comments`, `clocks` and `checks`, and the points that are ringed at the end. */
let game = { moves: [] };
let moves = [];
/** What each move played so far took. */
const captures = [];

const centre = ({ file, rank }) => [file + 0.5, data.ranks - rank - 0.5];

/** The general that is in check now, and the pieces that check it. */
const inCheck = () => parseMove(game.checks?.[captures.length] ?? "");

function drawRing(context, square, colour) {
  const { x, y } = camera.toScreen(...centre(square));
  context.beginPath();
  context.arc(x, y, Math.max(9, camera.scale * 0.6), 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle: colour, lineWidth: Math.max(3, camera.scale * 0.12) });
  context.stroke();
}

function drawCheck(context) {
  const [general, ...checkers] = inCheck();
  if (!general) return;
  context.setLineDash([6, 8]);
  for (const checker of checkers) {
    const ends = [checker, general].map((square) => camera.toScreen(...centre(square)));
    strokeLine(context, ends, COLOURS.vermilion, 2.5);
  }
  context.setLineDash([]);
  drawRing(context, general, COLOURS.vermilion);
}

function drawMove(context, move, colour) {
  const [from, to] = move.map((square) => camera.toScreen(...centre(square)));
  const radius = Math.max(7, camera.scale * 0.52);
  const width = Math.max(2.5, camera.scale * 0.11);
  const share = Math.max(0, 1 - radius / Math.hypot(to.x - from.x, to.y - from.y));
  const tip = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
  strokeLine(context, [from, tip], colour, width);
  fillDisc(context, from.x, from.y, width * 1.3, colour);
  context.beginPath();
  context.arc(to.x, to.y, radius, 0, 2 * Math.PI);
  context.stroke();
}

function draw(context) {
  camera.advance();
  terrain.draw(context, camera);
  const corner = camera.toScreen(0, 0);
  Object.assign(context, { strokeStyle: COLOURS.muted, lineWidth: 1 });
  context.strokeRect(corner.x, corner.y, data.files * camera.scale, data.ranks * camera.scale);
  drawGadgets(context, camera);
  drawCheck(context);
  const ply = captures.length;
  const marks = ply === moves.length ? (game.marks ?? []) : [];
  for (const square of marks.flatMap(parseMove)) drawRing(context, square, COLOURS.green);
  if (ply > 1) drawMove(context, moves[ply - 2], `${COLOURS.blue}80`);
  if (ply > 0) drawMove(context, moves[ply - 1], COLOURS.blue);
  surface.canvas.setAttribute("aria-busy", camera.isMoving);
}

/** Describes the point under a pixel, and returns its name. */
function point(pixelX, pixelY) {
  const { x, y } = camera.toBoard(pixelX, pixelY);
  if (x < 0 || y < 0 || x >= data.files || y >= data.ranks) return null;
  const square = { file: Math.floor(x), rank: data.ranks - 1 - Math.floor(y) };
  const names = { point: squareName(square), piece: pieceName(terrain.at(square)) };
  const gadget = gadgetAt(x, y)?.label;
  byId("pointed").textContent = gadget
    ? tr("{point}: {piece}, in {gadget}", { ...names, gadget })
    : tr("{point}: {piece}", names);
  return names.point;
}

function pick(pixelX, pixelY) {
  const square = point(pixelX, pixelY);
  if (square) tellHost("pick", { square });
}

function playTo(ply) {
  while (captures.length < ply) {
    const [from, to] = moves[captures.length];
    captures.push(terrain.at(to));
    terrain.set(to, terrain.at(from));
    terrain.set(from, EMPTY);
  }
  while (captures.length > ply) {
    const [from, to] = moves[captures.length - 1];
    terrain.set(from, terrain.at(to));
    terrain.set(to, captures.pop());
  }
}

/** The latest move of the side followed. At a speed that no eye could keep up with, of both. */
function movesInView() {
  const ply = captures.length;
  const wanted = byId("follow").value;
  const isFast = player.playing && player.speed > FASTEST_CLOSE_FOLLOWING;
  const isWanted = (index) =>
    wanted === "moves" ? isFast || index === ply - 1 : wanted === sideAt(data.turn, index);
  return [ply - 2, ply - 1].filter((index) => index >= 0 && isWanted(index)).map((i) => moves[i]);
}

function follow() {
  if (byId("follow").value === "nothing") return;
  // A chariot or a cannon checks from afar, so its move alone would not show the general.
  const points = [...movesInView().flat(), ...inCheck()].map(centre);
  if (points.length === 0) return;
  const [xs, ys] = [0, 1].map((axis) => points.map((place) => place[axis]));
  const [left, top] = [xs, ys].map((values) => Math.min(...values));
  const [right, bottom] = [xs, ys].map((values) => Math.max(...values));
  const margin = Math.max(FOLLOW_MARGIN, (right - left + bottom - top) * FOLLOW_SHARE);
  const box = {
    left: left - margin,
    top: top - margin,
    right: right + margin,
    bottom: bottom + margin,
  };
  camera.show(box, FOLLOW_SCALE);
}

function narrate(ply) {
  const side = sideName(data.turn);
  if (ply === 0) return tr("{side} is to move. Press Play, or Step.", { side });
  const [from, to] = moves[ply - 1];
  const names = { piece: pieceName(terrain.at(to)), from: squareName(from), to: squareName(to) };
  if (captures[ply - 1] === EMPTY) return tr("{piece} goes from {from} to {to}.", names);
  const taken = pieceName(captures[ply - 1]);
  return tr("{piece} goes from {from} to {to}, taking {taken}.", { ...names, taken });
}

function showClocks(ply) {
  ["red", "black"].forEach((side, index) => {
    const left = game.clocks[ply][index];
    byId(`${side}-clock`).textContent =
      left === null
        ? tr("clock::at rest")
        : trCounted("clock::{count:,} move", "{count:,} moves", left);
    Object.assign(byId(`${side}-bar`), { max: data.race, value: left ?? data.race });
  });
}

function show(ply) {
  playTo(ply);
  byId("status").textContent = `${narrate(ply)}\n${game.comments?.[ply] ?? ""}`.trim();
  if (game.clocks) showClocks(ply);
  follow();
  surface.redraw();
  tellState(ply);
}

/** Takes a game in place of the last one. The camera stays unless the moves differ. */
function load(other, ply) {
  const isNew = other.moves.join() !== game.moves.join();
  if (isNew) playTo(0);
  game = other;
  moves = game.moves.map(parseMove);
  player.length = moves.length;
  for (const part of document.querySelectorAll(".replay, .replay-keys"))
    part.hidden = !moves.length;
  document.querySelector(".clocks").hidden = !game.clocks;
  if (isNew || ply === 0) player.seek(ply);
  else surface.redraw();
}

/** Wraps a camera move of the reader's own, which a playing game must not undo. */
const byHand =
  (move) =>
  (...values) => {
    if (player.playing) byId("follow").value = "nothing";
    move(...values);
  };

const surface = new Surface(byId("view"), draw, {
  drag: byHand((dx, dy) => camera.drag(dx, dy)),
  zoom: byHand((factor, x, y) => camera.zoomAt(factor, x, y)),
  hover: point,
  tap: pick,
});
const camera = new Camera(surface, data.files, data.ranks);
const player = new Player(0, data.moves.length > LONG_GAME ? 8 : 1, show);

const keys = { "=": byHand(() => camera.nudge(2)) };
for (const [key, arrow, dx, dy] of [
  ["w", "ArrowUp", 0, -1],
  ["a", "ArrowLeft", -1, 0],
  ["s", "ArrowDown", 0, 1],
  ["d", "ArrowRight", 1, 0],
]) {
  // Where there is a game, its player has taken the left and right arrows first.
  keys[key] = keys[arrow] = byHand(() => camera.nudge(1, dx * KEY_PIXELS, dy * KEY_PIXELS));
}
for (const [id, key, action] of [
  ["zoom-in", "+", () => camera.nudge(2)],
  ["zoom-out", "-", () => camera.nudge(0.5)],
  ["whole", "0", () => camera.show(camera.whole)],
]) {
  keys[key] = byHand(action);
  byId(id).addEventListener("click", keys[key]);
}
onKeys(keys);
onKeys({ Enter: () => pick(surface.width / 2, surface.height / 2) }, surface.canvas);
byId("follow").addEventListener("change", follow);
listGadgets(byHand((gadget) => camera.show(gadget, FOLLOW_SCALE)));
camera.show(camera.whole);
load(data, 0);
onState(([ply = 0]) => player.seek(ply));
onHost("game", (other) => load(other, other.moves.length));
