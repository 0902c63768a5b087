// The names of Xiangqi's points, moves and pieces.

import { tr } from "./words.js";

const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export const EMPTY = ".";

/** The side that moves at `ply`, counted from 0, when `first` begins. */
export const sideAt = (first, ply) => (ply % 2 === (first === "red" ? 0 : 1) ? "red" : "black");

export const sideOf = (letter) => (letter === letter.toUpperCase() ? "red" : "black");

export const sideName = (side) => (side === "red" ? tr("player::Red") : tr("player::Black"));

/** A point's FEN letter. On a packed board, a piece in a wall also has the top bit set. */
export const letterOf = (cell) => String.fromCharCode(cell.charCodeAt(0) & 0x7f);

export function pieceName(cell) {
  return {
    [EMPTY]: tr("point::empty"),
    K: tr("Red's general"),
    A: tr("Red's advisor"),
    B: tr("Red's elephant"),
    N: tr("Red's horse"),
    R: tr("Red's chariot"),
    C: tr("Red's cannon"),
    P: tr("Red's soldier"),
    k: tr("Black's general"),
    a: tr("Black's advisor"),
    b: tr("Black's elephant"),
    n: tr("Black's horse"),
    r: tr("Black's chariot"),
    c: tr("Black's cannon"),
    p: tr("Black's soldier"),
  }[letterOf(cell)];
}

const fileName = (file) =>
  file < 0 ? "" : fileName(Math.floor(file / 26) - 1) + LETTERS[file % 26];

export const squareName = ({ file, rank }) => `${fileName(file)}${rank}`;

/** The points in a move such as "h2e2", or the one in "h2". */
export function parseMove(text) {
  return Array.from(text.matchAll(/([a-z]+)(\d+)/g), ([, letters, rank]) => ({
    file: [...letters].reduce((number, letter) => number * 26 + LETTERS.indexOf(letter) + 1, 0) - 1,
    rank: Number(rank),
  }));
}
