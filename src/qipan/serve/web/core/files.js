// Files that the reader drops, as uploads. One too large for the address is kept in the browser,
// under a hash of its content.

import { tr } from "../pages/words.js";

const MOST_STORED = 40;
// Base 64 takes four bytes for three.
const MOST_BYTES = Number(document.documentElement.dataset.mostBytes) * 0.75;

const byName = new Intl.Collator("zh", { numeric: true });

/** Pasted text is an upload without a name. */
export function textUpload(text) {
  const bytes = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return { name: "", data: btoa(bytes.join("")) };
}

export async function uploadsOf(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(
      tr("The workbench takes {count} MB at a time. The command line takes more.", {
        count: MOST_BYTES / 2 ** 20,
      }),
    );
  }
  const path = (file) => file.path || file.webkitRelativePath || file.name;
  const shown = files.filter((file) => !file.name.startsWith("."));
  if (shown.length === 0) throw new Error(tr("There is no file to open."));
  const sorted = shown.sort((one, other) => byName.compare(path(one), path(other)));
  return Promise.all(sorted.map(async (file) => ({ name: file.name, data: await base64(file) })));
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(tr("{name} cannot be read.", { name: file.name })));
    reader.readAsDataURL(file);
  });
}

/** What was dropped, with the files of any folder. */
export async function droppedFiles({ items }) {
  const dropped = [...items].filter(({ kind }) => kind === "file");
  const found = dropped.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry) {
  if (entry.isFile) {
    const file = await new Promise((...settle) => entry.file(...settle));
    return [Object.assign(file, { path: entry.fullPath })];
  }
  const [reader, files] = [entry.createReader(), []];
  for (;;) {
    const batch = await new Promise((...settle) => reader.readEntries(...settle));
    if (batch.length === 0) return files;
    for (const each of batch) if (!each.name.startsWith(".")) files.push(...(await filesIn(each)));
  }
}

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function shelf() {
  const opening = indexedDB.open("qipan", 1);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("uploads").createIndex("time", "time");
  return (await outcome(opening)).transaction("uploads", "readwrite").objectStore("uploads");
}

/** Returns the key for the address. */
export async function store(uploads) {
  const bytes = new TextEncoder().encode(JSON.stringify(uploads));
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes), 0, 8);
  const key = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const all = await shelf();
  await outcome(all.put({ uploads, time: Date.now() }, key));
  const oldestFirst = await outcome(all.index("time").getAllKeys());
  for (const old of oldestFirst.slice(0, -MOST_STORED)) all.delete(old);
  return key;
}

export async function stored(key) {
  const found = await outcome((await shelf()).get(key));
  if (!found) throw new Error(tr("This browser does not have the file. Open it again."));
  return found.uploads;
}

export function save(blob, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
