// What the page says of its own accord: answers, questions, running clocks and being out of touch.

import { byId } from "./dom.js";
import { link } from "./link.js";
import { outbox, waiting } from "./outbox.js";
import { load, save } from "./store.js";

const SHOWN_MS = 3500;
const SLOW_MS = 400;
let news = { text: "", until: 0 };
let waitingSince = 0;
/** When each clock's reading came from the laptop. @type {WeakMap<Element, [string, number]>} */
const readAt = new WeakMap();

/** A refusal stays until it is tapped, even through a reload: the phone may have been in a pocket. */
export function say(/** @type {string} */ text, refused = false) {
  if (refused) save(`refused ${link.token}`, text);
  else news = { text, until: Date.now() + SHOWN_MS };
  showSaid();
}

export function hush() {
  news.until = 0;
  say("", true);
}

function showSaid() {
  const [said, refusal] = [byId("said"), load(`refused ${link.token}`, "")];
  const text = refusal || (Date.now() < news.until ? news.text : "");
  Object.assign(said, { hidden: !text, className: refusal ? "refused" : "", onclick: hush });
  if (said.textContent !== text) said.textContent = text;
}

/** @param {string | undefined} question @param {boolean} ofTheGame @returns {Promise<boolean>} */
export async function agreed(question, ofTheGame) {
  if (!question) return true;
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  for (const [part, text] of Object.entries(JSON.parse(question))) {
    document.getElementById(`question-${part}`)?.replaceChildren(String(text));
  }
  dialog.returnValue = "";
  dialog.toggleAttribute("data-of-the-game", ofTheGame);
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  return dialog.returnValue === "yes";
}

/** A question from a step that has ended no longer means what it says. */
export function withdrawQuestion() {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  if (!dialog.open || !dialog.hasAttribute("data-of-the-game")) return;
  dialog.close();
  say("The game has moved on, so that was not sent.", true);
}

export function showStatus() {
  showSaid();
  const slips = waiting();
  waitingSince = slips.length ? waitingSince || Date.now() : 0;
  const lines = [];
  if (!link.inTouch) {
    const at = new Date(link.heardAt).toTimeString().slice(0, 5);
    lines.push(`Out of touch since ${at}. Check the Wi-Fi.`);
  }
  if (slips.length && (!link.inTouch || Date.now() - waitingSince > SLOW_MS)) {
    const titles = slips.map((slip) => slip.title).join("; ");
    lines.push(`Not sent yet: ${titles}. It will go by itself. ${outbox.why}`);
  }
  const touch = byId("touch");
  touch.hidden = !lines.length;
  if (touch.textContent !== lines.join("\n")) touch.textContent = lines.join("\n");
  document.body.dataset.unsent = String(slips.length);
  for (const clock of document.querySelectorAll("[data-elapsed]")) {
    const { elapsed = "0", running } = /** @type {HTMLElement} */ (clock).dataset;
    if (readAt.get(clock)?.[0] !== elapsed + running) readAt.set(clock, [elapsed + running, Date.now()]);
    const since = running ? Date.now() - (readAt.get(clock)?.[1] ?? 0) : 0;
    const seconds = Math.floor(Number(elapsed) + since / 1000);
    clock.textContent = `${Math.floor(seconds / 60)} min ${String(seconds % 60).padStart(2, "0")} s`;
  }
}
