// How a monk stands for each action. He faces right, with the floor at y = 0 and up negative.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Limb An elbow and a hand, or a knee and a foot. */
/** @typedef {{hip: Point, neck: Point, head: Point, lead: Limb, rear: Limb, front: Limb, back: Limb}} Pose */

// Arms are measured from the neck and the head from the neck too, so that they follow a lean.
/** @type {Pose} */
const GUARD = {
  hip: [0, -46], neck: [2, -82], head: [2, -14],
  lead: [17, 19, 30, 4], rear: [-6, 23, 12, 17],
  front: [19, -28, 23, -3], back: [-12, -25, -27, -3],
};

/** @type {Record<string, Partial<Pose>>} */
const BODIES = {
  R: { hip: [0, -52], neck: [0, -88], head: [2, -14], lead: [6, 23, 17, 10], rear: [2, 24, 16, 11], front: [5, -28, 6, -3], back: [-3, -28, -6, -3] },
  JB: { hip: [-10, -64], neck: [-18, -98], head: [-1, -14], front: [14, -56, 14, -30], back: [2, -42, -18, -26] },
  JF: { hip: [6, -64], neck: [17, -97], head: [5, -13], front: [32, -62, 25, -36], back: [-10, -44, -35, -38] },
  D: { hip: [-10, -26], neck: [12, -52], head: [9, -10], lead: [12, 20, 27, 9], rear: [-2, 22, 16, 18], front: [16, -26, 16, -3], back: [0, -10, -26, -3] },
  KB: { hip: [0, -52], neck: [-1, -87], front: [25, -62, 22, -35], back: [1, -27, -4, -3] },
  FK: { hip: [4, -52], neck: [-7, -86], front: [33, -62, 64, -62], back: [3, -27, -4, -3] },
  HK: { hip: [6, -53], neck: [-20, -77], head: [-7, -12], lead: [14, -4, 26, -16], front: [32, -74, 60, -97], back: [4, -27, 0, -3] },
  SK: { hip: [8, -52], neck: [-22, -72], head: [-9, -11], lead: [16, 2, 30, -6], front: [39, -60, 70, -68], back: [5, -27, -2, -3] },
  SW: { hip: [4, -22], neck: [-8, -55], head: [0, -14], rear: [-12, 24, -16, 50], front: [36, -13, 68, -5], back: [-16, -22, -4, -3] },
  ST: { hip: [10, -52], neck: [14, -87], head: [6, -13], front: [36, -52, 46, -25], back: [7, -27, 0, -3] },
  down: { hip: [0, -9], neck: [-32, -22], head: [-9, -11], lead: [16, -10, 29, -19], rear: [-6, 17, 12, 18], front: [19, -27, 35, -4], back: [24, -9, 48, -4] },
  dead: { hip: [0, -8], neck: [-36, -8], head: [-14, -2], lead: [18, -3, 36, 3], rear: [14, 4, 32, 5], front: [24, -13, 48, -4], back: [25, -5, 51, -4] },
  bow: { hip: [-6, -51], neck: [20, -76], head: [13, -6], lead: [-2, 22, 12, 14], rear: [-4, 22, 11, 15], front: [-1, -27, 1, -3], back: [-7, -27, -8, -3] },
};

/** @type {Record<string, Limb[]>} */
const HANDS = {
  HB: [[22, -4, 13, -28]],
  MB: [[22, 14, 27, -10]],
  LB: [[14, 20, 28, 39]],
  XBH: [[23, -7, 15, -32], [10, -10, 31, -28]],
  XBL: [[20, 17, 19, 42], [6, 22, 30, 37]],
  RP: [[25, 8, 51, 9]],
  BF: [[25, 4, 47, -11]],
  KH: [[24, -14, 49, -6]],
  hold: [[22, 12, 46, 6], [18, 20, 44, 18]],
};

/**
 * @param {string[]} parts action codes, or `down`, `dead`, `bow` or `hold`; later ones outrank earlier
 * @returns {Pose}
 */
export function pose(parts) {
  /** @type {Pose} */
  const body = Object.assign({}, GUARD, ...parts.map((part) => BODIES[part]));
  const [lead = body.lead, rear = body.rear] = parts.flatMap((part) => HANDS[part] ?? []);
  return { ...body, lead, rear };
}
