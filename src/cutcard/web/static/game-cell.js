// What lies behind a cell: the value of each action for each two-card hand of its row.

import { asker } from "./api.js";
import { byId, element } from "./dom.js";
import { percent, signed } from "./format.js";
import { cardName, rowName, swatch } from "./game-grid.js";

const ask = asker(byId("cell-values"));

export async function showCell(rules, cell) {
  const reply = await ask("game/cell", { rules, row: cell.row, upcard: cell.upcard });
  if (!reply) return;
  byId("cell-title").textContent = `${rowName(cell.row)} against ${cardName(cell.upcard)}`;
  byId("cell-values").replaceChildren(...verdicts(cell), ...values(reply));
}

function verdicts({ best, was, played, cost }) {
  const line = (entry, words) => element("p", { class: "verdict" }, swatch(entry), words);
  return [
    line(best, element("strong", {}, best.meaning)),
    was && line(was, `before the change: ${was.meaning}`),
    played && line(played, `yours: ${played.meaning}, at ${percent(cost, 5)} per round`),
  ].filter(Boolean);
}

function values({ hands, peek }) {
  if (!hands.length) return [];
  const actions = Object.keys(hands[0].values);
  const line = (name, cellOf) => element("tr", {}, element("th", { scope: "row" }, name), hands.map(cellOf));
  const figure = (value, best) => element("td", {}, element(best ? "strong" : "span", {}, signed(value, 3)));
  const early = hands[0].before_peek != null;
  const heads = ["Action", ...hands.map(({ hand }) => [...hand].map(cardName).join(","))];
  const table = element(
    "table",
    { class: "data" },
    element("thead", {}, element("tr", {}, heads.map((text) => element("th", { scope: "col" }, text)))),
    element(
      "tbody",
      {},
      actions.map((action) => line(action, (each) => figure(each.values[action], each.best === action))),
      early && line("play on", (each) => figure(each.before_peek, false)),
    ),
  );
  const notes = [
    "Expected gain in first bets; the best is boxed.",
    peek && "The dealer is known to have no blackjack.",
    early && "Surrender comes before that is known, so it must beat “play on”.",
    "A total's cell also serves hands of more cards.",
  ];
  return [
    element("div", { class: "scroll" }, table),
    element("p", { class: "hint" }, notes.filter(Boolean).join(" ")),
  ];
}
