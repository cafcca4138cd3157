// Keeping a page's state in its address, so that a link or a reload restores it.

import { setValue } from "./dom.js";

/** What the address gives for this name, or null. */
export const linked = (name) => new URLSearchParams(location.search).get(name);

/** `address` with these values by name, less those that are empty. */
export function withValues(address, values) {
  const url = new URL(address);
  for (const [name, value] of Object.entries(values)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  return url;
}

export const keepInAddress = (values) => history.replaceState(null, "", withValues(location, values));

/** Fill these fields from the address, and from now on keep there any that is not as usual. */
export function keepFields(fields) {
  for (const field of fields) {
    const isBox = field.type === "checkbox";
    const text = () => (isBox ? String(field.checked) : field.value);
    const [usual, given] = [text(), linked(field.id)];
    if (given !== null) {
      if (isBox) field.checked = given === "true";
      else setValue(field, given);
      field.closest("details")?.setAttribute("open", "");
    }
    field.addEventListener("input", () => keepInAddress({ [field.id]: text() === usual ? "" : text() }));
  }
}
