// The two places in the arena.

/** @import {Corner} from '../types.js' */

/** @type {Corner[]} */
export const CORNERS = ['challenger', 'incumbent'];

/**
 * @param {Corner} corner
 * @returns {Corner}
 */
export const other = (corner) => (corner === 'challenger' ? 'incumbent' : 'challenger');
