// The worker of one queue.

import { Sums } from './affray.js';
import { answerCalls } from './calls.js';

/** @type {Sums | undefined} */
let sums;

answerCalls({
  run: (job, effort) => (sums ??= new Sums(effort)).run(job),
  decide: (turn, effort) => (sums ??= new Sums(effort)).decide(turn),
});
