// Asking the server, and showing what it refuses beside the field at fault.

import { byId } from "./dom.js";

export class Refusal extends Error {
  constructor({ message, field }) {
    super(message);
    this.field = field;
  }
}

/** The server's reply to a POST of `body`, or to a GET if there is none. */
export async function call(path, body, method = body ? "POST" : "GET") {
  const headers = { "Content-Type": "application/json" };
  let response, reply;
  try {
    response = await fetch(`/api/${path}`, { method, headers, body: JSON.stringify(body) });
    reply = await response.json();
  } catch {
    throw new Refusal({ message: "cutcard does not answer. Is cutcard serve still running?" });
  }
  if (!response.ok) throw new Refusal(reply);
  return reply;
}

/**
 * A function like `call` for one part of a page. It gives null, and the caller shows nothing, if a
 * newer question has been asked meanwhile or if the server refused; it shows the refusal itself.
 */
export function asker(part) {
  let newest = 0;
  let clear = () => {};
  return async (...question) => {
    const mine = ++newest;
    part.setAttribute("aria-busy", "true");
    const reply = await call(...question).catch((refusal) => refusal);
    if (mine !== newest) return null;
    clear();
    // After a refusal the part stays dim, since it no longer answers what the form says.
    part.removeAttribute("aria-busy");
    part.classList.toggle("stale", reply instanceof Error);
    clear = reply instanceof Error ? showRefusal(reply) : () => {};
    return reply instanceof Error ? null : reply;
  };
}

/** Put the message in `#FIELD-error`, or else at the top. Returns a function that removes it. */
export function showRefusal({ message, field }) {
  const beside = byId(`${field}-error`);
  const place = beside ?? byId("status");
  place.textContent = message;
  place.hidden = false;
  byId(field)?.setAttribute("aria-invalid", "true");
  return () => {
    place.textContent = "";
    place.hidden = !beside;
    byId(field)?.removeAttribute("aria-invalid");
  };
}
