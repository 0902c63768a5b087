// The frame round the screens: their tabs, the language, and what is dropped or pasted anywhere.

import { address, lastOn, settle } from "./core/address.js";
import { button } from "./core/controls.js";
import { drawWith, h, patch, redraw } from "./core/dom.js";
import { droppedFiles } from "./core/files.js";
import { asking, connection, isAtWork, language } from "./core/jobs.js";
import { tr } from "./pages/words.js";
import * as check from "./screens/check.js";
import * as g3 from "./screens/g3.js";
import * as queens from "./screens/queens.js";
import * as stones from "./screens/stones.js";
import * as xiangqi from "./screens/xiangqi/screen.js";

/** Each has a `title`, a `purpose`, a `view(query)` and an `opener`. */
const SCREENS = new Map(Object.entries({ xiangqi, queens, stones, g3, check }));
const OTHER_LANGUAGE = language === "zh" ? ["en", "English"] : ["zh", "中文"];

const app = document.getElementById("app");
const nameOfScreen = () => (SCREENS.has(address.screen) ? address.screen : "xiangqi");
const screen = () => SCREENS.get(nameOfScreen());
let isDropping = false;

function switchLanguage() {
  settle();
  location.replace(`?lang=${OTHER_LANGUAGE[0]}${location.hash}`);
}

function header(current) {
  const tab = ([name, { title }]) =>
    h(
      "a",
      {
        id: `tab-${name}`,
        href: lastOn(name),
        onclick: settle,
        "aria-current": name === current ? "page" : null,
        class: name !== current && isAtWork(name) ? "at-work" : null,
      },
      title,
    );
  return h(
    "header",
    button("skip", tr("Skip to the board"), () =>
      (
        app.querySelector(".stage :is([tabindex='0'], iframe)") ?? app.querySelector(".stage")
      ).focus(),
    ),
    h(
      "span.brand",
      h("img", { src: new URL("icon.svg", import.meta.url).pathname, alt: "" }),
      "Qipan",
      h("span", { lang: "zh" }, "棋盘"),
    ),
    h("nav", { "aria-label": tr("Screens") }, [...SCREENS].map(tab)),
    button("language", OTHER_LANGUAGE[1], switchLanguage, { lang: OTHER_LANGUAGE[0] }),
  );
}

function draw() {
  const [name, { title, purpose, view }] = [nameOfScreen(), screen()];
  const content = asking(name, () => view(address.query));
  const focused = document.activeElement;
  const around = focused.closest(".card");
  patch(app, [
    header(name),
    connection.isLost &&
      h(
        "p.banner",
        { role: "alert" },
        tr("The server does not answer. Run qipan serve again, and this page will go on."),
      ),
    h(
      "main",
      { key: name, class: `on-${name}`, "aria-busy": isAtWork(name) || screen().opener.isBusy },
      h("div.title", h("h1", title), h("p", purpose)),
      content,
    ),
    isDropping && h("div.dropping", h("p", tr("Drop it to open it"))),
  ]);
  document.title = `${title} · Qipan`;
  // The keyboard keeps its place when the control that it was on goes away.
  if (!focused.isConnected) {
    const heirs = [document.getElementById(focused.id), around, app.querySelector(".stage")];
    heirs.find((heir) => heir?.isConnected).focus({ preventScroll: true });
  }
  screen().drawn?.();
}

function showDropping(isOver) {
  if (isDropping !== isOver) redraw();
  isDropping = isOver;
}

addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  showDropping(true);
});
addEventListener("dragleave", (event) => event.relatedTarget || showDropping(false));
addEventListener("drop", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  showDropping(false);
  screen().opener.openFiles(droppedFiles(event.dataTransfer));
});
addEventListener("paste", ({ target, clipboardData }) => {
  if (target.closest?.("input, textarea")) return;
  const { opener } = screen();
  if (clipboardData.files.length) return opener.openFiles([...clipboardData.files]);
  const text = clipboardData.getData("text");
  opener.draft = text;
  opener.openText(text);
});
addEventListener("keydown", (event) => {
  const isTaken = event.defaultPrevented || event.target.closest?.("input, textarea, select, pre");
  const action = screen().keys?.[event.key];
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

// A fault in what was opened is about the question that it was opened on.
addEventListener("popstate", () => {
  for (const { opener } of SCREENS.values()) opener.error = null;
});
drawWith(draw);
