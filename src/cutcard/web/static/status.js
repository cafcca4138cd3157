// Saying that the server is warming up.

import { call } from "./api.js";
import { byId, pause } from "./dom.js";

const POLL_MS = 300;
const MESSAGES = {
  exact: "Warming up the exact engine. The first start compiles it, which takes some seconds.",
  simulator: "The simulator is still warming up. The chart and hands are ready; a plan will wait.",
};

/** Resolves once the exact engine is ready. The notice stays until the rest is too. */
export const warm = new Promise(async (ready) => {
  const status = byId("status");
  let said = "";
  for (;;) {
    const { warming, message } = await call("status").catch((refusal) => refusal);
    const saying = message ?? MESSAGES[warming[0]] ?? "";
    // A refusal may have taken the notice's place meanwhile.
    if (saying !== said && ["", said].includes(status.textContent)) {
      status.textContent = said = saying;
      status.hidden = !saying;
    }
    if (warming && !warming.includes("exact")) ready();
    if (!saying) return;
    await pause(POLL_MS);
  }
});
