// Replays a Xiangqi game, with its comments and its tree of variations.

import { addElement, byId, onKeys, refill, setAvailable } from "./common.js";
import { MoveList } from "./moves.js";
import { data, onState, tellState } from "./page.js";
import { Player } from "./player.js";
import { Position } from "./position.js";
import { checkers, generalOf } from "./rules.js";
import { sideAt, sideName } from "./squares.js";
import { sentences, tr } from "./words.js";

const position = new Position(document.querySelector(".stage svg"));

/** The start, and then every move, depth first. */
const nodes = [{ ply: 0, comment: data.comment }, ...data.nodes];
const path = [];
nodes.forEach((node, index) => {
  Object.assign(node, { index, parent: path[node.ply - 1], children: [] });
  node.parent?.children.push(node);
  path[node.ply] = node;
});

/** The line that the controls move along, from the start to its end. */
let line = [];
/** The moves that stand on the board. */
const played = [];

const siblings = (node) => node.parent?.children ?? [];
const current = () => line[player.position];

/** The move with which the line up to here last left a main one. */
const lastBranch = () =>
  line.slice(1, player.position + 1).findLast((node) => node !== siblings(node)[0]);

function goTo(node) {
  line = [];
  for (let each = node; each; each = each.parent) line.unshift(each);
  while (line.at(-1).children.length) line.push(line.at(-1).children[0]);
  player.length = line.length - 1;
  player.seek(node.ply);
}

function switchVariation(step) {
  const others = siblings(current());
  if (others.length > 1) goTo(others.at((others.indexOf(current()) + step) % others.length));
}

function leaveVariation() {
  if (lastBranch()) goTo(siblings(lastBranch())[0]);
}

function listVariations(node) {
  const list = byId("variations");
  const others = siblings(node).length > 1 ? siblings(node) : [];
  const fill = () => {
    for (const other of others) {
      const attributes = { type: "button", value: other.move, "aria-pressed": other === node };
      const button = addElement(list, "button", other.name, attributes);
      button.addEventListener("click", () => goTo(other));
    }
  };
  refill(list, fill, byId("step"));
}

function narrate(node, isCheck) {
  const side = sideName(sideAt(position.turn, Math.max(0, node.ply - 1)));
  const event = node.ply
    ? tr("{side} plays {move}.", { side, move: node.name })
    : tr("{side} is to move.", { side });
  const ending = isCheck ? tr("Checkmate.") : tr("Stalemate: the side with no move loses.");
  const news = sentences(event, node.ends ? ending : isCheck && tr("Check!"));
  return `${news}\n${node.comment ?? ""}`.trim();
}

function show(ply) {
  while (played.length > ply || (played.length && played.at(-1) !== line[played.length])) {
    played.pop();
    position.pop();
  }
  while (played.length < ply) {
    played.push(line[played.length + 1]);
    position.push(played.at(-1).move);
  }
  const side = sideAt(position.turn, ply);
  const isCheck = checkers(position, side).length > 0;
  position.mark({ check: isCheck && generalOf(position, side) });
  byId("status").textContent = narrate(line[ply], isCheck);
  const entries = line.slice(1).map((node) => {
    const others = siblings(node);
    const note = others.length > 1 ? `${others.indexOf(node) + 1}/${others.length}` : "";
    return { name: node.name, note };
  });
  moveList.show(entries, ply);
  listVariations(line[ply]);
  setAvailable("leave", Boolean(lastBranch()));
  tellState(line[ply].index);
}

const player = new Player(0, 1, show);
const moveList = new MoveList(position, (ply) => player.seek(ply));
const isTree = nodes.some(({ children }) => children.length > 1);

for (const part of document.querySelectorAll(".tree")) part.hidden = !isTree;
for (const [term, value] of data.tags) {
  const entry = addElement(byId("tags"), "div");
  addElement(entry, "dt", term);
  addElement(entry, "dd", value);
}
byId("leave").addEventListener("click", leaveVariation);
onKeys(
  {
    ArrowUp: () => switchVariation(-1),
    ArrowDown: () => switchVariation(1),
    Escape: leaveVariation,
  },
  document,
  () => isTree,
);
onState(([index]) => goTo(nodes[index] ?? nodes[0]));
