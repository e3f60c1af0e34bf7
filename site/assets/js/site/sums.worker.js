// The worker of one queue.

import { Sums } from './affray.js';
import { answerCalls } from './calls.js';
import { prepare } from './surveys.js';

/** @type {Sums | undefined} */
let sums;

answerCalls({
  async run(job, effort, tab) {
    await prepare((sums ??= new Sums(effort)).survey_for(job), tab);
    return sums.run(job);
  },
  async decide(turn, effort, tab) {
    await prepare((sums ??= new Sums(effort)).survey_for_turn(turn), tab);
    return sums.decide(turn);
  },
});
