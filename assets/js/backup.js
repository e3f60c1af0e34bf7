// The home page's way to take everything away in one file, and to put it back.

import { ApiError, api, download } from './client.js';
import { el, fill, showFailure } from './dom.js';

/**
 * @param {() => Promise<void>} onRestored
 */
export function backupCard(onRestored) {
  const outcome = el('div', { role: 'status' });
  const chooser = el('button', { onclick: () => picker.click() }, 'Restore a backup…');
  const onchange = () => restoreChosen().catch((error) => showFailure(chooser, error));
  const picker = el('input', { type: 'file', hidden: true, 'aria-label': 'A backup', onchange });

  async function restoreChosen() {
    const file = picker.files?.[0];
    // So that choosing the same file again counts as a change.
    picker.value = '';
    fill(outcome);
    const restored = file && (await restore(file));
    if (!restored) return;
    const kept = restored.kept && ['What was here before is kept in ', el('code', {}, restored.kept), '.'];
    fill(outcome, el('p', { class: 'banner' }, `Restored from ${file.name}. `, kept));
    await onRestored();
  }

  return el(
    'section',
    { class: 'card stack start', 'aria-label': 'Backup' },
    el('h2', {}, 'Backup'),
    el('p', {}, 'Every game, roster and adventure, and the ladder, in one file. It holds sealed orders too, so keep it from the players.'),
    el(
      'div',
      { class: 'row' },
      el('button', { onclick: () => download('/api/backup') }, 'Save a backup'),
      chooser,
      picker,
    ),
    outcome,
  );
}

/**
 * Asks before it replaces anything.
 * @param {File} file
 * @returns {Promise<import('./types.js').Restored | undefined>}
 */
async function restore(file) {
  try {
    return await api('POST', '/api/restore', file);
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 409) throw error;
    const question = `Replace everything with ${file.name}?\n\nNote that ${error.message}.`;
    return confirm(question) ? api('POST', '/api/restore?replace=true', file) : undefined;
  }
}
