// A solver's proof, as the independent checker finds it.

import { tr } from "../pages/words.js";
import { card, headline, hint, row } from "./controls.js";
import { h } from "./dom.js";
import { downloads } from "./downloads.js";
import { ask, language } from "./jobs.js";
import { progress, startOrStop } from "./work.js";

export function proofCard(solver, stem, { isOpen = false } = {}) {
  if (!solver || solver.isBusy || !solver.files.includes("proof.json")) return null;
  const check = ask("proof", "check.verify", {}, { uses: { proof: [solver, "proof.json"] } });
  const verdict = check.status === "done" && check.answer;
  return card(
    "proof",
    tr("The proof"),
    !verdict &&
      row(startOrStop("check-proof", tr("verb::Check"), check, () => {}, { isMain: false })),
    progress(check, tr("The checker is going through it…")),
    verdict?.valid === false && rejection(verdict),
    verdict?.valid && [
      h("p.checked", verdict.statement),
      h("details", { open: isOpen }, h("summary", tr("Read the argument")), argument(verdict)),
    ],
    downloads("proof", solver, stem, [[tr("Proof"), "proof.json"]]),
  );
}

export const rejection = ({ reason }) => headline("bad", tr("The proof is rejected."), reason);

/** A line that is too long goes on under its own beginning. */
function indented(line) {
  const text = line.trimStart();
  return h("span", { style: `padding-left: ${line.length - text.length + 2}ch` }, `${text}\n`);
}

export const argument = ({ argument, isWhole }) => [
  h("pre.argument", { id: "argument", tabindex: 0 }, argument.split("\n").map(indented)),
  !isWhole && hint(tr("This is only the start of the argument.")),
];

export const argumentFile = () => [tr("Argument"), `argument.${language}.txt`];
