// The home page's way to take everything away in one file, and to put it back.

import { ApiError, IS_SERVED, api, download } from './client.js';
import { el, fill, showFailure } from './dom.js';

const KEPT = 'before-restore-1.sqlite';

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
    !IS_SERVED && el('p', {}, 'They are kept only in this browser, which may clear them. A backup also takes them to another device, or to the program.'),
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
    if (!confirm(question)) return undefined;
    // The program keeps a copy beside its store. A browser has nowhere that its user could find one.
    if (!IS_SERVED) await download('/api/backup', KEPT);
    const restored = await api('POST', '/api/restore?replace=true', file);
    return IS_SERVED ? restored : { ...restored, kept: KEPT };
  }
}
