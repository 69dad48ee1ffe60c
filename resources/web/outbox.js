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
  /** Accepted, but the page does not show it yet. @type {Slip | null} */
  done: null,
  /** @type {(slip: Slip, answer: import("./link.js").Answer) => void} */
  answered: () => {},
};
let sending = false;

/** @returns {Slip[]} */
export const waiting = () => load(`outbox ${link.token}`, []);

/** An accepted form is emptied, so its second sending has less in it. @param {Slip} slip @param {Slip} earlier */
function repeats({ body }, { body: first }) {
  const same = JSON.stringify([body.lines, body.form]) === JSON.stringify([first.lines, first.form]);
  return same && Object.entries(body.typed ?? {}).every(([name, text]) => first.typed?.[name] === text);
}

/** @param {Slip} slip */
export function post(slip) {
  const last = waiting().at(-1) ?? outbox.done;
  if (last && repeats(slip, last)) return; // an impatient second tap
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
    Object.assign(outbox, { why: "", done: answer.status === 200 ? slip : null });
    save(`outbox ${link.token}`, waiting().filter((each) => each.body.id !== body.id));
    outbox.answered(slip, answer);
    link.changed();
  }
  sending = false;
}
