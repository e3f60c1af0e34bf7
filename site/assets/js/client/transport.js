// The site's stand-in for the server: requests go to this tab's own workers.

import { keeper } from '../site/keeper.js';
import { askToKeep } from '../site/persistence.js';
import { surveying, workOut } from '../site/queues.js';
import { isReading } from '../site/reading.js';
import { Refusal } from '../site/refusal.js';

/** @import { Answer, Work } from '../site/affray.js' */

export const IS_SERVED = false;
export const NO_ANSWER = 'affray was stopped, or could not be loaded; try again, or reload this page';

/** As often as the server beats. */
const BEAT = 15_000;

/**
 * Rejects only if no answer came.
 * @param {string} method
 * @param {string} path
 * @param {string | Blob | ArrayBuffer} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answer>}
 */
export async function exchange(method, path, body = '', signal) {
  // The keeper cannot see how the other workers are getting on.
  if (method === 'GET' && /^\/api\/(g\/[^/]+\/)?survey$/.test(path)) {
    return { status: 200, type: 'application/json', name: undefined, bytes: new TextEncoder().encode(JSON.stringify(surveying())).buffer };
  }
  if (!isReading(method, path)) askToKeep();
  const bytes = body instanceof Blob ? await body.arrayBuffer() : body;
  try {
    /** @type {Answer | Work} */
    const reply = await keeper.call('request', [method, path, bytes], signal);
    return 'work' in reply ? await workOut('run', reply, signal) : reply;
  } catch (error) {
    if (error instanceof Refusal) return error.answer;
    throw error;
  }
}

let streams = 0;

/**
 * Opens a stream, and gives the function that closes it.
 * @param {string} path
 * @param {{onMessage: (text: string) => void, onBeat: () => void, onEnd: (refused: boolean) => void}} listeners
 */
export function subscribe(path, { onMessage, onBeat, onEnd }) {
  const id = ++streams;
  let isOpen = true;
  const end = (/** @type {unknown} */ cause) => isOpen && onEnd(cause instanceof Refusal);
  const stopListening = keeper.listen(({ stream, news, isEnded }) => {
    if (stream === id && news) onMessage(news);
    else if (stream === id || isEnded) end(undefined);
  });
  // Looking also finds what a tab saved just before it was killed.
  const beats = setInterval(() => keeper.call('look', []).then(() => isOpen && onBeat(), end), BEAT);
  keeper.call('follow', [id, path]).catch(end);
  return () => {
    isOpen = false;
    clearInterval(beats);
    stopListening();
    if (keeper.isRunning) keeper.call('unfollow', [id]).catch(() => {});
  };
}
