// Brings the page up to date in place, so that focus, scrolling and open menus stay as they are.

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id @param {string} html */
export function update(id, html) {
  const template = document.createElement("template");
  template.innerHTML = html.trim();
  patch(byId(id), /** @type {Element} */ (template.content.firstElementChild));
}

/** @param {Node} node */
function keyOf(node) {
  return `${node.nodeName} ${node instanceof Element ? identity(node) : ""}`;
}

/** A form must be found again however far it has moved. @param {Element} element */
function identity(element) {
  const holder = element.tagName === "SECTION" && element.querySelector("[data-form]");
  return (holder || element).getAttribute("data-key") ?? element.getAttribute("name") ?? "";
}

/** @param {Element} old @param {Element} fresh */
function patch(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...old.childNodes].reverse()) {
    const key = keyOf(node);
    spare.set(key, spare.get(key) ?? []).get(key)?.push(node);
  }
  const pairs = [...fresh.childNodes].map((node) => ({ node, kept: spare.get(keyOf(node))?.pop() }));
  for (const node of [...spare.values()].flat()) node.remove();
  let next = old.firstChild;
  for (const { node, kept } of pairs) {
    if (kept instanceof Element && node instanceof Element) patch(kept, node);
    else if (kept && kept.nodeValue !== node.nodeValue) kept.nodeValue = node.nodeValue;
    if (kept && kept === next) next = kept.nextSibling;
    else old.insertBefore(kept ?? node, next);
  }
}
