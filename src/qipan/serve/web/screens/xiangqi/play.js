// Play against the proof: the reader has the address's `side`, and Qipan answers.

import { amend, go, items } from "../../core/address.js";
import { button, card, headline, sideName } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { ask } from "../../core/jobs.js";
import { thinking, timeOf } from "../../core/work.js";
import { tr } from "../../pages/words.js";
import { follow } from "./line.js";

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
  const job = ask("reply", "moves.reply", question, { uses: { result: [judging, "result"] } });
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
    h(
      "div.row.filled",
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
