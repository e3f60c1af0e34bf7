// A game that keeps itself up to date, and the changes that a page asks of it.

import { pathOf } from './addresses.js';
import { ApiError, api, insist, randomId } from './requests.js';
import { joined, since } from './state.js';
import { follow } from './stream.js';

/**
 * @typedef {import('./state.js').State} State
 * @typedef {import('./state.js').Update} Update
 * @typedef {import('./stream.js').Status} Status
 */

/**
 * Joins the game whose token is in the page's address.
 * @param {{onState: (state: State) => void, onStatus?: (status: Status) => void}} listeners
 */
export function connect({ onState, onStatus }) {
  const base = `/api${pathOf()}`;
  /** @type {State | undefined} */
  let shown;
  /**
   * The change last asked for, until it is settled.
   * @type {{key: string, sent: Promise<State>} | undefined}
   */
  let latest;

  /**
   * The stream and the answers to requests race each other, and only the newer counts.
   * @param {State | undefined} held The state whose bookmark the update answers.
   * @param {Update} update
   */
  function receive(held, update) {
    // What is shown may have more of the log.
    const state = joined(held?.bookmark === shown?.bookmark ? shown : held, update);
    // A server that has been started again for phones gives other links to the same game.
    const isRelinked = state.version === shown?.version && state.links?.gm !== shown.links?.gm;
    if (!shown || state.version > shown.version || isRelinked) {
      onState((shown = state));
      // Undo has taken back all the steps that were loaded. If this fails, the page still offers them.
      if (state.log_from > state.seq) earlier().catch(() => {});
    }
    return state;
  }

  async function refresh() {
    const held = shown;
    return receive(held, await api('GET', base + since(held)));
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
    const held = shown;
    const request = { id: randomId(), version: held.version, question: held.question, since: held.bookmark, action };
    const isLatest = () => latest?.sent === sent;
    /** @type {Promise<State>} */
    const sent = Promise.resolve(latest?.sent)
      .catch((error) => {
        if (error.status === 0 && !isLatest()) throw error;
      })
      .then(() => insist(`${base}/${route}`, request, isLatest))
      .then(
        (update) => {
          const state = receive(held, update);
          return shown ?? state;
        },
        async (error) => {
          if (error.status === 409) await refresh().catch(() => {});
          throw error;
        },
      )
      .finally(() => isLatest() && (latest = undefined));
    latest = { key, sent };
    return sent;
  }

  /** Adds older entries to the log, and resolves to whether there are more still. */
  async function earlier() {
    const asked = shown;
    if (!asked || asked.log_from <= 1) return false;
    const page = await api('GET', `${base}/log?before=${asked.log_from}&compact=true`);
    if (shown === asked) {
      shown = { ...shown, log: [...page.log, ...shown.log], log_from: page.log_from };
      onState(shown);
    }
    return (shown?.log_from ?? 1) > 1;
  }

  follow(base, { shown: () => shown, receive, refresh }, onStatus);
  return {
    base,
    act: (/** @type {unknown} */ action) => change('actions', action),
    undo: () => change('undo'),
    redo: () => change('redo'),
    earlier,
  };
}
