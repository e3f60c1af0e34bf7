// What this device remembers for one link: how far its holder has watched, and a slip that is half written.

import { pathOf } from '../client.js';
import { deviceStorage } from '../storage.js';
import { partner } from './passing.js';

/** @import {Scene, BoutView} from '../types.js' */

const [SEEN, SLIP] = [`seen:${pathOf()}`, `slip:${pathOf()}`];

/**
 * The unit after which to start showing. A monk who comes back is shown the latest set that he missed, and a
 * newcomer starts at the present. A bout between the computer's monks is over in moments, so it is shown from its
 * start, or from where it was left. So is one that came in a link to be watched.
 * @param {BoutView} view
 * @param {Scene[]} units
 */
export function lastSeen({ computer, watched }, units) {
  const [seen, last] = [deviceStorage.get(SEEN), units.at(-1)];
  if (last && (computer?.against || watched)) return { ...last, set: 0, ...seen };
  if (!last || (!seen && !partner)) return last;
  return { ...last, unit: seen?.set >= last.set ? seen.unit : 0 };
}

/**
 * A unit that waits on a choice does not count as seen, because its blows are still to land.
 * @param {BoutView} view
 * @param {Scene | undefined} latest the last unit that has been shown
 */
export function noteSeen({ phase, state }, latest) {
  const { set = 0, unit = 0 } = latest ?? {};
  const isWaiting = phase === 'unfolding' && set > state.sets && unit > state.units;
  deviceStorage.set(SEEN, { set, unit: isWaiting ? unit - 1 : unit });
  if (slip && (phase !== 'writing' || slip.sets !== state.sets)) keep(undefined);
}

/** @typedef {{sets: number, text: string}} Slip */
/** @type {Slip | undefined} It is held here too, for a browser that stores nothing. */
let slip = deviceStorage.get(SLIP);

/** @param {Slip | undefined} written */
function keep(written) {
  slip = written;
  deviceStorage.set(SLIP, slip);
}

/**
 * The slip for the coming set.
 * @param {BoutView} view
 */
export const keptSlip = ({ state: { sets } }) => ({
  text: slip?.sets === sets ? slip.text : '',
  onEdit: (/** @type {string} */ text) => keep({ sets, text }),
});
