// Waiting for the master. While he surveys a club's book, a bar shows how far he has got.

import { api, pathOf } from '../client.js';
import { el } from '../dom.js';

/** Milliseconds between looks. Most waits are over before the first. */
const PAUSE = 1000;
const STUDYING = 'First he is studying your club’s book. What he finds is kept for next time.';

/**
 * It looks for as long as it is on the page.
 * @param {string} text
 * @param {Record<string, string>} [attributes] Of its line.
 */
export function thinking(text, attributes = { class: 'thinking', role: 'status' }) {
  const bar = el('progress', { 'aria-label': 'Studying your club’s book' });
  const study = el('div', { class: 'survey', hidden: true }, bar, el('p', { class: 'small faint' }, STUDYING));
  const path = pathOf().startsWith('/g/') ? `/api${pathOf()}/survey` : '/api/survey';

  async function look() {
    if (!study.isConnected) return;
    /** @type {import('../types.js').Surveying | undefined} */
    const answer = await api('GET', path).catch(() => undefined);
    if (answer) study.hidden = !answer.survey;
    if (answer?.survey) Object.assign(bar, { max: answer.survey.total, value: answer.survey.done });
    setTimeout(look, PAUSE);
  }

  setTimeout(look, PAUSE);
  return el('div', {}, el('p', attributes, text), study);
}
