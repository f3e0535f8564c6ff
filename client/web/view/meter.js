// A bar that fills, under its label and its figure.
import { h } from "./dom.js";

/** The class that gives the player in this place a colour. @param {number} place */
export const hue = (place) => `hue-${place % 8}`;

/** @param {View} label @param {string} figure @param {number} share from 0 to 1 */
export const meter = (label, figure, share, place = 0) => [
  h("span.spread", label, " ", h("span.figure", figure)),
  h("span.meter", { class: hue(place), vars: { share } }),
];
