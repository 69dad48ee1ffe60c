// Commands wait here until the laptop has answered. Each has an id, so it is done only once.

import { ask, link, pause, worthRepeating } from "./link.js";
import { load, randomId, save } from "./store.js";

/**
 * @typedef {object} Slip
 * @property {string} title
 * @property {string} path
 * @property {{id?: string, seen: string, lines?: string[], form?: string, typed?: Record<string, string>}} body
 */

export const outbox = {
  why: "", // that the first is still waiting
  /** @type {(slip: Slip, answer: import("./link.js").Answer) => void} */
  answered: () => {},
};
let sending = false;

/** @returns {Slip[]} */
export const waiting = () => load(`outbox ${link.token}`, []);

/** @param {Slip} slip */
const meaning = ({ body }) => JSON.stringify([body.lines, body.form, body.typed]);

/** @param {Slip} slip */
export function post(slip) {
  const last = waiting().at(-1);
  if (last && meaning(last) === meaning(slip)) return; // an impatient second tap
  save(`outbox ${link.token}`, [...waiting(), { ...slip, body: { ...slip.body, id: randomId() } }]);
  void send();
}

export async function send() {
  link.changed();
  if (sending) return;
  sending = true;
  for (let slip; (slip = waiting()[0]); ) {
    const { body } = slip;
    const answer = await ask(slip.path, body);
    if (worthRepeating(answer)) {
      outbox.why = answer.status ? answer.body.error : "";
      link.changed();
      await pause(1000);
      continue;
    }
    outbox.why = "";
    save(`outbox ${link.token}`, waiting().filter((each) => each.body.id !== body.id));
    outbox.answered(slip, answer);
    link.changed();
  }
  sending = false;
}
