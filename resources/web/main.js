// Keeps one seat's page in step with the laptop. No rule of any game is in the browser.

import { byId, update } from "./dom.js";
import { chooseSeat, forget, takeSeat } from "./door.js";
import { clear, drafts, note, showDrafts, step } from "./drafts.js";
import { ask, dropConnections, link, pause, worthRepeating } from "./link.js";
import { showMap, watchMap, zoom } from "./map.js";
import { outbox, post, send, waiting } from "./outbox.js";
import { agreed, hush, say, showStatus, withdrawQuestion } from "./status.js";
import { load, save } from "./store.js";
import { bounced, watchTaps } from "./taps.js";

const WAIT_MS = 26000; // a little longer than the laptop holds a question open
const PUT_DOWN = { counters: [], place: "" };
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

/** @param {string} revision */
const stageOf = (revision) => revision.split("-")[0];

async function fetchPage() {
  const [sent, done] = [changes, outbox.done];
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
  if (stageOf(revision) !== stageOf(page.revision)) withdrawQuestion();
  Object.assign(page, { stamp, revision });
  if (outbox.done === done) outbox.done = null;
  save(`look ${link.token}`, (look = answer.body.look));
  document.title = title;
  for (const [name, [digest, html]] of Object.entries(parts)) {
    if (name === "dialog" && changes.dialog === "") continue; // closed while this was on its way
    update(name, html);
    page.have[name] = digest;
  }
  byId("app").className = `map-${byId("panel").dataset.map}`;
  if (isOpen()) catchBack();
  if (turned) byId("panel").scrollTop = 0;
  showDrafts();
  showMap();
  showStatus();
  return true;
}

/** @param {Record<string, unknown>} change */
function lookAt(change) {
  if (change.dialog === "") {
    if (!document.querySelector("#dialog [data-keeps]")) clear(String(look.dialog));
    byId("dialog").replaceChildren(); // at once, even when out of touch
    delete page.have.dialog;
  }
  Object.assign(changes, change);
  void refresh();
}

const isOpen = () => Boolean(look.dialog || byId("selection").querySelector("header")?.offsetParent);
const close = () => lookAt(look.dialog ? { dialog: "" } : PUT_DOWN);

/** The back button first closes what is open, and only then leaves the page. */
function catchBack() {
  if (!history.state?.caught) history.pushState({ token: link.token, caught: true }, "");
}

function wentBack() {
  if (location.hash || history.state?.token !== link.token || byId("app").hidden) location.reload();
  else if (isOpen()) close();
  else if (!history.state.caught) history.back();
}

/** @param {string} [revoked] */
async function leave(revoked = "") {
  if (revoked) forget(link.token);
  else catchBack();
  if ((await chooseSeat(revoked)) === link.token) byId("app").hidden = false;
  else location.reload();
}

async function follow() {
  for (let stale = true; ; ) {
    // A browser has six connections, and each scan of a card opens another tab.
    while (document.hidden) await pause(250);
    if (stale && !(await refresh())) {
      await pause(1500);
      continue;
    }
    const answer = await ask(`/wait?since=${page.stamp}`, undefined, WAIT_MS);
    stale = answer.body.stamp !== page.stamp;
    if (answer.status && answer.status !== 200 && answer.status !== 401) await pause(1500);
  }
}

/** @param {HTMLElement} button */
async function press(button) {
  const { give, question, title, then, post: path, body } = button.dataset;
  const seen = page.revision; // as it was when they tapped, however long the question stays up
  if (!(await agreed(question, Boolean(give)))) return;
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
  const kinds = "[data-look], [data-give], [data-post], [data-fill], [data-step], [data-zoom], [data-leave]";
  const button = target instanceof Element && target.closest(kinds);
  if (!(button instanceof HTMLElement)) return;
  const { dataset } = button;
  if (dataset.look) {
    button.closest("details.menu")?.removeAttribute("open");
    lookAt(JSON.parse(dataset.look));
  } else if (dataset.step) step(button);
  else if (dataset.fill) fill(dataset.fill, button);
  else if (dataset.zoom) zoom(dataset.zoom);
  else if ("leave" in dataset) void leave();
  else void press(button);
}

/** @param {SubmitEvent} event */
function submitted(event) {
  const element = /** @type {HTMLFormElement} */ (event.target);
  if (!element.dataset.form) return;
  event.preventDefault();
  fill(element.dataset.form, element);
}

/** @param {string} form @param {HTMLElement} element */
function fill(form, element) {
  const { fixed = "{}", title = "" } = element.dataset;
  const typed = { ...drafts()[form], ...JSON.parse(fixed) };
  const earlier = waiting().find(({ body }) => body.form === form)?.body.typed;
  // An amended copy would do again all that the two have in common, such as laying mines.
  if (earlier && element.matches("[data-keeps], #dialog *")) {
    if (JSON.stringify(earlier) === JSON.stringify(typed)) return;
    return say("The first is still on its way. When it has gone, send your change.", true);
  }
  hush();
  post({ title, path: "/form", body: { form, typed, seen: page.revision } });
}

outbox.answered = ({ title, body }, answer) => {
  if (answer.status !== 200) say(`Not done: ${title}.\n${answer.body.error}`, true);
  else {
    const [first, ...more] = answer.body.report.split("\n");
    say((first || "Done.") + (more.length ? " …" : ""));
    if (body.form) clear(body.form, body.typed);
    if (body.form && body.form === look.dialog) lookAt({ dialog: "", ...(look.target ? PUT_DOWN : {}) });
  }
  void refresh();
};

function wake() {
  if (document.hidden) return;
  dropConnections();
  void refresh();
}

addEventListener("hashchange", () => location.reload()); // another card has been scanned
watchTaps();
link.token = await takeSeat();
addEventListener("popstate", wentBack);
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
  if (event.key === "Escape" && !byId("question").hasAttribute("open")) close();
});
document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("online", wake);
addEventListener("offline", wake);
wide.addEventListener("change", () => void refresh());
watchMap((tap) => bounced() || lookAt({ tap }));
setInterval(send, 500); // also for a slip that a closed tab has left
byId("app").hidden = false;
void send();
void follow();
