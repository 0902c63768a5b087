// The ruling on each legal move.

import { amend } from "../../core/address.js";
import { button, card, revealStage } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { ask } from "../../core/jobs.js";
import { thinking, timeOf } from "../../core/work.js";
import { tr } from "../../pages/words.js";
import { play } from "./line.js";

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
  const job = query.all ? ask("moves", "moves.rule", { fen: here.fen, time: timeOf(query) }) : null;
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
