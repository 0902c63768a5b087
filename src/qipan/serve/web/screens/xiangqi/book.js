// A book: its records to browse, and the errata of judging them all.

import { address, amend, visit } from "../../core/address.js";
import { button, card, choice, hint, revealStage, row, timeChoice } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { downloads, madeBy } from "../../core/downloads.js";
import { progress, startOrStop } from "../../core/work.js";
import { grouped, tr, trCounted } from "../../pages/words.js";
import { outcome } from "./verdict.js";

const FILTERS = {
  errata: (found) => found?.errata.length > 0,
  remarks: (found) => found?.remarks.length > 0,
  open: (found) => found?.ruling === "unknown",
};

export const numberOf = (query) => Number(query.n ?? 1);

export const bookTimeOf = (query) => query.each ?? "2";

function open(n) {
  const { file, text, name, book, each, only, find, time, flip } = address.query;
  visit({ file, text, name, n, book, each, only, find, time, flip });
  revealStage();
}

/** The numbers of the records that the reader's filter and search leave. */
function chosen(titles, rows, { only, find = "" }) {
  const passes = Object.hasOwn(FILTERS, only) ? FILTERS[only] : () => true;
  const matches = (title, n) => `${n} ${title ?? ""}`.toLowerCase().includes(find.toLowerCase());
  return titles.flatMap((title, index) =>
    passes(rows[index]) && matches(title, index + 1) ? [index + 1] : [],
  );
}

export function pager(titles, judging, query) {
  const [numbers, current] = [chosen(titles, judging?.latest?.rows ?? [], query), numberOf(query)];
  const turn = (id, sign, label, n) =>
    button(id, sign, () => open(n), {
      "aria-label": label,
      title: label,
      available: n !== undefined,
    });
  return h(
    "div.choice.steps",
    turn(
      "previous-record",
      "‹",
      tr("The previous record"),
      numbers.findLast((n) => n < current),
    ),
    turn(
      "next-record",
      "›",
      tr("The next record"),
      numbers.find((n) => n > current),
    ),
  );
}

export function bookCard(reading, job, query) {
  const { titles } = reading.answer;
  const rows = job?.latest?.rows ?? [];
  const counted = (name, label) => [
    name,
    [label, h("small", grouped(rows.filter(FILTERS[name]).length))],
  ];
  const filters = [
    ["", tr("records::All")],
    counted("errata", tr("Errata")),
    counted("remarks", tr("Remarks")),
    counted("open", tr("records::Open")),
  ];
  const item = (n) => {
    const found = rows[n - 1];
    const [tone, text] = FILTERS.errata(found)
      ? ["error", tr("Error")]
      : found
        ? outcome(found)
        : [];
    const content = [
      h("span.number", n),
      h("span.name", titles[n - 1] ?? tr("Without a title")),
      found && h("span.badge", { class: tone }, text),
    ];
    return button(`record-${n}`, content, () => open(n), {
      "aria-current": n === numberOf(query),
      title: titles[n - 1],
      tabindex: n === reachable ? 0 : -1,
    });
  };
  const numbers = chosen(titles, rows, query);
  const reachable = numbers.includes(numberOf(query)) ? numberOf(query) : numbers[0];
  const file = (label, name) => [
    label,
    name,
    madeBy("rulings.write", { name }, { book: [reading, "book"] }),
  ];
  const stem = query.name?.replace(/\.\w+$/, "") ?? "book";
  return card(
    "book",
    query.name ?? tr("The book"),
    row(
      startOrStop(
        "judge-book",
        job?.status === "stopped" ? tr("Go on") : tr("Judge all"),
        job,
        () => amend({ book: 1 }),
        { available: job?.status !== "done" },
      ),
      timeChoice("each", tr("each"), [2, 10, 60], bookTimeOf(query), (each) => amend({ each })),
    ),
    progress(
      job,
      tr("Judged {done:,} of {total:,}…", { done: job?.answer?.done ?? 0, total: titles.length }),
    ),
    job?.answer
      ? h(
          "div.tally",
          { id: "tally" },
          job.answer.tally.map((line) => h("p", line)),
        )
      : hint(
          trCounted(
            "{count:,} record.",
            "{count:,} records. Qipan can test each result and each printed solution.",
            titles.length,
          ),
        ),
    rows.length > 0 &&
      choice("only", tr("Which records"), filters, query.only ?? "", (only) => amend({ only })),
    titles.length > 12 &&
      h("input", {
        id: "find",
        type: "search",
        value: query.find ?? "",
        "aria-label": tr("Find a title"),
        placeholder: tr("Find a title"),
        oninput: ({ target }) => amend({ find: target.value }),
      }),
    numbers.length
      ? h("div.list", { id: "records", onkeydown: walk }, numbers.map(item))
      : hint(tr("No record matches.")),
    job?.answer?.rows.length > 0 &&
      downloads("book", job, stem, [
        file(tr("Report"), "report.html"),
        file(tr("Corrected PGN"), "corrected.pgn"),
        file("CSV", "table.csv"),
      ]),
  );
}

/** The list is one stop for Tab, and the arrows go through it. */
function walk(event) {
  const { previousElementSibling, nextElementSibling } = event.target;
  const next = { ArrowUp: previousElementSibling, ArrowDown: nextElementSibling }[event.key];
  if (!next) return;
  event.preventDefault();
  next.focus();
  next.click();
}
