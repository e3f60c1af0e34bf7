// Keeping the site ready for use offline and up to date, and saying whether it is. `service-worker.js` does the fetching.

import { ROOT, VERSION } from '../client/addresses.js';
import { el, fill } from '../dom.js';
import { keeper } from './keeper.js';
import { button, isPlaying, post, reloader } from './notices.js';

/** Milliseconds between looks at a copy that was whole, and at one that was not. */
const [SELDOM, SOON] = [300_000, 15_000];
const WORDS = {
  fetching: 'Getting ready for use offline…',
  ready: 'Ready for use offline.',
  failed: 'Not ready for use offline.',
  refused: 'This browser needs the network to play.',
};

/** For the home page. */
export const readiness = el('p', { class: 'small faint', role: 'status' }, WORDS.fetching);
let timer = 0;

/** @param {keyof WORDS} state */
function say(state) {
  fill(readiness, WORDS[state]);
  if (state === 'fetching') return;
  const words = 'Part of affray could not be fetched or kept, so it needs the network for now. It will keep trying.';
  post('offline', state === 'failed' && !isPlaying && words, button('Try now', look));
  if (state === 'failed') lookAfter(SOON);
}

/** @param {number} delay */
function lookAfter(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden || look(), delay);
}

async function look() {
  lookAfter(SELDOM);
  try {
    // The service comes first on a slow line, and is then in the browser's cache for the copy.
    if (!navigator.serviceWorker.controller && keeper.isRunning) await keeper.call('load', []).catch(() => {});
    const registration = await navigator.serviceWorker.register(`${ROOT}service-worker.js`);
    const { active, installing } = registration;
    if (active) {
      active.postMessage(VERSION);
      // Without a network there is no update to be had.
      registration.update().catch(() => {});
    } else {
      say('fetching');
      installing?.addEventListener('statechange', () => installing.state === 'redundant' && !registration.active && say('failed'));
    }
  } catch (error) {
    say(error instanceof DOMException && ['SecurityError', 'NotSupportedError'].includes(error.name) ? 'refused' : 'failed');
  }
}

export function workOffline() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return say('refused');
  serviceWorker.onmessage = ({ data: { state, version } }) => {
    say(state);
    post('update', version !== VERSION && !isPlaying && 'A new version is ready.', reloader());
  };
  serviceWorker.addEventListener('controllerchange', () => serviceWorker.controller?.postMessage(VERSION));
  document.addEventListener('visibilitychange', () => document.hidden || look());
  addEventListener('online', look);
  // By then, a page that needs the service has started it.
  addEventListener('pageshow', () => setTimeout(look));
}
