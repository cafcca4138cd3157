// The cards entered so far, as text like "T6", with undo and a copy in the address.

import { keepInAddress, linked } from "./address.js";

export const RANKS = "A23456789TJQK";
export const PLACES = ["hand", "upcard", "seen"];

const EMPTY = { hand: "", upcard: "", seen: "", place: "hand" };
const earlier = [];

/** The cards in each place, and the `place` that the next card goes to. */
export let table = EMPTY;

/** Take the cards from the address. Returns the places for which it holds something else. */
export function readAddress() {
  const unreadable = [];
  for (const place of PLACES) {
    const text = (linked(place) ?? "").toUpperCase().replaceAll("10", "T").replace(/[\s,]/g, "");
    const fits = place !== "upcard" || text.length <= 1;
    if (fits && [...text].every((rank) => RANKS.includes(rank))) table = { ...table, [place]: text };
    else unreadable.push(place);
  }
  choose(nextPlace(table));
  return unreadable;
}

export function writeAddress(count) {
  const { hand, upcard, seen } = table;
  keepInAddress({ hand, upcard, seen, count });
}

export function choose(place) {
  table = { ...table, place };
}

export function add(rank) {
  const { place } = table;
  const next = { ...table, [place]: place === "upcard" ? rank : table[place] + rank };
  change(place === "seen" ? next : { ...next, place: nextPlace(next) });
}

export function nextRound() {
  if (canClear()) change({ ...EMPTY, seen: table.seen + table.hand + table.upcard });
}

export function newShoe() {
  if (!isFresh()) change(EMPTY);
}

export const isFresh = () => PLACES.every((place) => !table[place]);
export const canClear = () => Boolean(table.hand || table.upcard);
export const canUndo = () => earlier.length > 0;

export function undo() {
  table = earlier.pop() ?? table;
}

function change(next) {
  earlier.push(table);
  table = next;
}

/** Two cards, the upcard, then more cards: so typing T6T needs no choosing. */
function nextPlace({ hand, upcard }) {
  return hand.length === 2 && !upcard ? "upcard" : "hand";
}
