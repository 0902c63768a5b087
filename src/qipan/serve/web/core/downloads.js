// What a job leaves to save.

import { tr } from "../pages/words.js";
import { button, fault } from "./controls.js";
import { h } from "./dom.js";
import { save } from "./files.js";
import { answered } from "./jobs.js";
import { Errand } from "./work.js";

const errands = new Map();

/** For a file that `task` makes from the job's result, and from what else it `uses`. */
export const madeBy = (task, question, uses) => (job) =>
  answered(task, question, { uses: { result: [job, "result"], ...uses } });

/**
 * Each is a label, a file's name and, unless the job has that file, what it is `madeBy`. Those that
 * cannot be had are left out.
 */
export function downloads(id, job, stem, list) {
  if (!job || job.isBusy || job.error) return null;
  if (!errands.has(id)) errands.set(id, new Errand());
  const errand = errands.get(id);
  const fetchAndSave = async (name, make) => {
    const [kind, form] = name.split(".");
    const source = make ? await make(job) : job;
    const own = ["picture", "game"].includes(kind) ? `.${form}` : `-${name}`;
    save(await source.file(name), `${stem.slice(0, 80)}${own}`);
  };
  const links = list
    .filter((each) => each && (each[2] || job.files.includes(each[1])))
    .map(([label, name, make]) =>
      button(
        `${id}-${name.replaceAll(".", "-")}`,
        label,
        () => errand.run(() => fetchAndSave(name, make)),
        {
          available: !errand.isBusy,
        },
      ),
    );
  return (
    links.length > 0 && [
      h(
        "div.downloads",
        { role: "group", "aria-label": tr("Download") },
        h("span", tr("Download")),
        links,
      ),
      fault(null, errand.error),
    ]
  );
}

export const picture = (label, form, flipped = false) => [
  label,
  `picture.${form}`,
  madeBy("draw.picture", { form, flipped: Boolean(flipped) }),
];

export const pictures = (flipped) => [
  picture(tr("Picture"), "png", flipped),
  picture("SVG", "svg", flipped),
];
