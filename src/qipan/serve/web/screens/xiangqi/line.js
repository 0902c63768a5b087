// The moves from the start: the list of them, and how the address changes as the reader moves.

import { address, amend, go, items } from "../../core/address.js";
import { button, card, fault, hint, row, sideName } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { downloads } from "../../core/downloads.js";
import { answered } from "../../core/jobs.js";
import { tr } from "../../pages/words.js";

export const movesOf = ({ line }) => line.map(({ move }) => move);

export const plyOf = (query) => Number(query.ply ?? items(query.moves).length);

/** Goes to `ply` of another line. What was judged stays, if the line still passes through it. */
export function follow(moves, ply = moves.length, changes = {}) {
  const judged = items(address.query.moves).slice(0, Number(address.query.judged ?? 0));
  const isKept = judged.every((move, index) => move === moves[index]);
  const dropped = isKept ? {} : { judged: null, side: null };
  go({ moves, ply: ply === moves.length ? null : ply, ...dropped, ...changes });
}

export function play(here, move) {
  const moves = movesOf(here);
  if (moves[here.ply] === move && !address.query.side) go({ ply: here.ply + 1 });
  else follow([...moves.slice(0, here.ply), move]);
}

export const seek = (here, ply) => amend({ ply: Math.max(0, Math.min(here.line.length, ply)) });

export function navigation(here) {
  const { ply, line } = here;
  const step = (id, sign, label, to, available) =>
    button(id, sign, () => seek(here, to()), { "aria-label": label, title: label, available });
  return h(
    "div.choice.steps",
    step("first", "⇤", tr("To the start"), () => 0, ply > 0),
    step("back", "←", tr("One move back"), () => plyOf(address.query) - 1, ply > 0),
    step("step", "→", tr("One move on"), () => plyOf(address.query) + 1, ply < line.length),
    step("last", "⇥", tr("To the end"), () => line.length, ply < line.length),
  );
}

export function standing({ turn, check, termination, winner }) {
  const side = sideName(winner ?? turn);
  if (termination === "checkmate") return tr("Checkmate. {side} wins.", { side });
  if (termination === "stalemate") return tr("No legal move is left. {side} wins.", { side });
  if (termination === "perpetual_check") return tr("Perpetual check loses. {side} wins.", { side });
  if (termination === "perpetual_chase") return tr("Perpetual chase loses. {side} wins.", { side });
  if (termination) return tr("A draw by repetition.");
  return check ? tr("Check! {side} to move.", { side }) : tr("in play::{side} to move.", { side });
}

function listed(here) {
  const skipped = here.first === "black" ? 1 : 0;
  const cell = ({ name, hasComment, hasOthers }, index) => [
    ((index + skipped) % 2 === 0 || index === 0) &&
      h("span.number", `${here.firstNumber + Math.floor((index + skipped) / 2)}.`),
    index === 0 && skipped === 1 && h("span.number", "…"),
    button(
      `ply-${index + 1}`,
      [
        name,
        hasOthers && h("i", { title: tr("It has variations") }, tr("sign for variations::↳")),
        hasComment && h("i", { title: tr("It has a comment") }, "*"),
      ],
      () => seek(here, index + 1),
      { "aria-current": index + 1 === here.ply, tabindex: -1 },
    ),
  ];
  return h("div.moves", { id: "moves" }, here.line.map(cell));
}

/** `typing` is the errand that plays a typed move, by `attempt`. */
export function movesCard({ job, fen, uses }, stem, typing, attempt) {
  const here = job.latest;
  const isPlaying = Boolean(address.query.side);
  const onkeydown = async ({ key, target, isComposing }) => {
    if (key !== "Enter" || isComposing || !target.value.trim()) return;
    await attempt(target.value.trim(), typing);
    if (!typing.error) target.value = "";
  };
  const file = (label, name) => {
    const [form, flipped] = [name.split(".")[1], Boolean(address.query.flip)];
    const question = { fen, moves: movesOf(here), ply: here.ply, flipped, form };
    return [label, name, () => answered("xiangqi.export", question, { uses })];
  };
  const others = (move) => button(`variation-${move}`, here.legal[move], () => play(here, move));
  return card(
    "record",
    tr("Moves"),
    here.line.length ? listed(here) : hint(tr("Drag a piece to play a move.")),
    !isPlaying && here.comment && h("p.comment", { id: "comment", tabindex: 0 }, here.comment),
    !isPlaying &&
      here.variations.length > 1 &&
      row(h("span.hint", tr("Variations")), here.variations.map(others)),
    h("input", {
      id: "typed-move",
      "aria-label": tr("Type a move"),
      placeholder: tr("Or type one, as {move}", {
        move: Object.values(here.legal)[0] ?? "h2e2",
      }),
      autocomplete: "off",
      onkeydown,
    }),
    fault("typed-fault", typing.error),
    (here.line.length > 0 || !address.query.judged) &&
      downloads("record", job, stem, [
        file("PGN", "game.pgn"),
        file(tr("Picture"), "picture.png"),
        file("SVG", "picture.svg"),
      ]),
  );
}

/** Keeps the chosen item of a list in view, and leaves the page where it is. */
export function revealCurrent(list) {
  const current = list?.querySelector("[aria-current=true]");
  if (!current || list.revealed === current) return;
  list.revealed = current;
  const [outer, inner] = [list, current].map((element) => element.getBoundingClientRect());
  list.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
}
