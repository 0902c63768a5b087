// A page's data, and its exchange with the window that embeds it, if there is one.

export const data = JSON.parse(document.getElementById("data").textContent);

const isEmbedded = parent !== window;
const handlers = new Map();
/** The latest message of each kind, for a handler that comes after it. */
const received = new Map([["state", { state: location.hash.slice(1) }]]);

export function tellHost(kind, fields) {
  if (isEmbedded) parent.postMessage({ qipan: kind, ...fields }, "*");
}

export function onHost(kind, handler) {
  handlers.set(kind, handler);
  if (received.has(kind)) handler(received.get(kind));
}

/** A state is whole numbers. `restore` gets those of the address, and any that are sent later. */
export function onState(restore) {
  onHost("state", ({ state }) => restore((String(state).match(/-?\d+/g) ?? []).map(Number)));
}

export const tellState = (...numbers) => tellHost("state", { state: numbers.join(".") });

function receive(message) {
  received.set(message.qipan, message);
  handlers.get(message.qipan)?.(message);
}

window.addEventListener("hashchange", () => {
  receive({ qipan: "state", state: location.hash.slice(1) });
});

if (isEmbedded) {
  const root = document.documentElement;
  root.classList.add("embedded");
  new ResizeObserver(() => tellHost("height", { height: root.offsetHeight + 1 })).observe(root);
  window.addEventListener("message", (event) => {
    if (event.source === parent && event.data?.qipan) receive(event.data);
  });
}
