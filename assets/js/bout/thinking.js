// Waiting for the master. While he surveys a club's book, a bar shows how far he has got.

import { api, pathOf } from '../client.js';
import { el } from '../dom.js';

/** Milliseconds between looks. Most waits are over before the first. */
const PAUSE = 1000;
const STUDYING = 'The master is studying your club’s book.';

/**
 * It looks for as long as it is on the page.
 * @param {string} text
 * @param {Record<string, string>} [attributes] Of its line.
 */
export function thinking(text, attributes = { class: 'thinking', role: 'status' }) {
  const bar = el('progress', { 'aria-label': STUDYING, hidden: true });
  const line = el('p', attributes, text);
  const path = pathOf().startsWith('/g/') ? `/api${pathOf()}/survey` : '/api/survey';

  async function look() {
    if (!bar.isConnected) return;
    /** @type {import('../types.js').Surveying | undefined} */
    const answer = await api('GET', path).catch(() => undefined);
    if (answer && bar.hidden !== !answer.survey) {
      bar.hidden = !answer.survey;
      line.textContent = answer.survey ? STUDYING : text;
    }
    if (answer?.survey) Object.assign(bar, { max: answer.survey.total, value: answer.survey.done });
    setTimeout(look, PAUSE);
  }

  setTimeout(look, PAUSE);
  return el('div', { class: 'survey' }, line, bar);
}
