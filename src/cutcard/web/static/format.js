// Numbers as people read them. An unknown one is null.

export function number(value, digits = 0, sign = "auto") {
  if (value == null) return "?";
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString("en", { ...options, signDisplay: sign }).replace("-", "−");
}

export const signed = (value, digits = 0) => number(value, digits, "exceptZero");

export const countText = (count) => signed(count, Number.isInteger(count) ? 0 : 1);

export function percent(value, digits = 2, format = number) {
  return value == null ? "?" : `${format(100 * value, digits)}%`;
}
