// What a page shows while a worker loads, and when one cannot.

import { el } from '../dom.js';
import { post, reloader } from './notices.js';

/** @import { Loading, Remote } from './remote.js' */

/** Milliseconds. A load from the browser's own copy is over sooner. */
const SLOW = 1000;

const bar = el('progress', { 'aria-label': 'Loading affray' });
const strip = el('aside', { class: 'loading', 'aria-label': 'Loading' }, 'Loading affray…', bar);
/** @type {Map<Remote, number>} The timer of each worker that is loading. */
const timers = new Map();
/** @type {Set<Remote>} */
const failed = new Set();

/**
 * @param {Remote} worker
 * @param {Loading} loading
 */
export function showLoading(worker, loading) {
  if (loading.state === 'started') timers.set(worker, setTimeout(() => document.body.append(strip), SLOW));
  else if (loading.state !== 'loading') end(worker, loading.state);
  else if (loading.size > 0) bar.value = loading.done / loading.size;
}

/**
 * @param {Remote} worker
 * @param {string} how
 */
function end(worker, how) {
  clearTimeout(timers.get(worker));
  if (!timers.delete(worker)) return;
  if (timers.size === 0) strip.remove();
  if (how === 'failed') failed.add(worker);
  if (how === 'loaded') failed.delete(worker);
  // The host keeps only its latest version, so trying again may never help an old tab.
  const words = 'Part of affray could not be loaded. Your games are safe. Check the network, and reload.';
  post('loading', failed.size > 0 && words, reloader());
}
