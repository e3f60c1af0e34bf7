// Where long sums run, so that they cannot hold up play. Each queue has a worker, and does one thing at a time.

import { deviceStorage } from '../storage.js';
import { Remote } from './remote.js';

/** @type {Map<string, {worker: Remote, last: Promise<unknown>}>} */
const lanes = new Map();
/** @type {Map<Remote, import('../types.js').SurveyProgress>} */
const surveys = new Map();
const TAB = String(Math.random());

/** @returns {import('../types.js').Surveying} */
export const surveying = () => ({ survey: [...surveys.values()][0] ?? null });

function newWorker() {
  const worker = new Remote('sums.worker.js');
  worker.listen(({ survey }) => (survey ? surveys.set(worker, survey) : surveys.delete(worker)));
  return worker;
}

/**
 * Work that is called off is never begun, or has its worker ended.
 * @param {'run' | 'decide'} how
 * @param {import('./affray.js').Work} work
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export function workOut(how, { queue, work }, signal) {
  const lane = lanes.get(queue) ?? { worker: newWorker(), last: Promise.resolve() };
  lanes.set(queue, lane);
  const done = lane.last.then(async () => {
    signal?.throwIfAborted();
    try {
      return await lane.worker.call(how, [work, deviceStorage.get('effort'), TAB], signal);
    } finally {
      if (signal?.aborted) lane.worker.end();
    }
  });
  lane.last = done.catch(() => {});
  return done;
}
