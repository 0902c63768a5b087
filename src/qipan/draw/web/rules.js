// Why a Xiangqi move is illegal. A `board` has `files`, `ranks`, `palace` and `river`, and its
// `pieces` map the names of points to FEN letters. No page decides by this what may be played.

import { parseMove, pieceName, sideOf, squareName } from "./squares.js";
import { tr } from "./words.js";

const letterAt = (board, point) => board.pieces.get(squareName(point));

const isAtHome = (board, { rank }, side) => rank < board.river === (side === "red");

function isInPalace(board, { file, rank }, side) {
  const [width, height] = board.palace;
  const across = file - Math.floor((board.files - width) / 2);
  return across >= 0 && across < width && (side === "red" ? rank : board.ranks - 1 - rank) < height;
}

/** A move's geometry, with the first `step` along it and the `screens` on a straight way. */
function survey(board, from, to) {
  const [dx, dy] = [to.file - from.file, to.rank - from.rank];
  const shape = [dx, dy].map(Math.abs).sort((one, other) => one - other);
  const step = { file: from.file + Math.trunc(dx / 2), rank: from.rank + Math.trunc(dy / 2) };
  let screens = 0;
  for (let gone = 1; shape[0] === 0 && gone < shape[1]; gone++) {
    const file = from.file + gone * Math.sign(dx);
    if (letterAt(board, { file, rank: from.rank + gone * Math.sign(dy) })) screens++;
  }
  const side = sideOf(letterAt(board, from));
  return { board, from, to, side, dy, shape: shape.join(), isStraight: !shape[0], step, screens };
}

/** For each kind of piece: what is wrong with a move, or false. */
const FAULTS = {
  k: ({ board, to, side, shape }) =>
    (shape !== "0,1" && tr("The general moves one point along a line.")) ||
    (!isInPalace(board, to, side) && tr("The general may not leave the palace.")),
  a: ({ board, to, side, shape }) =>
    (shape !== "1,1" && tr("An advisor moves one point diagonally.")) ||
    (!isInPalace(board, to, side) && tr("An advisor may not leave the palace.")),
  b: ({ board, to, side, shape, step }) =>
    (shape !== "2,2" && tr("An elephant moves two points diagonally.")) ||
    (!isAtHome(board, to, side) && tr("An elephant may not cross the river.")) ||
    (letterAt(board, step) && tr("The elephant's eye is blocked.")),
  n: ({ board, shape, step }) =>
    (shape !== "1,2" && tr("A horse moves one point along a line, and then one diagonally.")) ||
    (letterAt(board, step) && tr("The horse's leg is blocked.")),
  r: ({ isStraight, screens }) =>
    (!isStraight && tr("A chariot moves along a line.")) ||
    (screens > 0 && tr("A chariot cannot jump over a piece.")),
  c: ({ board, to, isStraight, screens }) =>
    (!isStraight && tr("A cannon moves along a line.")) ||
    (letterAt(board, to)
      ? screens !== 1 && tr("A cannon captures by jumping over exactly one piece.")
      : screens > 0 && tr("A cannon jumps only to capture.")),
  p: ({ board, from, side, shape, dy }) =>
    (shape !== "0,1" && tr("A soldier moves one point along a line.")) ||
    (dy === (side === "red" ? -1 : 1) && tr("A soldier never moves back.")) ||
    (!dy && isAtHome(board, from, side) && tr("A soldier moves sideways only beyond the river.")),
};

function movementFault(board, move) {
  const [from, to] = parseMove(move);
  const [letter, taken] = [letterAt(board, from), letterAt(board, to)];
  if (taken && sideOf(taken) === sideOf(letter)) return tr("A piece cannot take its own side's.");
  return FAULTS[letter.toLowerCase()](survey(board, from, to));
}

export const generalOf = (board, side) =>
  [...board.pieces].find(([, letter]) => letter === (side === "red" ? "K" : "k"))[0];

/** The points of the pieces that check a side's general. */
export function checkers(board, side) {
  const general = generalOf(board, side);
  return [...board.pieces.keys()].filter((square) => !movementFault(board, square + general));
}

function generalsFace(board) {
  const [red, black] = parseMove(generalOf(board, "red") + generalOf(board, "black"));
  return red.file === black.file && survey(board, red, black).screens === 0;
}

/** A sentence on why the piece on `from` may not go to `to`, or null if it may. */
export function illegality(board, from, to) {
  const fault = movementFault(board, from + to);
  if (fault) return fault;
  const letter = board.pieces.get(from);
  const after = { ...board, pieces: new Map(board.pieces).set(to, letter) };
  after.pieces.delete(from);
  const [checker] = checkers(after, sideOf(letter));
  if (checker) {
    const piece = pieceName(after.pieces.get(checker));
    return tr("That leaves the general in check from {piece}.", { piece });
  }
  return generalsFace(after) ? tr("The two generals may not face each other.") : null;
}
