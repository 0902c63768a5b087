// The controls that every screen is made of.

import { tr } from "../pages/words.js";
import { linkTo, visit } from "./address.js";
import { h } from "./dom.js";
import { insisting } from "./jobs.js";

export const card = (id, title, ...children) =>
  h(
    "section.card",
    { id, tabindex: -1, "aria-labelledby": `${id}-title` },
    h("h2", { id: `${id}-title` }, title),
    children,
  );

export const row = (...children) => h("div.row", children);

export const hint = (...children) => h("p.hint", children);

/** One that is not `available` is greyed out. Really disabling it would drop the focus. */
export function button(id, label, action, { available = true, ...properties } = {}) {
  const onclick = () => available && action();
  const unavailable = available ? null : true;
  return h(
    "button",
    { id, type: "button", onclick, "aria-disabled": unavailable, ...properties },
    label,
  );
}

/** One of several: `options` are pairs of a value and its label. */
export const choice = (id, label, options, chosen, choose) =>
  h(
    "div.choice",
    { id, role: "group", "aria-label": label },
    options
      .filter(Boolean)
      .map(([value, text]) =>
        button(`${id}-${value}`, text, () => choose(value), { "aria-pressed": value === chosen }),
      ),
  );

export const field = (id, label, value, change, properties = {}) =>
  h(
    "label.field",
    h("span", label),
    h("input", {
      id,
      value,
      autocomplete: "off",
      spellcheck: "false",
      onchange: ({ target }) => change(target.value.trim()),
      ...properties,
    }),
  );

/** The library's message, as a sentence, to stand beside the field that it is about. */
export const fault = (id, message) =>
  message && h("p.fault", { id, role: "alert", class: capital(message) }, message);

/** The library's messages begin in lower case. A file's name, a move or a symbol keeps its own. */
const capital = (text) => (/^(a|[a-z]{2,}('s)?) /.test(text) ? "capital" : null);

export const describedBy = (id, message) =>
  message ? { "aria-invalid": true, "aria-describedby": id } : {};

/** The gist of an answer. `tone` is good, bad, open or plain. */
export const headline = (tone, text, ...details) =>
  h(
    "div.headline",
    { class: tone },
    h("strong", text),
    details.map((each) => each && h("p", { class: capital(each) }, each)),
  );

export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs.map(([name, value, id]) => h("div", h("dt", name), h("dd", { id }, value))),
  );

export function timeChoice(id, label, seconds, chosen, choose) {
  const named = (count) =>
    count < 60 ? tr("{count} s", { count }) : tr("{count} min", { count: count / 60 });
  const all = [...new Set([...seconds, Number(chosen) || seconds[0]])].sort((a, b) => a - b);
  return h(
    "label.inline",
    label,
    h(
      "select",
      { id, value: String(chosen), onchange: ({ target }) => choose(target.value) },
      all.map((count) => h("option", { key: count, value: String(count) }, named(count))),
    ),
  );
}

/** Each is a name, a remark, and a question for the opener's screen or a function that makes one. */
export function examples(opener, list) {
  const item = ([name, remark, query], index) => {
    const [id, content] = [`example-${index}`, [h("b", name), h("span", remark)]];
    if (typeof query === "function") return button(id, content, query);
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      Object.assign(opener, { draft: null, error: null });
      insisting(() => visit(query));
      revealStage();
    };
    return h("a", { id, href: linkTo(opener.screen, query), onclick }, content);
  };
  return card("examples", tr("Examples"), h("div.examples", list.map(item)));
}

export const sideName = (side) => (side === "red" ? tr("side::Red") : tr("side::Black"));

export const opponent = (side) => (side === "red" ? "black" : "red");

/** A screen: its question, its board and its answer. Without an answer, the board takes that room. */
export const columns = ({ question, stage, answer }) => [
  h("div.question", { key: "question" }, question),
  h("div.stage", { key: "stage", tabindex: -1 }, stage),
  answer && h("div.answer", { key: "answer" }, answer),
];

/** On a narrow screen, the board may be far from the control that has just changed it. */
export function revealStage() {
  const stage = document.querySelector(".stage");
  const { top } = stage.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) stage.scrollIntoView();
}

export const noBoard = () => h("div.placeholder", hint(tr("There is no board to show.")));
