// What is proved of a position and of each of its moves, and play against that proof.

import { amend, go, items } from "../../core/address.js";
import {
  button,
  card,
  headline,
  hint,
  opponent,
  revealStage,
  row,
  sideName,
} from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { ask } from "../../core/jobs.js";
import {
  downloads,
  madeBy,
  pictures,
  progress,
  thinking,
  timedSearch,
  timeOf,
} from "../../core/work.js";
import { tr } from "../../pages/words.js";
import { follow, movesOf, play, seek } from "./line.js";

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
  const isFinal = isSettled && job?.status === "done" && job.seconds < time;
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
  return card(
    "ruling",
    tr("Ruling"),
    (isElsewhere || !isFinal) &&
      timedSearch("judge", label, isElsewhere && !job?.isBusy ? null : job, judge, time, {
        isMain: !found,
      }),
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
      row(
        button("best-line", tr("Best line"), () => showLine([...before, ...found.line], at + 1)),
        button("play-red", tr("Play as Red"), begin("red")),
        button("play-black", tr("Play as Black"), begin("black")),
      ),
    job?.answer && downloads("ruling", job, stem, [pgn, ...pictures(query.flip)]),
  );
}

/** Qipan's answer to the reader's last move. It is played as soon as it comes. */
export function reply(position, judging, query) {
  const here = position.latest;
  if (!query.side || !judging?.answer || judging.isBusy) return null;
  const moves = items(query.moves);
  const isOwed = (moves.length % 2 === 0) !== (here.first === query.side);
  const upTo = isOwed ? moves.length : moves.length - 1;
  if (
    upTo < Number(query.judged) ||
    (isOwed && (position.isBusy || here.termination || here.ply !== moves.length))
  )
    return null;
  const question = { moves: moves.slice(Number(query.judged), upTo), time: timeOf(query) };
  const job = ask("reply", "rulings.reply", question, { uses: { result: [judging, "result"] } });
  if (isOwed && job.status === "done") amend({ moves: [...moves, job.answer.move], ply: null });
  return job;
}

function commentary({ gets, had }) {
  if (gets === "unknown")
    return ["open", tr("Qipan has proved nothing here, so its move may not be the best.")];
  if (gets === had) {
    const texts = {
      win: tr("Qipan has a proved win. Try any defence."),
      draw: tr("Qipan can hold the draw."),
      loss: tr("You have a proved win. Qipan holds out as long as it can."),
    };
    return ["plain", texts[gets]];
  }
  return [
    "bad",
    gets === "win"
      ? tr("Qipan now has a proved win. Take a move back to try again.")
      : tr("The win has slipped: Qipan can now hold a draw."),
  ];
}

export function playCard(here, job, judging, query) {
  const [moves, at] = [items(query.moves), Number(query.judged)];
  const own = moves.length - ((moves.length % 2 === 0) === (here.first === query.side) ? 2 : 1);
  const told = job?.latest;
  const ending = () =>
    here.winner === query.side
      ? ["good", tr("You have won.")]
      : here.winner
        ? ["bad", tr("Qipan has won.")]
        : ["plain", tr("A draw by repetition.")];
  const [tone, text] = here.termination
    ? ending()
    : told
      ? commentary(told)
      : ["plain", tr("Make your move, and Qipan answers.")];
  return card(
    "play",
    tr("You play {side}", { side: sideName(query.side) }),
    h(
      "div",
      { role: "status" },
      headline(tone, here.termination && text, !here.termination && text),
    ),
    row(
      button("take-back", tr("Take back"), () => follow(moves.slice(0, own)), {
        available: own >= at,
      }),
      button("restart", tr("Start again"), () => follow(moves.slice(0, at)), {
        available: own >= at,
      }),
      button("leave", tr("Stop playing"), () => go({ side: null })),
    ),
    thinking(job ?? judging),
  );
}

function moveRuling({ least, most, mateIn: count, isExact }) {
  if (least !== most) {
    if (least === "draw") return ["open", tr("at least a draw")];
    return ["open", most === "draw" ? tr("at most a draw") : tr("move::unknown")];
  }
  if (least === "draw") return ["plain", tr("move::draws")];
  if (least === "win") {
    if (!count) return ["good", tr("move::wins")];
    return [
      "good",
      isExact || count === 1
        ? tr("mates in {count}", { count })
        : tr("mates within {count}", { count }),
    ];
  }
  if (!count) return ["bad", tr("move::loses")];
  return [
    "bad",
    isExact || count === 1
      ? tr("is mated in {count}", { count })
      : tr("is mated within {count}", { count }),
  ];
}

export function rulingsCard(here, query) {
  const job = query.all
    ? ask("moves", "rulings.moves", { fen: here.fen, time: timeOf(query) })
    : null;
  const item = (ruling) => {
    const [tone, text] = moveRuling(ruling);
    return button(
      `move-${ruling.move}`,
      [here.legal[ruling.move], h("span.badge", { class: tone }, text)],
      () => {
        play(here, ruling.move);
        revealStage();
      },
    );
  };
  const toggle = h("input", {
    id: "all",
    type: "checkbox",
    checked: Boolean(query.all),
    onchange: ({ target }) => amend({ all: target.checked && 1 }),
  });
  return card(
    "legal",
    tr("Every legal move"),
    h("label.inline", toggle, tr("Rule on each, for the side that plays it")),
    thinking(job, tr("Searching…"), "rule"),
    job?.answer && h("div.list", { id: "rulings" }, job.answer.moves.map(item)),
  );
}
