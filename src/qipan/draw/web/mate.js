// The reader defends, and the proof answers every move.

import { addElement, byId, onKeys, prefersStillness, refill, setAvailable } from "./common.js";
import { MoveList } from "./moves.js";
import { data, onState, tellState } from "./page.js";
import { Position } from "./position.js";
import { checkers, generalOf, illegality } from "./rules.js";
import { parseMove, sideAt, sideName, sideOf, squareName } from "./squares.js";
import { sentences, tr } from "./words.js";

const ANSWER_MILLISECONDS = 450;

const position = new Position(document.querySelector(".stage svg"), {
  canPick: (square) => isDefending() && sideOf(position.at(square)) === defender,
  onPick: pick,
  onMove: tryDefence,
});
const [attacker, defender] = [0, 1].map((ply) => sideAt(position.turn, ply));
const sides = { attacker: sideName(attacker), defender: sideName(defender) };
const moveList = new MoveList(position, (ply) => rewind(ply + (ply % 2) - 1));
/** The moves played, each with its `name` and the `node` that it belongs or leads to. */
const played = [];
let answerTimer = null;

// A node's children come after it, so one pass backwards finds how long each mate can last.
const mateIn = [];
for (let index = data.nodes.length - 1; index >= 0; index--) {
  const children = Object.values(data.nodes[index].replies);
  mateIn[index] = 1 + children.reduce((most, child) => Math.max(most, mateIn[child]), 0);
}

const isShortest = (node) => mateIn[node] === 1 || mateIn[node] === data.shortest[node];
const isDefending = () => played.length % 2 === 1;

/** The defender's legal moves, the longest-lasting first. */
function defences() {
  if (!isDefending()) return [];
  const index = played.at(-1).node;
  return Object.entries(data.nodes[index].replies)
    .map(([move, node], place) => {
      const [from, to] = parseMove(move).map(squareName);
      return { move, node, from, to, place, name: data.names[index]?.[place + 1] ?? move };
    })
    .sort((one, other) => mateIn[other.node] - mateIn[one.node]);
}

const isMate = () => isDefending() && defences().length === 0;
const isCheck = () => checkers(position, defender).length > 0;

function play(step) {
  played.push(step);
  position.push(step.move);
}

function playAttack() {
  const node = played.at(-1)?.node ?? 0;
  const { move } = data.nodes[node];
  play({ move, node, name: data.names[node]?.[0] ?? move });
}

function attack() {
  playAttack();
  refresh();
}

function defend(defence) {
  if (!isDefending()) return;
  play(defence);
  refresh();
  answerTimer = setTimeout(attack, prefersStillness() ? 0 : ANSWER_MILLISECONDS);
}

function advance() {
  if (!isDefending()) attack();
  else if (!isMate()) defend(defences()[0]);
}

function unplay(length) {
  while (played.length > Math.max(0, length)) {
    played.pop();
    position.pop();
  }
}

function rewind(length) {
  unplay(length);
  refresh();
}

const takeBack = () => rewind(played.length - (isDefending() ? 2 : 1));

function pick(square) {
  if (!played.length) return attack();
  const isAttackers = position.at(square) && sideOf(position.at(square)) === attacker;
  say(isAttackers && isDefending() && tr("That piece is not yours: you play {defender}.", sides));
}

function tryDefence(from, to) {
  const defence = defences().find(({ move }) => move === from + to);
  if (defence) defend(defence);
  else say(to && sentences(tr("That move is illegal."), illegality(position, from, to)));
}

function situation() {
  const last = played.at(-1);
  if (!last) {
    const values = { ...sides, count: mateIn[0] };
    const claim = isShortest(0)
      ? tr("{attacker} mates in {count}.", values)
      : tr("{attacker} mates in at most {count}.", values);
    return sentences(claim, tr("You defend as {defender}: press Begin.", sides));
  }
  if (!isDefending()) return tr("You play {move}.", { move: last.name });
  const event = tr("{side} plays {move}.", { side: sides.attacker, move: last.name });
  if (isMate()) {
    const ending = isCheck() ? tr("Checkmate.") : tr("Stalemate: the side with no move loses.");
    return sentences(event, tr("{defender} has no move left.", sides), ending);
  }
  return sentences(
    event,
    isCheck() && tr("Check!"),
    tr("Mate follows within {count} more.", { count: mateIn[last.node] - 1 }),
    tr("Your move: drag or tap a marked piece, or pick a defence below."),
  );
}

/** Shows a refusal or else the situation, and what can be played. */
function say(refusal) {
  byId("status").textContent = refusal || situation();
  byId("status").classList.toggle("refusal", Boolean(refusal));
  position.mark({
    pieces: new Set(defences().map(({ from }) => from)),
    targets: defences().flatMap(({ from, to }) => (from === position.selected ? [to] : [])),
    check: isCheck() && generalOf(position, defender),
  });
}

function addDefence(defence) {
  const attributes = { type: "button", value: defence.move };
  const button = addElement(byId("replies"), "button", defence.name, attributes);
  const values = { count: mateIn[defence.node] };
  const length = isShortest(defence.node)
    ? tr("label::mate in {count}", values)
    : tr("label::mate in at most {count}", values);
  addElement(button, "small", length);
  button.addEventListener("click", () => defend(defence));
}

function refresh() {
  clearTimeout(answerTimer);
  say(null);
  byId("step").textContent = played.length ? tr("Longest defence") : tr("button::Begin");
  setAvailable("step", !isMate());
  for (const id of ["first", "back"]) setAvailable(id, played.length > 0);
  // Until the answer comes the old buttons stay, and with them the keyboard's place.
  if (played.length && !isDefending()) {
    for (const button of byId("replies").children) button.setAttribute("aria-disabled", true);
  } else {
    refill(byId("replies"), () => defences().forEach(addDefence), byId("step"));
  }
  moveList.show(played, played.length);
  // The state is 0 once play has begun, and then the place of each defence among its node's.
  tellState(...played.flatMap(({ place }, ply) => (ply % 2 || !ply ? [place ?? 0] : [])));
}

function restore([begun, ...places]) {
  unplay(0);
  if (begun !== undefined) playAttack();
  for (const wanted of places) {
    const defence = defences().find(({ place }) => place === wanted);
    if (!defence) break;
    play(defence);
    playAttack();
  }
  refresh();
}

byId("first").addEventListener("click", () => rewind(0));
byId("back").addEventListener("click", takeBack);
byId("step").addEventListener("click", advance);
byId("by-checks").hidden = !data.checksOnly;
onKeys({ Home: () => rewind(0), ArrowLeft: takeBack, ArrowRight: advance, " ": advance });
onState(restore);
