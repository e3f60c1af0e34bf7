// Following a game's stream through cuts, sleeps and restarts.

import { noteAnswer } from './requests.js';
import { since } from './state.js';
import { subscribe } from './transport.js';

/**
 * @typedef {import('./state.js').State} State
 * @typedef {import('./state.js').Update} Update
 * @typedef {'live' | 'offline'} Status
 */

const RECONNECT = 1000;
/** The server beats every 15 seconds, so this much silence means a dead connection. */
const SILENCE = 35_000;

/**
 * Listens for as long as the page is in sight, and catches up after any break.
 * @param {string} base
 * @param {object} game
 * @param {() => State | undefined} game.shown
 * @param {(held: State | undefined, update: Update) => State} game.receive
 * @param {() => Promise<unknown>} game.refresh
 * @param {(status: Status) => void} [onStatus]
 */
export function follow(base, { shown, receive, refresh }, onStatus) {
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
    let streamed = shown();
    schedule(lost, SILENCE);
    close = subscribe(`${base}/events${since(streamed)}`, {
      onBeat: () => schedule(lost, SILENCE),
      onMessage(text) {
        schedule(document.hidden ? listen : lost, document.hidden ? 0 : SILENCE);
        report('live');
        streamed = receive(streamed, JSON.parse(text));
        noteAnswer();
      },
      onEnd(refused) {
        // If the game has been removed, its page will say so.
        if (refused) refresh().catch((error) => error.status === 404 && location.reload());
        lost();
      },
    });
  }

  document.addEventListener('visibilitychange', listen);
  addEventListener('online', listen);
  listen();
}
