"use strict";

// The page holds no cells. It sends what the user does to the server, and shows the frames that come back.
// Whatever comes from a file goes into the page as textContent, never as markup.

const $ = id => document.getElementById(id);
const token = new URLSearchParams(location.search).get("token");
const address = (path, query = {}) => `/${path}?${new URLSearchParams({ token, ...query })}`;
const view = new CellScreen($("screen")), graph = new Graph($("graph"));

let noticeTimer;
function notify(text, isError, lasting = false) {
  Object.assign($("notice"), { textContent: text.trim(), hidden: !text.trim(), className: isError ? "error" : "" });
  clearTimeout(noticeTimer);
  if (!lasting) noticeTimer = setTimeout(() => { $("notice").hidden = true; }, isError ? 10000 : 5000);
}

// The link

const socket = new WebSocket(`ws://${location.host}${address("socket")}`);
const opened = new Promise(resolve => { socket.onopen = resolve; });
const send = (what, fields = {}) => opened.then(() => socket.send(JSON.stringify({ do: what, ...fields })));
const setText = (element, text) => { if (element.textContent !== text) element.textContent = text; };

socket.binaryType = "arraybuffer";
socket.onclose = () => notify("The link to life has closed. If it is still running, load this page again.", true, true);
socket.onmessage = ({ data }) => {
  const frame = view.show(data);
  requestAnimationFrame(() => send("ready")); // a hidden page asks for no frames
  for (const [id, text] of Object.entries(frame.labels)) setText($(id), text);
  for (const { text, isError } of frame.notices ?? []) notify(text, isError);
  setText($("toggle"), frame.running ? "Pause" : "Play");
  $("follow").ariaPressed = frame.follows;
  for (const id of ["rule", "theme"]) {
    if (document.activeElement !== $(id)) $(id).value = frame[id];
    $(id).dataset.shown = frame[id];
  }
  graph.add(frame);
};
new ResizeObserver(() => send("screen", { x: view.canvas.clientWidth, y: view.canvas.clientHeight })).observe(view.canvas);

// request returns the response, or shows why there is none.
async function request(url, options) {
  try {
    const response = await fetch(url, options);
    if (response.ok) return response;
    notify(await response.text(), true);
  } catch (error) {
    notify(`Life did not answer: ${error.message}`, true);
  }
  return null;
}

// Files

async function load(body, label) {
  const response = await request(address("state", { label }), { method: "POST", body });
  if (response) notify(await response.text(), false);
}

async function download() {
  const response = await request(address("state", { format: $("format").value }));
  if (!response) return;
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: response.headers.get("Content-Disposition").split('"')[1] }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function receive(event, transfer) {
  event.preventDefault();
  const [file] = transfer.files;
  if (file) load(file, file.name);
  else load(transfer.getData("text/plain"), "the pasted text");
}

document.addEventListener("paste", event => { if (event.target !== $("rule")) receive(event, event.clipboardData); });
document.addEventListener("drop", event => receive(event, event.dataTransfer));
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, event => {
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
  });
}
$("file").onchange = ({ target }) => {
  if (target.files.length) load(target.files[0], target.files[0].name);
  target.value = "";
};

// Tools

let tool, stamp = null, pointer = { x: 0, y: 0 }, gesture = null, wheel = 0;

function choose(button, cells = null) {
  [tool, stamp] = [cells ? "stamp" : button.id, cells];
  for (const other of document.querySelectorAll("#tools button, #stamps button")) other.ariaPressed = other === button;
  view.canvas.classList.toggle("pans", tool === "pan");
  hover(false);
}

function hover(shown) {
  if (!view.ghost && !(shown && stamp)) return;
  view.ghost = shown && stamp ? { ...pointer, cells: stamp } : null;
  view.paint();
}

function transform(move) {
  stamp = stamp?.map(move) ?? null;
  hover(view.ghost !== null);
}

function pixelOf(event) {
  const { left, top } = view.canvas.getBoundingClientRect();
  return { x: Math.floor(event.clientX - left), y: Math.floor(event.clientY - top) };
}

