// A small chart of values in their order, the earliest on the left.
import { t } from "../site/language.js";
import { h } from "../view/dom.js";

const SIDE = 100;

/** @param {string} label @param {number[]} values at least two @param {(value: number) => string} format */
export function trend(label, values, format) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const points = values.map((value, index) => {
    const height = high > low ? (value - low) / (high - low) : 0.5;
    return `${((index / (values.length - 1)) * SIDE).toFixed(1)} ${((1 - height) * SIDE).toFixed(1)}`;
  });
  const summary = t("times.summary", { label, first: format(values[0]), last: format(values[values.length - 1]) });
  return h(
    "div.trend",
    h("div.scale", { "aria-hidden": true }, h("span", format(high)), h("span", format(low))),
    h(
      "svg",
      { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: "none", role: "img", "aria-label": summary },
      h("path.area", { d: `M0 ${SIDE}L${points.join("L")}V${SIDE}z` }),
      h("path", { d: `M${points.join("L")}` }),
      h("path.dots", { d: points.map((point) => `M${point}h0`).join("") }),
    ),
    h("small.muted", label),
  );
}
