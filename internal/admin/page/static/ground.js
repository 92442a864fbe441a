import { svg } from "./dom.js";

/**
 * What a map shows: its size in pixels, the point in its middle, and pixels to a metre.
 * @typedef {{ width: number, height: number, x: number, y: number, scale: number }} View
 */

/**
 * San Andreas in rough boxes: west, south, east and north.
 * @type {[string, number, number, number, number, boolean?][]}
 */
const regions = [
  ["Los Santos", 50, -3000, 3000, -770, true],
  ["San Fierro", -3000, -1120, -1210, 1660, true],
  ["Las Venturas", 870, 600, 3000, 3000, true],
  ["Red County", -1210, -770, 3000, 600],
  ["Flint County", -1210, -3000, 50, -770],
  ["Whetstone", -3000, -3000, -1210, -1120],
  ["Bone County", -1210, 600, 870, 3000],
  ["Tierra Robada", -3000, 1660, -1210, 3000],
];

/**
 * @param {View} view
 * @param {number} x
 * @param {number} y
 */
export const project = (view, x, y) => [
  view.width / 2 + (x - view.x) * view.scale,
  view.height / 2 - (y - view.y) * view.scale,
];

/**
 * The metres between two lines of the grid.
 * @param {View} view
 */
export function gridStep(view) {
  const least = 60 / view.scale;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((n) => n * power >= least) ?? 10);
}

/**
 * Draws all that lies under the players.
 * @param {View} view
 */
export function ground(view) {
  const { width, height, scale } = view;
  const [boxes, labels] = [svg("g", {}), svg("g", {})];
  const within = (/** @type {number} */ n, /** @type {number} */ most) =>
    Math.min(Math.max(n, -1), most + 1);
  for (const [name, west, south, east, north, city] of regions) {
    const corners = [project(view, west, north), project(view, east, south)];
    const [[x, y], [right, bottom]] = corners.map(([x, y]) => [
      within(x, width),
      within(y, height),
    ]);
    boxes.append(
      svg("rect", {
        class: city ? "region city" : "region",
        x,
        y,
        width: right - x,
        height: bottom - y,
      }),
    );
    if (right - x > 8 * name.length && bottom - y > 50) {
      labels.append(svg("text", { class: "place", x: (x + right) / 2, y: y + 30 }, name));
    }
  }
  const step = gridStep(view);
  const lines = (/** @type {number} */ middle, /** @type {number} */ pixels) => {
    const first = Math.ceil((middle - pixels / 2 / scale) / step);
    return Array.from({ length: Math.ceil(pixels / scale / step) }, (_, i) => (first + i) * step);
  };
  let d = "";
  for (const metres of lines(view.x, width)) {
    const [x] = project(view, metres, 0);
    d += `M${x},0V${height}`;
    if (x > 36) labels.append(svg("text", { x: x + 3, y: height - 4 }, String(metres)));
  }
  for (const metres of lines(view.y, height)) {
    const [, y] = project(view, 0, metres);
    d += `M0,${y}H${width}`;
    labels.append(svg("text", { x: 4, y: y - 3 }, String(metres)));
  }
  return [boxes, svg("path", { class: "grid", d }), labels];
}
