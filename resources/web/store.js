// What the browser keeps through sleep and reload. With storage turned off, it lasts the visit.

/** @type {Map<string, string>} */
const visit = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} usual
 * @returns {T}
 */
export function load(key, usual) {
  try {
    return JSON.parse(visit.get(key) ?? localStorage.getItem(key) ?? "null") ?? usual;
  } catch {
    return usual;
  }
}

/** @param {string} key @param {unknown} value */
export function save(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    visit.delete(key);
  } catch {
    visit.set(key, JSON.stringify(value));
  }
}

export function randomId() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
