// The bankroll fan, drawn from the quantiles that the server gives.

import { byId } from "./dom.js";
import { number } from "./format.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [46, 366, 10, 212];
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const short = (value) => compact.format(value).replace("-", "−");

function shape(tag, attributes, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

const label = (x, y, anchor, text) => shape("text", { x, y, "text-anchor": anchor }, text);
const level = (y, kind) => shape("line", { x1: LEFT, x2: RIGHT, y1: y, y2: y, class: kind });

/** A few round numbers that cover `low` to `high`. */
function ticks(low, high) {
  const least = (high - low || 1) / 6;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].map((times) => times * power).find((each) => each >= least);
  const first = Math.floor(low / step);
  const length = Math.max(2, Math.ceil(high / step) - first + 1);
  return Array.from({ length }, (_, place) => (first + place) * step);
}

export function drawFan({ hours, bankrolls }) {
  const [lowest, low, middle, high, highest] = bankrolls;
  const amounts = ticks(Math.min(0, ...lowest), Math.max(...highest));
  const x = (hour) => LEFT + ((RIGHT - LEFT) * hour) / hours.at(-1);
  const y = (money) => BOTTOM - ((BOTTOM - TOP) * (money - amounts[0])) / (amounts.at(-1) - amounts[0]);
  const points = (line) => line.map((money, place) => `${x(hours[place])},${y(money)}`);
  const band = (under, over) =>
    shape("polygon", { class: "band", points: [...points(under), ...points(over).reverse()].join(" ") });

  byId("fan").replaceChildren(
    ...amounts.map((money) => level(y(money), "grid")),
    ...amounts.map((money) => label(LEFT - 6, y(money) + 4, "end", short(money))),
    ...ticks(0, hours.at(-1)).map((hour) => label(x(hour), BOTTOM + 17, "middle", number(hour))),
    label((LEFT + RIGHT) / 2, BOTTOM + 34, "middle", "Hours of play"),
    band(lowest, highest),
    band(low, high),
    level(y(middle[0]), "start"),
    shape("polyline", { class: "expected", points: points(middle).join(" ") }),
  );
  const [least, expected, most] = [lowest, middle, highest].map((line) =>
    number(Number(line.at(-1).toPrecision(3))),
  );
  byId("fan-words").textContent =
    `After ${number(hours.at(-1))} hours, expect about ${expected}: from ${least} to ${most}, 9 times in 10.`;
}
