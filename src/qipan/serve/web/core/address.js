// The question lives in the address, as in "#queens?n=8&given=27", so a reload or Back keeps it.

import { redraw } from "./dom.js";

// Browsers refuse a page that rewrites its address many times a second.
const WRITING_MILLISECONDS = 100;

export const address = { screen: "", query: {} };
let resting = null;

function read() {
  const [screen, ...query] = location.hash.slice(1).split("?");
  address.screen = screen || "xiangqi";
  address.query = Object.fromEntries(new URLSearchParams(query.join("?")));
  sessionStorage.setItem(`address ${address.screen}`, written());
  redraw();
}

/** Changes part of the question. An empty value removes its key. */
export const go = (changes) => visit({ ...address.query, ...changes });

/** As `go`, for a change that Back should pass over. */
export function amend(changes) {
  address.query = cleaned({ ...address.query, ...changes });
  redraw();
  if (resting === null) write();
}

/** Asks a new question. */
export function visit(query, screen = address.screen) {
  settle();
  const hash = linkTo(screen, query);
  if (hash !== location.hash) history.pushState(null, "", hash);
  read();
}

export function linkTo(screen, query) {
  const text = String(new URLSearchParams(cleaned(query))).replaceAll("%2F", "/");
  return `#${screen}${text && "?"}${text}`;
}

/** Where the reader left a screen. */
export const lastOn = (screen) => sessionStorage.getItem(`address ${screen}`) ?? `#${screen}`;

/** The items of a list in the address. */
export const items = (text) => (text ? text.split(".") : []);

/** Brings the browser's address up to date. */
export function settle() {
  clearTimeout(resting);
  resting = null;
  sessionStorage.setItem(`address ${address.screen}`, written());
  if (location.hash !== written()) history.replaceState(null, "", written());
}

function write() {
  settle();
  resting = setTimeout(
    () => (location.hash === written() ? settle() : write()),
    WRITING_MILLISECONDS,
  );
}

const written = () => linkTo(address.screen, address.query);

function cleaned(query) {
  const texts = Object.entries(query).map(([key, value]) => [
    key,
    Array.isArray(value) ? value.join(".") : value === false ? "" : String(value ?? ""),
  ]);
  return Object.fromEntries(texts.filter(([, text]) => text));
}

addEventListener("popstate", read);
read();
