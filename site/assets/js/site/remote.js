// Calling a worker's functions from a page. `calls.js` is the other end.

import { Refusal } from './refusal.js';

/** @import { Answer } from './affray.js' */

/** @typedef {{state: 'started' | 'loaded' | 'failed' | 'stopped'} | {state: 'loading', done: number, size: number}} Loading */

/** @type {(remote: Remote, loading: Loading) => void} */
let tellOfLoading = () => {};

/** @param {typeof tellOfLoading} listener Hears of every worker. */
export function onLoading(listener) {
  tellOfLoading = listener;
}

/** A worker that starts when it is called, and again after it has been ended. */
export class Remote {
  #script;
  /** @type {Worker | undefined} */
  #worker;
  #calls = 0;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (cause: unknown) => void}>} */
  #waiting = new Map();
  /** @type {Set<(notice: any) => void>} */
  #listeners = new Set();

  /** @param {string} script */
  constructor(script) {
    this.#script = new URL(script, import.meta.url);
    // A page that is put away for the Back button must not take the store with it.
    addEventListener('pagehide', () => this.end());
  }

  get isRunning() {
    return this.#worker !== undefined;
  }

  /**
   * @param {string} name
   * @param {unknown[]} args
   * @param {AbortSignal} [signal] Stops the waiting, but not the worker.
   * @returns {Promise<any>}
   */
  call(name, args, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener('abort', () => reject(signal.reason));
      const id = ++this.#calls;
      (this.#worker ??= this.#start()).postMessage({ id, name, args });
      this.#waiting.set(id, { resolve, reject });
    });
  }

  /**
   * Hears what the worker says unasked, and `{isEnded: true}`. Gives the function that stops this.
   * @param {(notice: any) => void} listener
   */
  listen(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** @param {'failed' | 'stopped'} [how] */
  end(how = 'stopped') {
    if (!this.#worker) return;
    tellOfLoading(this, { state: how });
    this.#worker.terminate();
    this.#worker = undefined;
    this.#waiting.forEach(({ reject }) => reject(new Error('affray was stopped, or could not be loaded')));
    this.#waiting.clear();
    this.#tell({ isEnded: true });
  }

  #start() {
    const worker = new Worker(this.#script, { type: 'module' });
    tellOfLoading(this, { state: 'started' });
    worker.onerror = () => worker === this.#worker && this.end('failed');
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    return worker;
  }

  /** @param {{id: number, value?: unknown, refusal?: Answer, notice?: object, loading?: Loading, isBroken?: boolean}} message */
  #hear({ id, value, refusal, notice, loading, isBroken }) {
    if (loading) tellOfLoading(this, loading);
    if (notice) this.#tell(notice);
    if (refusal) this.#waiting.get(id)?.reject(new Refusal(refusal));
    else this.#waiting.get(id)?.resolve(value);
    this.#waiting.delete(id);
    if (isBroken) this.end('failed');
  }

  /** @param {object} notice */
  #tell(notice) {
    [...this.#listeners].forEach((listener) => listener(notice));
  }
}
