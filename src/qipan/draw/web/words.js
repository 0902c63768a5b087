// The page's language. Its translations, by English text, are the JSON in the element "messages".

let messages = null;

export const grouped = (number) => number.toLocaleString("en");

function worded(key, english, values) {
  messages ??= JSON.parse(document.getElementById("messages")?.textContent ?? "{}");
  return (messages[key] ?? english.replace(/^[a-z ]+::/, "")).replace(
    /\{(\w+)(:,)?\}/g,
    (_, name, commas) => (commas ? grouped(values[name]) : values[name]),
  );
}

/** A template with its holes filled: `{name}`, or `{name:,}` for a number with commas. */
export const tr = (template, values = {}) => worded(template, template, values);

export const trCounted = (one, many, count, values = {}) =>
  worded(one, count === 1 ? one : many, { count, ...values });

export const listed = (items) => items.join(tr("between items::, "));

export const sentences = (...parts) =>
  parts.filter(Boolean).join(tr("sentences::{one} {next}", { one: "", next: "" }));
