// A game's state, and how an update that holds only the news is joined to it.

/**
 * @typedef {{seq: number, told: any}} Entry
 *
 * @typedef {object} State
 * @property {string} kind
 * @property {string} role
 * @property {string} title
 * @property {boolean} over
 * @property {number} version
 * @property {number} seq The present step.
 * @property {number | null} question
 * @property {any} view
 * @property {Entry[]} log
 * @property {number} log_from The first step that `log` covers. Above 1, `earlier()` has more.
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {string | null} [undo_what]
 * @property {string | null} [redo_what]
 * @property {Record<string, string>} [links]
 */

/**
 * The update, with as much of the older log as still leads up to it.
 * @param {State} held
 * @param {State} update
 * @returns {State}
 */
export function joined(held, update) {
  if (update.log_from > held.seq + 1 || update.log_from <= held.log_from) return update;
  const kept = held.log.filter((entry) => entry.seq < update.log_from);
  return { ...update, log: [...kept, ...update.log], log_from: held.log_from };
}
