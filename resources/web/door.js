// Joining by a card's link or code, and choosing among the seats that this device holds.

import { byId } from "./dom.js";
import { ask, pause } from "./link.js";
import { load, randomId, save } from "./store.js";

/** @typedef {Record<string, string>} Seats Each token, and its seat's name. */

let attempt = 0;

/** @returns {Seats} */
const seats = () => load("seats", {});

/** @param {string} token */
export function forget(token) {
  save("seats", Object.fromEntries(Object.entries(seats()).filter(([each]) => each !== token)));
}

/** The seat for this tab: a reload keeps it, and a new tab takes the one last used. */
export async function takeSeat() {
  const secret = location.hash.slice(1);
  const last = history.state?.token ?? load("seat", "");
  if (secret || !(last in seats())) return chooseSeat("", secret);
  history.replaceState({ ...history.state, token: last }, "");
  return last;
}

/** @param {string} why @param {string} [secret] @returns {Promise<string>} */
export function chooseSeat(why, secret = "") {
  byId("app").hidden = true;
  byId("door").hidden = false;
  byId("door-says").textContent = why;
  byId("door-number").textContent = "";
  return new Promise((resolve) => {
    /** @param {string} token */
    const enter = (token) => {
      attempt += 1;
      save("seat", token);
      history.replaceState({ ...history.state, token }, "", "/"); // the card's secret leaves the address bar
      byId("door").hidden = true;
      resolve(token);
    };
    byId("seats").replaceChildren(
      ...Object.entries(seats()).map(([token, name]) => {
        const button = document.createElement("button");
        button.textContent = `Go to ${name}`;
        button.onclick = () => enter(token);
        return button;
      }),
    );
    byId("code-form").onsubmit = (event) => {
      event.preventDefault();
      void join({ code: /** @type {HTMLInputElement} */ (byId("code")).value }, enter);
    };
    if (secret) void join({ secret }, enter);
  });
}

/** @param {{secret?: string, code?: string}} card @param {(token: string) => void} enter */
async function join(card, enter) {
  const device = load("device", "") || randomId();
  save("device", device);
  const mine = ++attempt;
  byId("door-says").textContent = "Joining…";
  while (mine === attempt) {
    const { status, body } = await ask("/join", { ...card, device });
    if (mine !== attempt) return;
    byId("door-number").textContent = body.number ?? "";
    if (body.token) {
      save("seats", { ...seats(), [body.token]: body.name });
      return enter(body.token);
    }
    byId("door-says").textContent = body.number
      ? "This card has all the devices that it allows. Ask staff to let in the one showing:"
      : status
        ? body.error
        : "The laptop cannot be reached. Join the hall's Wi-Fi, and turn mobile data off.";
    if (status && !body.number) return;
    await pause(1500);
  }
}
