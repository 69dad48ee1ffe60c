// Requests to the laptop, and when it was last heard from.

const PATIENCE_MS = 8000;

/** @typedef {{status: number, body: any}} Answer A status of 0 means that nothing came back. */

export const link = {
  token: "",
  inTouch: true,
  heardAt: Date.now(),
  /** @type {() => void} */
  changed: () => {},
};

/** @type {Set<AbortController>} */
const open = new Set();

/** A sleeping phone's connections may die with no event, so they are not waited for. */
export function dropConnections() {
  for (const request of open) request.abort("woke");
}

/**
 * @param {string} path
 * @param {unknown} [body]
 * @param {number} [patience]
 * @returns {Promise<Answer>}
 */
export async function ask(path, body, patience = PATIENCE_MS) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), patience);
  open.add(request);
  try {
    const response = await fetch(path, {
      method: body === undefined ? "GET" : "POST",
      headers: { authorization: `Bearer ${link.token}`, "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: request.signal,
    });
    const json = response.headers.get("content-type") === "application/json";
    const answer = { status: response.status, body: await (json ? response.json() : response.blob()) };
    Object.assign(link, { inTouch: true, heardAt: Date.now() });
    return answer;
  } catch {
    if (request.signal.reason !== "woke") link.inTouch = false;
    return { status: 0, body: { error: "The laptop cannot be reached, so that was not done." } };
  } finally {
    clearTimeout(timer);
    open.delete(request);
    link.changed();
  }
}

/** Whether the same request may yet succeed. @param {Answer} answer */
export function worthRepeating({ status }) {
  return [0, 429, 503].includes(status);
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
