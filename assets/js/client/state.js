// A game's state, and how an update that holds only the news is joined to it.

/**
 * @typedef {import('../types.js').Update} Update
 * @typedef {{seq: number, told: any}} Entry
 */

/**
 * Where `log_from` is above 1, `earlier()` has more of the log.
 * @template [View=any]
 * @template [Told=any]
 * @typedef {Omit<Update, 'view' | 'view_delta' | 'continues' | 'log'> & {view: View, log: {seq: number, told: Told}[]}} State
 */

/**
 * The query that asks for only what a state lacks.
 * @param {State | undefined} held
 */
export function since(held) {
  return `?since=${held?.bookmark ?? ''}`;
}

/**
 * @param {State | undefined} held The state whose bookmark the update answers.
 * @param {Update} update
 * @returns {State}
 */
export function joined(held, { view, view_delta, continues, ...update }) {
  const state = { ...update, view: view ?? patched(held?.view, view_delta) };
  if (!held || !continues) return state;
  const kept = held.log.filter((entry) => entry.seq < update.log_from);
  return { ...state, log: [...kept, ...update.log], log_from: Math.min(held.log_from, update.log_from) };
}

/**
 * Applies a delta, as `crates/table/src/store/delta.rs` describes it, and leaves the old value as it was.
 * @param {any} old
 * @param {any} delta
 * @returns {any}
 */
function patched(old, delta) {
  if (Array.isArray(delta) && delta.length === 1) return delta[0];
  const changes = new Map(Object.entries(Array.isArray(delta) ? delta.at(-1) : delta));
  const member = (/** @type {string} */ key) => (changes.has(key) ? patched(old[key], changes.get(key)) : (old[key] ?? null));
  if (!Array.isArray(old)) {
    const keys = Array.isArray(delta) ? delta[0] : Object.keys(old);
    return Object.fromEntries(keys.map((/** @type {string} */ key) => [key, member(key)]));
  }
  const items = old.map((_, index) => member(String(index)));
  const [start, removed, added] = Array.isArray(delta) ? delta : [0, 0, []];
  return items.slice(0, start).concat(added, items.slice(start + removed));
}
