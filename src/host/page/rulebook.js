// The rules in play. The table sets them as a page of their own, which can run no script.

import { byId, fill, make } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("rulebook"));
/** The number of the rules in play, and the phase that they are in. */
let now = { rules: 0, phase: "" };

export function setUpRulebook() {
  byId("rules").onclick = toggle;
  byId("close-rulebook").onclick = toggle;
  dialog.onclick = (event) => event.target === dialog && toggle();
  addEventListener("keydown", readKey);
}

/** @type {(rules: number, phase: string) => void} */
export function followRules(rules, phase) {
  const isNew = rules !== now.rules;
  now = { rules, phase };
  if (isNew && dialog.open) load();
}

/** @param {KeyboardEvent} event */
function readKey(event) {
  if (event.key !== "F1" && !(event.key === "Escape" && dialog.open)) return;
  event.preventDefault();
  toggle();
}

function toggle() {
  if (dialog.open) return dialog.close();
  dialog.showModal();
  load();
}

function load() {
  const frame = make("iframe", "");
  frame.title = "The rules";
  frame.src = `rulebook#phase-${encodeURIComponent(now.phase)}`;
  frame.onload = () => {
    frame.contentDocument?.addEventListener("keydown", readKey);
    frame.focus();
  };
  fill(byId("pages"), frame);
}
