// The server renders everything. This keeps a page current, sends its forms without leaving it,
// and draws the bars. It never turns a string into markup, other than the server's own replies.
"use strict";

const HOLD_MS = 700;
const REFRESH_GAP_MS = 250;
const ENDED_SLOWDOWN = 5;
const STREAMED_STEPS = 8;
const STREAMED_CHARS = 200_000;

const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function ask(address, options) {
  let reply;
  try {
    const headers = { "X-Console": "1", "X-Signed-In-As": one("main").dataset.signedInAs };
    reply = await fetch(address, { headers, ...options });
  } catch {
    throw new Error("The server does not answer. Check your connection.");
  }
  if (reply.ok) return reply;
  const problem = await reply.json().catch(() => ({}));
  const message = problem.detail ?? `The server answered ${reply.status}. Try again.`;
  if (problem.code === "signed_in_again") halt(message);
  throw Object.assign(new Error(message), { code: problem.code });
}

const parse = async (reply) => new DOMParser().parseFromString(await reply.text(), "text/html");
const load = async (address) => parse(await ask(address));

let halted = false;

/** This page was made for another sign-in than the browser now has. */
function halt(why) {
  halted = true;
  source?.close();
  for (const sheet of all("dialog[open]")) sheet.close();
  for (const part of all("main > :not(#offline)")) part.inert = true;
  one("#offline").textContent = why;
}

// Holding controls. A click that was meant for one control must never press another.

const holds = new WeakMap();
const controls = (within = document) => all("form[data-send] button, [commandfor]", within);

/** For a moment, and until `done`, these take no click. */
async function hold(buttons, done) {
  for (const button of buttons) {
    holds.set(button, (holds.get(button) ?? 0) + 1);
    button.ariaDisabled = "true";
  }
  await Promise.allSettled([pause(HOLD_MS), done]);
  for (const button of buttons) {
    holds.set(button, holds.get(button) - 1);
    if (!holds.get(button)) button.ariaDisabled = null;
  }
}

/** Make a change, and hold the controls that it has brought or moved. */
function holdingMoved(change) {
  const placeOf = (button) => JSON.stringify(button.getBoundingClientRect());
  const before = new Map(controls().map((button) => [button, placeOf(button)]));
  const outcome = change();
  hold(controls().filter((button) => before.get(button) !== placeOf(button)));
  return outcome;
}

