// Starting a plan, watching its progress and cancelling it.

import { call, Refusal } from "./api.js";
import { byId, pause } from "./dom.js";

const POLL_MS = 200;
const SAYINGS = {
  waiting: "Waiting for another plan to end…",
  running: "Finding the indices, then simulating…",
  cancelled: "Cancelled.",
};

let underWay = null;

function showBusy(busy) {
  const focused = document.activeElement;
  byId("make").disabled = busy;
  byId("cancel").hidden = byId("progress").hidden = !busy;
  if (focused === byId(busy ? "make" : "cancel")) byId(busy ? "cancel" : "make").focus();
}

function say(words) {
  if (byId("job").textContent !== words) byId("job").textContent = words;
}

/** The id of the finished plan, or null if it was cancelled. It throws the server's refusals. */
export async function runPlan(question) {
  byId("progress").removeAttribute("value");
  showBusy(true);
  try {
    let job = await call("plans", question);
    underWay = job.id;
    while (["waiting", "running"].includes(job.state)) {
      say(SAYINGS[job.state]);
      if (job.progress) byId("progress").value = job.progress;
      await pause(POLL_MS);
      job = await call(`plans/${job.id}`);
    }
    if (job.state === "failed") throw new Refusal(job);
    say(SAYINGS[job.state] ?? "");
    return job.state === "done" ? job.id : null;
  } catch (refusal) {
    say("");
    throw refusal;
  } finally {
    underWay = null;
    showBusy(false);
  }
}

function cancel() {
  // The next look at the progress shows whether this worked.
  if (underWay) fetch(`/api/plans/${underWay}`, { method: "DELETE", keepalive: true }).catch(() => {});
}

byId("cancel").addEventListener("click", cancel);
addEventListener("pagehide", cancel); // Nobody would see the result.
