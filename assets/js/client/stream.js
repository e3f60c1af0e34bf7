// Following a game's stream through cuts, sleeps and restarts.

import { api, noteAnswer } from './requests.js';
import { joined } from './state.js';
import { subscribe } from './transport.js';

/**
 * @typedef {import('./state.js').State} State
 * @typedef {'live' | 'offline'} Status
 */

const RECONNECT = 1000;
/** The server beats every 15 seconds, so this much silence means a dead connection. */
const SILENCE = 35_000;

/**
 * Listens for as long as the page is in sight, and starts afresh after any break.
 * @param {string} base
 * @param {(state: State) => void} show
 * @param {(status: Status) => void} [onStatus]
 */
export function follow(base, show, onStatus) {
  let close = () => {};
  /** @type {Status | undefined} */
  let status;
  let timer = 0;

  /** @param {Status} now */
  function report(now) {
    if (now !== status) onStatus?.(now);
    status = now;
  }

  /**
   * @param {() => void} next
   * @param {number} delay
   */
  function schedule(next, delay) {
    clearTimeout(timer);
    timer = setTimeout(next, delay);
  }

  function lost() {
    close();
    report('offline');
    schedule(listen, RECONNECT);
  }

  function listen() {
    close();
    clearTimeout(timer);
    // A browser allows six connections to one server, so tabs in the background give theirs up.
    if (document.hidden && status) return;
    /** @type {State | undefined} */
    let streamed;
    schedule(lost, SILENCE);
    close = subscribe(`${base}/events`, {
      onBeat: () => schedule(lost, SILENCE),
      onMessage(text) {
        streamed = streamed ? joined(streamed, JSON.parse(text)) : JSON.parse(text);
        schedule(document.hidden ? listen : lost, document.hidden ? 0 : SILENCE);
        report('live');
        show(/** @type {State} */ (streamed));
        noteAnswer();
      },
      onEnd(refused) {
        // If the game has been removed, its page will say so.
        if (refused) api('GET', base).then(show, (error) => error.status === 404 && location.reload());
        lost();
      },
    });
  }

  document.addEventListener('visibilitychange', listen);
  addEventListener('online', listen);
  listen();
}
