// Check: a proof's verdict, and its argument.

import { visit } from "../core/address.js";
import {
  card,
  columns,
  examples,
  fault,
  headline,
  hint,
  revealStage,
  row,
} from "../core/controls.js";
import { h } from "../core/dom.js";
import { downloads } from "../core/downloads.js";
import { figure } from "../core/drawn.js";
import { store, textUpload } from "../core/files.js";
import { answered, ask } from "../core/jobs.js";
import { Opener } from "../core/opener.js";
import { argument, argumentFile, rejection } from "../core/proof.js";
import { progress, startOrStop } from "../core/work.js";
import { tr } from "../pages/words.js";

export const title = tr("screen::Check");
export const purpose = tr("Check a proof, without trusting whatever wrote it.");
export const opener = new Opener("check", async (files) => {
  visit({ file: await store(files), name: files[0].name });
});

/** An example is written afresh by a solver, and may then be tampered with. */
const example =
  (name, task, question, tamper = () => {}) =>
  () =>
    opener.run(async () => {
      const solver = await answered(task, question);
      const proof = JSON.parse(await (await solver.file("proof.json")).text());
      tamper(proof);
      visit({ file: await store([textUpload(JSON.stringify(proof))]), name });
      revealStage();
    });

const STONES = { question: { shape: "7x8", k: "5", empty: [], fixed: [] }, time: "60" };
const QUEENS = { puzzle: { n: "6", given: ["0"], blocked: [], sums: [], differences: [] } };
const MATE = { fen: "4k4/9/9/9/9/9/9/9/9/RR1K5 w", moves: [], time: "60" };
const EXAMPLES = [
  [tr("An optimum"), tr("7×8 must lose 11 stones"), example("stones.json", "stones.solve", STONES)],
  [
    tr("An impossible puzzle"),
    tr("Six queens, with one in the corner"),
    example("queens.json", "queens.complete", QUEENS),
  ],
  [
    tr("A win in Xiangqi"),
    tr("Two chariots against the general"),
    example("xiangqi.json", "rulings.judge", MATE),
  ],
  [
    tr("A forgery"),
    tr("The first proof, on a board that is one row longer"),
    example("forged.json", "stones.solve", STONES, (proof) => {
      proof.claim.shape[0] += 1;
    }),
  ],
];

const invitation = (isSlim) =>
  h(
    "div.invitation",
    { class: isSlim && "slim" },
    h("strong", tr("Drop a proof here")),
    !isSlim &&
      hint(tr("It is a .json file, from another screen or from a command's --proof option.")),
    opener.chooser("proof-file", tr("Choose a file…"), {}, !isSlim && "primary"),
    fault("proof-fault", opener.error),
    opener.isBusy && h("progress", { "aria-label": tr("Reading…") }),
  );

function verdictCard(job, name) {
  const verdict = job.status === "done" && job.answer;
  return card(
    "verdict",
    name ?? tr("The pasted proof"),
    h(
      "div",
      { role: "status" },
      verdict &&
        (verdict.valid
          ? headline("good", tr("The proof is valid."), verdict.statement)
          : rejection(verdict)),
    ),
    !verdict && !job.error && row(startOrStop("check-proof", tr("verb::Check"), job, () => {})),
    progress(job, tr("The checker is going through it…")),
    verdict?.valid && [
      h(
        "div.argued",
        h("div.stack", argument(verdict)),
        figure({ proof: [job, "proof.json"] }, verdict.statement, { isOptional: true }),
      ),
      downloads("verdict", job, name?.replace(/\.json$/i, "") ?? "proof", [argumentFile()]),
    ],
  );
}

export function view({ file, name }) {
  const job = file && ask("check", "check.verify", {}, { files: file });
  return columns({
    question: [
      examples(opener, EXAMPLES),
      card(
        "trust",
        tr("Why trust the checker?"),
        hint(
          tr(
            "It is short, plain Python, and shares no code with the solvers. It computes with whole numbers, and never searches.",
          ),
        ),
      ),
    ],
    stage: [invitation(Boolean(job)), job && verdictCard(job, name)],
  });
}