Object.assign(view.canvas, {
  onpointerdown(event) {
    if (!event.isPrimary) return;
    view.canvas.setPointerCapture(event.pointerId);
    pointer = pixelOf(event);
    gesture = event.button === 0 && !event.shiftKey ? tool : "pan";
    if (gesture !== "pan") send(gesture, { ...pointer, cells: stamp });
  },
  onpointermove(event) {
    if (!event.isPrimary) return;
    const last = pointer;
    pointer = pixelOf(event);
    if (gesture === "pan") send("pan", { x: last.x - pointer.x, y: last.y - pointer.y });
    else if (gesture === "draw" || gesture === "erase") send("drag", pointer);
    hover(true);
  },
  onlostpointercapture() { gesture = null; },
  onpointerleave() { hover(false); },
  oncontextmenu(event) { event.preventDefault(); },
});

view.canvas.addEventListener("wheel", event => {
  event.preventDefault();
  wheel += event.deltaMode ? 100 * Math.sign(event.deltaY) : event.deltaY * (event.ctrlKey ? 4 : 1); // a pinch has ctrlKey
  if (Math.abs(wheel) < 50) return;
  send("zoom", { by: -Math.sign(wheel), ...pixelOf(event) });
  wheel = 0;
}, { passive: false });

function stampButton({ name, about, cells }) {
  const [width, height] = [0, 1].map(axis => Math.max(...cells.map(cell => cell[axis])) + 1);
  const [svg, path] = ["svg", "path"].map(tag => document.createElementNS("http://www.w3.org/2000/svg", tag));
  const margin = Math.max(6 - Math.max(width / 2, height), 0) / 2;
  svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`);
  path.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h.9v.9h-.9z`).join(""));
  svg.append(path);
  const button = Object.assign(document.createElement("button"), { title: `${name}: ${about}`, name });
  button.append(svg, name);
  button.onclick = () => choose(button, cells.map(([x, y]) => [x - (width >> 1), y - (height >> 1)]));
  return button;
}

request(address("menu")).then(async response => {
  if (!response) return;
  const { themes, stamps } = await response.json();
  $("theme").append(...themes.map(name => new Option(name, name, false, name === $("theme").dataset.shown)));
  $("stamps").append(...stamps.map(stampButton));
});

// Buttons and keys

const zoom = by => send("zoom", { by, x: view.canvas.clientWidth >> 1, y: view.canvas.clientHeight >> 1 });
const pan = (x, y) => () => send("pan", { x: 80 * x, y: 80 * y });
const actions = {
  slower: () => send("faster", { by: -1 }),
  faster: () => send("faster", { by: 1 }),
  out: () => zoom(-1),
  in: () => zoom(1),
  open: () => $("file").click(),
  download,
};
for (const id of ["toggle", "step", "reset", "fit", "follow", "soup", "clear"]) actions[id] = () => send(id);
for (const id of ["pan", "draw", "erase"]) actions[id] = () => choose($(id));
for (const [id, action] of Object.entries(actions)) $(id).onclick = action;
for (const id of ["rule", "theme"]) {
  $(id).onchange = ({ target }) => {
    send(id, { text: target.value });
    target.blur();
  };
}
document.addEventListener("click", event => { // so that space plays, and does not press the button again
  if (event.detail > 0) event.target.closest("button")?.blur();
});

const keys = {
  " ": actions.toggle, n: actions.step, ".": actions.step, r: actions.reset, "[": actions.slower, "]": actions.faster,
  "-": actions.out, "+": actions.in, "=": actions.in, f: actions.fit, F: actions.follow,
  m: actions.pan, Escape: actions.pan, d: actions.draw, e: actions.erase,
  t: () => transform(([x, y]) => [-y, x]), x: () => transform(([x, y]) => [-x, y]),
  ArrowLeft: pan(-1, 0), ArrowRight: pan(1, 0), ArrowUp: pan(0, -1), ArrowDown: pan(0, 1),
};
document.addEventListener("keydown", event => {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  const taken = event.target.matches?.(event.key === " " ? "input, select, button" : "input, select");
  if (!action || taken || event.metaKey || event.ctrlKey && !event.altKey) return;
  event.preventDefault();
  action();
});
actions.pan();
