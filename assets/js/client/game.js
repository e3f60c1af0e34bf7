// A game that keeps itself up to date, and the changes that a page asks of it.

import { ApiError, api, insist, randomId } from './requests.js';
import { joined } from './state.js';
import { follow } from './stream.js';

/**
 * @typedef {import('./state.js').State} State
 * @typedef {import('./stream.js').Status} Status
 */

/**
 * Joins the game whose token is in the page's address.
 * @param {{onState: (state: State) => void, onStatus?: (status: Status) => void}} listeners
 */
export function connect({ onState, onStatus }) {
  const base = `/api/g/${location.pathname.split('/')[2]}`;
  /** @type {State | undefined} */
  let shown;
  /**
   * The change last asked for, until it is settled.
   * @type {{key: string, sent: Promise<State>} | undefined}
   */
  let latest;

  /**
   * The stream and the answers to requests race each other, and only the newer counts.
   * @param {State} state
   */
  function show(state) {
    if (shown && state.version <= shown.version) return shown;
    // Over several changes, undo may have rewritten steps older than any that `state` covers.
    shown = shown && state.version === shown.version + 1 ? joined(shown, state) : state;
    onState(shown);
    return shown;
  }

  /**
   * Changes go one at a time, in order. One that has found no server is given up once another is asked for.
   * @param {string} route
   * @param {unknown} [action]
   * @returns {Promise<State>}
   */
  function change(route, action) {
    if (!shown) return Promise.reject(new ApiError('the game has not loaded yet', 409));
    const key = JSON.stringify([route, action]);
    // A double tap joins the request that is already on its way.
    if (latest?.key === key) return latest.sent;
    const request = { id: randomId(), version: shown.version, question: shown.question, action };
    const isLatest = () => latest?.sent === sent;
    /** @type {Promise<State>} */
    const sent = Promise.resolve(latest?.sent)
      .catch((error) => {
        if (error.status === 0 && !isLatest()) throw error;
      })
      .then(() => insist(`${base}/${route}`, request, isLatest))
      .then(show, async (error) => {
        if (error.status === 409) await api('GET', base).then(show, () => {});
        throw error;
      })
      .finally(() => isLatest() && (latest = undefined));
    latest = { key, sent };
    return sent;
  }

  /** Adds older entries to the log, and resolves to whether there are more still. */
  async function earlier() {
    const asked = shown;
    if (!asked || asked.log_from <= 1) return false;
    const page = await api('GET', `${base}/log?before=${asked.log_from}`);
    if (shown === asked) {
      shown = { ...shown, log: [...page.log, ...shown.log], log_from: page.log_from };
      onState(shown);
    }
    return (shown?.log_from ?? 1) > 1;
  }

  follow(base, show, onStatus);
  return {
    base,
    act: (/** @type {unknown} */ action) => change('actions', action),
    undo: () => change('undo'),
    redo: () => change('redo'),
    earlier,
  };
}
