// The plan page. The table and the play need a simulation; the money and the bets do not.

import { keepFields } from "./address.js";
import { asker, call, showRefusal } from "./api.js";
import { byId, element } from "./dom.js";
import { runPlan } from "./plan-job.js";
import { showPlan, showRamp } from "./plan-result.js";
import { onRules } from "./rules.js";

const TYPING_MS = 200;
const ask = asker(byId("summary"));

let rules = null;
let made = null; // the plan on show: its id, and the rules and survey that it was made for
let ownBets = false;
let typing;
let clearRefusal = () => {};

/** What is typed in one part of the page, by name. A blank that may be blank is left out. */
function typed(id, keep = (input) => input.required || input.value.trim()) {
  const inputs = [...byId(id).querySelectorAll("[name]")].filter(keep);
  return Object.fromEntries(inputs.map((input) => [input.name, input.value]));
}

const money = () => ({ ...typed("stakes"), back_count: byId("back_count").checked });
const stakes = () => ({ ...money(), bets: ownBets ? typed("ramp", () => true) : null });

/** Show a refusal beside its field, or else beside the button that was pressed. */
function refuse({ message, field }, button) {
  clearRefusal = showRefusal({ message, field: byId(`${field}-error`) ? field : button });
  revealErrors();
  byId(field)?.focus();
}

function revealErrors() {
  for (const details of byId("form").querySelectorAll("details:has([aria-invalid])")) details.open = true;
}

async function makePlan(event) {
  event.preventDefault();
  clearRefusal();
  const asked = { rules, survey: typed("survey") };
  const question = { rules, ...asked.survey, ...money() };
  const id = await runPlan(question).catch((refusal) => refuse(refusal, "make"));
  if (!id) return;
  made = { id, ...asked };
  sayIfOutdated();
  await useBestRamp();
  if (!document.activeElement.matches("input, select")) byId("verdict").focus();
}

async function update() {
  clearTimeout(typing);
  if (!made) return;
  const plan = await ask(`plans/${made.id}/result`, stakes());
  revealErrors();
  if (!plan) return;
  showPlan(plan);
  // No bet changes a count's share or edge, so the rows can stay under the typist's hands.
  if (!ownBets) showRamp(plan);
}

function updateSoon() {
  clearRefusal();
  clearTimeout(typing);
  typing = setTimeout(update, TYPING_MS);
}

function setOwnBets(own) {
  ownBets = own;
  byId("best").disabled = !own;
  byId("whose").textContent = own ? "These are your own bets." : "Change any bet. 0 sits out.";
}

function useBestRamp() {
  setOwnBets(false);
  return update();
}

function sayIfOutdated() {
  if (!made) return;
  const sameSurvey = JSON.stringify(typed("survey")) === JSON.stringify(made.survey);
  const what = rules !== made.rules ? "The rules have" : "The table, play or simulation has";
  byId("outdated").textContent = `${what} changed since this plan was made. Make the plan again.`;
  byId("outdated").hidden = rules === made.rules && sameSurvey;
}

async function download({ target }) {
  if (!target.value || target.hasAttribute("aria-busy")) return;
  clearRefusal();
  target.setAttribute("aria-busy", "true");
  try {
    const { name, text } = await call(`plans/${made.id}/files/${target.value}`, stakes());
    const href = URL.createObjectURL(new Blob([text]));
    element("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  } catch (refusal) {
    refuse(refusal, "files");
  }
  target.removeAttribute("aria-busy");
}

keepFields(byId("form").querySelectorAll("input, select"));
byId("form").addEventListener("submit", makePlan);
byId("stakes").addEventListener("input", updateSoon);
byId("stakes").addEventListener("keydown", (event) => {
  // Enter would start a simulation that new stakes do not need.
  if (made && event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
byId("survey").addEventListener("input", () => {
  clearRefusal();
  sayIfOutdated();
});
byId("ramp").addEventListener("input", () => {
  setOwnBets(true);
  updateSoon();
});
byId("best").addEventListener("click", () => {
  byId("verdict").focus({ preventScroll: true }); // The button is about to be disabled.
  useBestRamp();
});
byId("files").addEventListener("click", download);

onRules((text) => {
  if (rules === null) byId("make").disabled = false;
  rules = text;
  sayIfOutdated();
});
