// Keeps one seat's page in step with the laptop. No rule of any game is in the browser.

import { byId, update } from "./dom.js";
import { chooseSeat, forget, takeSeat } from "./door.js";
import { clear, drafts, note, showDrafts, step } from "./drafts.js";
import { ask, dropConnections, link, pause, worthRepeating } from "./link.js";
import { showMap, watchMap, zoom } from "./map.js";
import { outbox, post, send } from "./outbox.js";
import { agreed, hush, say, showStatus } from "./status.js";
import { load, save } from "./store.js";

const WAIT_MS = 26000; // a little longer than the laptop holds a question open
const BOUNCE_MS = 350; // nobody reads a new button and taps it in less
const wide = matchMedia("(min-width: 900px)");
/** @type {{stamp: string, revision: string, have: Record<string, string>}} */
const page = { stamp: "", revision: "", have: {} };
/** @type {Record<string, unknown>} */
let look = {};
/** Changes to the look that the laptop has not seen yet. @type {Record<string, unknown>} */
let changes = {};
/** @type {Promise<boolean> | null} */
let fetching = null;
let again = false;
let gaveAt = 0;

/** Calls that come while one is on its way are answered by one more. */
function refresh() {
  again = true;
  fetching ??= (async () => {
    let shown = false;
    while (again) {
      again = false;
      shown = await fetchPage();
    }
    fetching = null;
    document.body.ariaBusy = "false";
    return shown;
  })();
  document.body.ariaBusy = "true";
  return fetching;
}

async function fetchPage() {
  const sent = changes;
  changes = {};
  const asked = { look: { ...look, ...sent }, drafts: drafts(), have: page.have, wide: wide.matches };
  const answer = await ask("/page", asked);
  if (answer.status === 401) await leave(answer.body.error);
  if (answer.status !== 200) {
    if (worthRepeating(answer)) changes = { ...sent, tap: null, ...changes };
    else {
      say(answer.body.error, true);
      look = {};
    }
    return false;
  }
  const { stamp, revision, title, parts } = answer.body;
  const turned = look.tab !== answer.body.look.tab;
  Object.assign(page, { stamp, revision });
  save(`look ${link.token}`, (look = answer.body.look));
  document.title = title;
  for (const [name, [digest, html]] of Object.entries(parts)) {
    update(name, html);
    page.have[name] = digest;
  }
  Object.assign(byId("app"), { hidden: false, className: `map-${byId("panel").dataset.map}` });
  if (turned) byId("panel").scrollTop = 0;
  showDrafts();
  showMap();
  showStatus();
  return true;
}

/** @param {Record<string, unknown>} change */
function lookAt(change) {
  if (change.dialog === "" && !document.querySelector("#dialog [data-keeps]")) clear(String(look.dialog));
  if (change.dialog === "") {
    byId("dialog").replaceChildren(); // at once, even when out of touch
    delete page.have.dialog;
  }
  Object.assign(changes, change);
  void refresh();
}

/** @param {string} [revoked] */
async function leave(revoked = "") {
  if (revoked) forget(link.token);
  await chooseSeat(revoked);
  location.reload();
}

async function follow() {
  for (let stale = true; ; ) {
    if (stale && !(await refresh())) {
      await pause(1500);
      continue;
    }
    const answer = await ask(`/wait?since=${page.stamp}`, undefined, WAIT_MS);
    stale = answer.body.stamp !== page.stamp;
    if (answer.status && answer.status !== 200 && answer.status !== 401) await pause(1500);
  }
}

function bounced() {
  const soon = performance.now() - gaveAt < BOUNCE_MS;
  if (!soon) gaveAt = performance.now();
  return soon;
}

/** @param {HTMLElement} button */
async function press(button) {
  const { give, question, title, then, post: path, body } = button.dataset;
  const seen = page.revision; // as it was when they tapped, however long the question stays up
  if (bounced() || !(await agreed(question))) return;
  hush();
  for (const menu of document.querySelectorAll("details.menu")) menu.removeAttribute("open");
  if (give) {
    const lines = JSON.parse(give);
    post({ title: title ?? lines.join(", "), path: "/api/commands", body: { lines, seen } });
    if (then) lookAt(JSON.parse(then));
  } else if (path) {
    // Never kept for later: a clock that starts whenever the Wi-Fi returns would be wrong.
    const answer = await ask(path, JSON.parse(body ?? "{}"));
    if (answer.status !== 200) say(answer.body.error, true);
    void refresh();
  }
}

/** @param {Event} event */
function clicked({ target }) {
  const kinds = "[data-look], [data-give], [data-post], [data-step], [data-zoom], [data-leave]";
  const button = target instanceof Element && target.closest(kinds);
  if (!(button instanceof HTMLElement)) return;
  const { dataset } = button;
  if (dataset.look) {
    button.closest("details.menu")?.removeAttribute("open");
    lookAt(JSON.parse(dataset.look));
  } else if (dataset.step) step(button);
  else if (dataset.zoom) zoom(dataset.zoom);
  else if ("leave" in dataset) void leave();
  else void press(button);
}

/** @param {SubmitEvent} event */
function submitted(event) {
  const { form, fixed = "{}", title = "" } = /** @type {HTMLFormElement} */ (event.target).dataset;
  if (!form) return;
  event.preventDefault();
  if (bounced()) return;
  hush();
  const typed = { ...drafts()[form], ...JSON.parse(fixed) };
  post({ title, path: "/form", body: { form, typed, seen: page.revision } });
}

outbox.answered = ({ title, body }, answer) => {
  if (answer.status !== 200) say(`Not done: ${title}.\n${answer.body.error}`, true);
  else {
    const [first, ...more] = answer.body.report.split("\n");
    say((first || "Done.") + (more.length ? " …" : ""));
    if (body.form) clear(body.form, body.typed);
    if (body.form && body.form === look.dialog) changes.dialog = "";
  }
  void refresh();
};

function wake() {
  if (document.hidden) return;
  dropConnections();
  void refresh();
}

addEventListener("hashchange", () => location.reload()); // another card has been scanned
link.token = await takeSeat();
link.changed = showStatus;
look = load(`look ${link.token}`, {});
document.addEventListener("click", clicked);
document.addEventListener("submit", submitted);
document.addEventListener("input", ({ target }) => {
  note(/** @type {HTMLInputElement} */ (target));
  void refresh();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLTableRowElement) clicked(event);
  if (event.key === "Escape") lookAt(look.dialog ? { dialog: "" } : { counters: [], place: "" });
});
document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("online", wake);
addEventListener("offline", wake);
wide.addEventListener("change", () => void refresh());
watchMap((tap) => lookAt({ tap }));
setInterval(showStatus, 500);
byId("app").hidden = false;
void send();
void follow();
