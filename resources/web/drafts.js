// What has been typed into forms and not yet accepted.

import { link } from "./link.js";
import { load, save } from "./store.js";

const MOST_KEPT = 12;

/** @typedef {Record<string, string>} Typed */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @returns {Record<string, Typed>} */
export const drafts = () => load(`drafts ${link.token}`, {});

/** @param {string} form @param {Typed} typed */
function keep(form, typed) {
  const others = Object.entries(drafts()).filter(([key]) => key !== form);
  const all = Object.keys(typed).length ? [...others, [form, typed]] : others;
  save(`drafts ${link.token}`, Object.fromEntries(all.slice(-MOST_KEPT)));
}

/** @param {Field} field */
export function note(field) {
  const form = field.form?.dataset.form;
  if (!form) return;
  const box = field instanceof HTMLInputElement && field.type === "checkbox";
  keep(form, { ...drafts()[form], [field.name]: box ? (field.checked ? "yes" : "") : field.value });
}

/** What has been changed since it was sent stays. @param {string} form @param {Typed} [sent] */
export function clear(form, sent) {
  const typed = Object.entries(drafts()[form] ?? {});
  keep(form, Object.fromEntries(typed.filter(([name, value]) => sent && sent[name] !== value)));
}

/** A field shows what was typed in it, or else what stands on the laptop. */
export function showDrafts() {
  const all = drafts();
  for (const form of document.forms) {
    if (!form.dataset.form) continue;
    for (const element of form.querySelectorAll("[name]")) {
      const field = /** @type {Field} */ (element);
      const typed = all[form.dataset.form]?.[field.name];
      if (field instanceof HTMLSelectElement) {
        field.value = typed ?? [...field.options].find((o) => o.defaultSelected)?.value ?? "";
      } else if (field instanceof HTMLInputElement && field.type === "radio") {
        field.checked = typed === undefined ? field.defaultChecked : typed === field.value;
      } else if (field instanceof HTMLInputElement && field.type === "checkbox") {
        field.checked = typed === undefined ? field.defaultChecked : typed !== "";
      } else if (field.value !== (typed ?? field.defaultValue)) {
        field.value = typed ?? field.defaultValue;
      }
    }
  }
}

/** A plus or minus button. @param {HTMLElement} button */
export function step(button) {
  const field = /** @type {HTMLInputElement} */ (button.parentElement?.querySelector("input"));
  const next = (parseInt(field.value, 10) || 0) + Number(button.dataset.step);
  field.value = String(Math.max(0, Math.min(Number(field.dataset.most), next)));
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
