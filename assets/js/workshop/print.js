// The sheet that runs an adventure with no device.

import { printPaper } from '../paper.js';
import { ask } from './draft.js';

export { forgetPaper as forgetSheet } from '../paper.js';

export async function printSheet() {
  /** @type {import('../types.js').DaySheet} */
  const { paper } = await ask('sheet', {});
  printPaper(paper);
}
