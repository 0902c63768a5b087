// What is proved of a position, and of its record's result and moves.

import { go, items } from "../../core/address.js";
import { button, card, headline, hint, opponent, revealStage } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { downloads, madeBy, pictures } from "../../core/downloads.js";
import { progress, timedSearch, timeOf } from "../../core/work.js";
import { tr } from "../../pages/words.js";
import { follow, movesOf, seek } from "./line.js";

/** A ruling for the side to move, in a word or two. */
export function outcome({ ruling, turn }) {
  if (ruling === "unknown") return ["open", tr("ruling::Unknown")];
  if (ruling === "draw") return ["plain", tr("ruling::Draw")];
  const winner = ruling === "win" ? turn : opponent(turn);
  return [winner, winner === "red" ? tr("Red wins") : tr("Black wins")];
}

function showLine(moves, ply, changes = { side: null }) {
  follow(moves, ply, changes);
  revealStage();
}

function findings(found, before) {
  const note = ([text, flaw], index, kind) => {
    const show = () => showLine([...before, ...found.printed], before.length + flaw.ply + 1);
    return h(
      "li",
      { class: kind },
      text,
      flaw && button(`${kind}-${index}`, tr("verb::Show"), show, { class: "link" }),
    );
  };
  const notes = [
    ...found.errata.map((each, index) => note(each, index, "erratum")),
    ...found.remarks.map((each, index) => note(each, index, "remark")),
  ];
  const [gist, ...rest] = found.finding.split(/(?<=\. |。)/);
  return [
    headline(outcome(found)[0], gist, rest.join("")),
    notes.length > 0 && h("ul.notes", notes),
  ];
}

/** `job` judges the position after `query.judged` moves. Without it, the book's row may speak. */
export function verdictCard(here, job, fromBook, query, stem) {
  const found = job ? job.answer : fromBook;
  const at = Number(query.judged ?? 0);
  const before = items(query.moves).slice(0, at);
  const judge = () => {
    const moves = movesOf(here).slice(0, Math.max(here.ply, items(query.moves).length));
    go({ moves, ply: here.ply, judged: here.ply, side: null });
  };
  const begin = (side) => () =>
    showLine(before, at, { judged: at, side, flip: side === "black" && 1, all: null });
  const isSettled = found && found.ruling !== "unknown" && !job?.isBusy;
  const isElsewhere = found && here.ply !== at;
  const time = timeOf(query);
  const isFinal = job?.status === "done" && job.seconds < time;
  const pgn = [
    "PGN",
    "game.pgn",
    madeBy("rulings.write", { name: "game.pgn" }, { book: [job, "book"] }),
  ];
  const label = isElsewhere
    ? tr("Judge this position")
    : isSettled && !job
      ? tr("Get the proof")
      : tr("verb::Judge");
  const ownJob = isElsewhere && !job?.isBusy ? null : job;
  const search = timedSearch("judge", label, ownJob, judge, time, { isMain: !found });
  return card(
    "ruling",
    tr("Ruling"),
    !isSettled && search,
    progress(job, tr("Searching…"), time),
    h("div.stack", { role: "status" }, found && findings(found, before)),
    isElsewhere &&
      hint(
        at === 0
          ? tr("This ruling is on the starting position.")
          : tr("This ruling is on the position after {count} plies.", { count: at }),
        button("to-judged", tr("Go there"), () => seek(here, at), { class: "link" }),
      ),
    !found &&
      !job &&
      hint(
        tr(
          "Who wins with best play? Qipan says only what it can prove. Perpetual check loses, and no move limit applies.",
        ),
      ),
    found?.ruling === "unknown" &&
      !job?.isBusy &&
      hint(
        tr("Endings and forcing attacks can often be proved. Openings and quiet play seldom can."),
      ),
    isSettled &&
      found.line.length > 0 &&
      h(
        "div.row.filled",
        button("best-line", tr("Best line"), () => showLine([...before, ...found.line], at + 1)),
        button("play-red", tr("Play as Red"), begin("red")),
        button("play-black", tr("Play as Black"), begin("black")),
      ),
    isSettled && (isElsewhere || !isFinal) && search,
    job?.answer && downloads("ruling", job, stem, [pgn, ...pictures(query.flip)]),
  );
}