let toastTimer;
function toast(text) {
  one("#toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => one("#toast").replaceChildren(), 5000);
}

// Live parts

// These belong to the person or to this script, and the server does not know of them.
const LOCAL_ATTRIBUTES = new Set(["style", "open", "tabindex", "data-placed", "aria-disabled", "data-gone"]);

/** Change `shown` to look like `fresh`, leaving forms, focus and unchanged text alone. */
function morph(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  if (shown.matches("form") || shown.isEqualNode(fresh)) return;
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (LOCAL_ATTRIBUTES.has(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
  const stale = new Set(shown.childNodes);
  const named = new Map([...shown.children].filter((node) => node.id).map((node) => [node.id, node]));
  const unnamed = Map.groupBy([...stale].filter((node) => !node.id), (node) => node.nodeName);
  const pairs = [...fresh.childNodes].map((node) => {
    const match = node.id ? named.get(node.id) : unnamed.get(node.nodeName)?.shift();
    stale.delete(match);
    return [match, node];
  });
  for (const node of stale) if (!keepDecided(node)) node.remove();
  let previous = null;
  for (const [match, node] of pairs) {
    if (match) morph(match, node);
    const child = match ?? node;
    let next = previous ? previous.nextSibling : shown.firstChild;
    while (stale.has(next)) next = next.nextSibling;
    // Moving an element would drop its focus, so that one stays and the others move around it.
    if (child !== next && !child.contains(document.activeElement)) shown.insertBefore(child, next);
    previous = child;
  }
}

/** A decided card stays while it is typed in, or while the next would slide under the pointer. */
function keepDecided(card) {
  if (!card.matches?.("[data-pending]")) return false;
  const isOwn = "sent" in one("form", card).dataset;
  const typed = !isOwn && all("textarea", card).some((field) => field.value !== field.defaultValue);
  if (!typed && !card.contains(document.activeElement) && !card.parentNode.matches(":hover")) {
    return false;
  }
  if (!card.matches("[data-gone]")) close(card, "This has been decided elsewhere, or no longer waits.");
  return true;
}

function close(card, outcome) {
  card.dataset.gone = outcome;
  for (const button of all("button", card)) button.disabled = true;
}

function show(fresh) {
  for (const part of all("[data-live]")) {
    const update = fresh.getElementById(part.id);
    if (update) morph(part, update);
  }
  one("#offline").replaceChildren();
}

let refreshing = false;
let wanted = false;

/** Calls that come while one is under way are served by one more. */
async function refresh() {
  wanted = true;
  if (refreshing) return;
  refreshing = true;
  while (wanted && !halted) {
    wanted = false;
    const steps = one("#steps");
    const task = one("main").dataset.task;
    try {
      const fresh = await load(task ? `${task}/live?after=${steps.dataset.through}` : location.href);
      const hasMore = holdingMoved(() => {
        show(fresh);
        return task && extend(steps, one("#steps", fresh));
      });
      if (hasMore) {
        wanted = true;
        continue;
      }
    } catch (error) {
      const said = `This page is not up to date. ${error.message}`;
      if (!halted) holdingMoved(() => (one("#offline").textContent = said));
    }
    await pause(REFRESH_GAP_MS);
  }
  refreshing = false;
}

async function keepCurrent(everyMs) {
  for (;;) {
    await pause(everyMs * (one("[data-ended]") && !one("#tree [data-to='']") ? ENDED_SLOWDOWN : 1));
    if (!document.hidden) await refresh();
  }
}

// The tree and the waterfall

let openWait;

function place(row, start) {
  if (!row.dataset.from) return;
  row.style.setProperty("--from", Math.max(row.dataset.from - start, 0));
  if (row.dataset.to) row.style.setProperty("--to", row.dataset.to - start);
  else row.style.removeProperty("--to");
  row.dataset.placed = "";
}

function scale(chart, { start, end }) {
  chart.style.setProperty("--span", Math.max(end - start, 0.001));
  return start;
}

function draw(newSteps) {
  const tree = one("#tree .chart");
  if (tree) {
    const start = scale(tree, tree.dataset);
    for (const row of all("a.row", tree)) place(row, start);
  }
  const start = scale(one("#waterfall"), one("#scale").dataset);
  for (const row of newSteps) {
    // A wait has no record of its own end: the next start is its end.
    if (openWait && "endsWait" in row.dataset) {
      openWait.dataset.to = row.dataset.from;
      place(openWait, start);
      openWait = null;
    }
    if (row.matches(".wait")) openWait = row;
    row.tabIndex = -1;
    place(row, start);
  }
  // Tab passes the steps in one stop, and the arrow keys move among them.
  if (!one("#steps [tabindex='0']")) one("#steps .row:not(.minor)")?.setAttribute("tabindex", 0);
  markChosen();
  listen();
}

/** Add the new steps. Returns whether the server has more. */
function extend(steps, fresh) {
  const rows = [...fresh.children];
  steps.append(...rows);
  steps.dataset.through = fresh.dataset.through;
  draw(rows);
  return "more" in fresh.dataset;
}

function markChosen() {
  one("#steps [aria-current]")?.removeAttribute("aria-current");
  const step = one("#inspector [data-step]")?.dataset.step;
  one(`#step-${step}`)?.setAttribute("aria-current", "true");
}

let inspected;
async function inspect(row) {
  inspected = row;
  const task = one("main").dataset.task;
  try {
    const details = row && (await load(`${task}/steps/${row.dataset.step}`));
    if (inspected !== row) return;
    one("#inspector").replaceChildren(...(details?.body.children ?? []));
    history.replaceState(null, "", row ? row.href : task);
    markChosen();
  } catch (error) {
    toast(error.message);
  }
}

function closeStep() {
  one("#steps [aria-current]")?.focus({ preventScroll: true });
  inspect(null);
}

// Streamed text

let source;

/** A browser has few connections to a server, so only a visible, unfinished task holds one. */
function listen() {
  const ended = one("#head[data-ended]");
  if (ended) {
    one("#output").hidden = true;
    one("#output .scrolls").replaceChildren();
  }
  if (ended || halted || document.hidden || source?.readyState === EventSource.CLOSED) {
    source?.close();
    source = null;
    delete one("#output").dataset.listening;
  } else if (!source) {
    source = new EventSource(`${one("main").dataset.task}/stream`);
    source.addEventListener("chunk", (message) => showChunk(JSON.parse(message.data)));
    source.addEventListener("changed", () => {
      one("#output").dataset.listening = "";
      refresh();
    });
  }
}

function showChunk({ step, data: { channel, text } }) {
  const box = one("#output .scrolls");
  const following = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
  const ofStep = [...box.children].filter((part) => part.dataset.of === step);
  if (channel === "reset") {
    for (const part of ofStep) part.remove();
  } else {
    let part = ofStep.find((each) => each.classList.contains(channel));
    if (!part) {
      part = Object.assign(document.createElement("div"), { className: `text ${channel}` });
      part.dataset.of = step;
      part.append("");
      box.append(part);
      if (box.children.length > STREAMED_STEPS) box.firstChild.remove();
    }
    part.firstChild.appendData(text);
    part.firstChild.deleteData(0, Math.max(part.firstChild.length - STREAMED_CHARS, 0));
  }
  one("#output").hidden = !box.children.length;
  if (following) box.scrollTop = box.scrollHeight;
}

// Forms

const uploaded = new WeakMap();

/** Returns their ids. A form that is corrected and sent again does not send its files again. */
async function upload(field) {
  for (const file of field.files) {
    if (uploaded.has(file)) continue;
    const address = `${field.dataset.upload}?${new URLSearchParams({ name: file.name.slice(-200) })}`;
    toast(`Uploading ${file.name}`);
    uploaded.set(file, (await (await ask(address, { method: "POST", body: file })).json()).id);
  }
  return [...field.files].map((file) => uploaded.get(file));
}

/** The server takes a form's key once, so a form that is sent again after a lost reply is harmless. */
function renewKey(form) {
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  one("[name=once]", form).setAttribute("value", key);
}

const unanswered = new WeakSet();

async function send(form, submitter) {
  const problem = one(".problem", form);
  try {
    const body = new URLSearchParams(new FormData(form, submitter));
    const files = one("[data-upload]", form);
    if (files) body.set("files", (await upload(files)).join(" "));
    const reply = await ask(form.getAttribute("action"), { method: "POST", body });
    renewKey(form);
    holdingMoved(() => problem?.replaceChildren());
    if (reply.headers.get("Content-Type").startsWith("text/html")) return show(await parse(reply));
    const outcome = await reply.json();
    if (unanswered.delete(form)) outcome.said += " If the earlier try had arrived, this did no more.";
    await carryOut(form, outcome);
  } catch (error) {
    if (!error.code) unanswered.add(form);
    if (error.code === "idempotency_conflict") renewKey(form);
    if (problem) holdingMoved(() => (problem.textContent = error.message));
    else toast(error.message);
  }
}

async function carryOut(form, outcome) {
  const target = new URL(outcome.location, location.href);
  if (target.pathname !== location.pathname) {
    sessionStorage.setItem("taskloom-said", outcome.said);
    location.assign(target);
    return new Promise(() => {}); // The controls stay held until the page has gone.
  }
  form.dataset.sent = "";
  if (form.closest("[data-pending]")) close(form.closest("[data-pending]"), outcome.said);
  if (form.closest("dialog")) {
    form.closest("dialog").close();
    form.reset();
  }
  toast(outcome.said);
  refresh();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-send]")) return;
  event.preventDefault();
  if (one("[aria-disabled]", form)) return;
  hold(controls());
  hold(controls(form), send(form, submitter));
});

// Pointer and keyboard

document.addEventListener("click", (event) => {
  const within = (selector) => event.target.closest(selector);
  if (within("[aria-disabled]")) return event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (within("[commandfor]")) {
    // Newer browsers do this without a script.
    event.preventDefault();
    const sheet = document.getElementById(within("[commandfor]").getAttribute("commandfor"));
    holdingMoved(() => (sheet.open ? sheet.close() : sheet.showModal()));
    if (!sheet.open) hold(controls());
  } else if (within("#steps .row")) {
    event.preventDefault();
    inspect(within("#steps .row"));
  } else if (within("#close-step")) {
    event.preventDefault();
    closeStep();
  } else if (within("#theme")) {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const theme = (document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark";
    document.documentElement.dataset.theme = theme;
    localStorage.setItem("taskloom-theme", theme);
  }
});

function move(by) {
  const rows = all("[data-row]").filter((row) => row.checkVisibility());
  const row = rows[rows.indexOf(document.activeElement) + by];
  row?.focus();
  if (row?.dataset.step && one("#inspector").children.length) inspect(row);
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  const typing = target.matches("input, textarea, select");
  // Not in the inbox, where it could only guess between approving and rejecting.
  if (key === "Enter" && modified && typing && !target.closest("[data-pending]")) {
    target.form?.requestSubmit(one("button:not([type=button])", target.form));
  }
  if (typing || modified || one("dialog[open]")) return;
  const onRow = target.matches("[data-row]");
  if (key === "j" || (onRow && key === "ArrowDown")) move(1);
  else if (key === "k" || (onRow && key === "ArrowUp")) move(-1);
  else if (key === "/" && one("[type=search]")) one("[type=search]").focus();
  else if (key === "Escape" && one("#close-step")) closeStep();
  else return;
  event.preventDefault();
});

document.addEventListener("visibilitychange", () => {
  if (one("[data-task]")) listen();
  if (!document.hidden && one("[data-every]")) refresh();
});

document.addEventListener("DOMContentLoaded", () => {
  const { every, task } = one("main").dataset;
  if (task) draw(all("#steps .row"));
  if (one("#steps[data-more]")) refresh();
  if (every) keepCurrent(every * 1000);
  const said = sessionStorage.getItem("taskloom-said");
  sessionStorage.removeItem("taskloom-said");
  if (said !== null) hold(controls()); // A form has led here, and a second click may follow.
  if (said) toast(said);
});

// A page that comes back with the Back button would still hold its controls.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Before the first paint, which is why this file is not deferred.
const chosenTheme = localStorage.getItem("taskloom-theme");
if (chosenTheme) document.documentElement.dataset.theme = chosenTheme;
