// Where seats are drawn, in percent of the felt. Each entry is a seat's x and y, and then its bet's.
// Only those on the left are listed, from the bottom up. The right mirrors them.

/** @typedef {{ bottom: number[], top: number[], left: Record<number, number[][]> }} Plan */

/** @type {Plan} */
const wide = {
  bottom: [50, 90.5, 50, 66.5],
  top: [50, 15, 50, 27],
  left: {
    0: [],
    1: [[9, 42, 23, 47]],
    2: [[12, 72, 25, 61], [15, 24, 27, 35]],
    3: [[24, 86, 33, 66], [8.5, 52, 22, 50], [24, 15.5, 32, 29]],
    4: [[26, 87, 34, 67], [9, 66, 22.5, 57], [10, 32, 23, 39], [34, 14, 37, 27]],
  },
};

/** @type {Plan} */
const tall = {
  bottom: [50, 92, 50, 70.5],
  top: [50, 12, 50, 23.5],
  left: {
    0: [],
    1: [[13.5, 31, 36, 31]],
    2: [[13.5, 72, 36, 67], [13.5, 29, 36, 30]],
    3: [[12.5, 71, 35, 68], [12.5, 37, 34, 35], [18, 18, 34, 28.5]],
    4: [[17, 86, 34, 74], [12.5, 66.5, 35, 66.5], [12.5, 33, 36, 32.5], [31, 12.5, 36, 24]],
  },
};

/** @param {Plan} plan @param {number} seats */
function clockwise({ bottom, top, left }, seats) {
  const side = left[Math.floor((seats - 1) / 2)];
  const mirrored = side.map(([x, y, betX, betY]) => [100 - x, y, 100 - betX, betY]).reverse();
  return [bottom, ...side, ...(seats % 2 ? [] : [top]), ...mirrored];
}

/**
 * The CSS variables that place a seat and its bet, on a wide felt and on a tall one.
 * @param {number} position Counted clockwise from the bottom.
 * @param {number} seats
 */
export function placeOf(position, seats) {
  const [w, t] = [wide, tall].map((plan) => clockwise(plan, seats)[position]);
  const at = (/** @type {number} */ i) => ({ "wide-x": w[i], "wide-y": w[i + 1], "tall-x": t[i], "tall-y": t[i + 1], inward: w[0] > 50 ? -1 : 1 });
  return { seat: at(0), bet: at(2) };
}
