// The home page's way to take everything away in one file, and to put it back.

import { ApiError, IS_SERVED, api, download } from './client.js';
import { takeFile } from './controls.js';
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
    const file = takeFile(picker);
    fill(outcome);
    const restored = file && (await restore(file));
    if (!restored) return;
    const kept = restored.kept && ['What was here before is kept in ', el('code', {}, restored.kept), '.'];
    const damaged = restored.damaged.length > 0 && `These were damaged, and do not open: ${restored.damaged.join(', ')}. `;
    fill(outcome, el('p', { class: 'banner' }, `Restored from ${file.name}. `, damaged, kept));
    await onRestored();
  }

  return el(
    'section',
    { class: 'card stack start', 'aria-label': 'Backup' },
    el('h2', {}, 'Backup'),
    el('p', {}, 'Every game and roster, and the ladder, in one file. It holds sealed orders too, so keep it from the players.'),
    el('p', {}, 'It has each adventure as it was when you last pressed Save in the workshop.'),
    !IS_SERVED && el('p', {}, 'They are kept only in this browser, which may clear them. A backup also takes them to another device, or to the program.'),
    el(
      'div',
      { class: 'row' },
      el('button', { onclick: () => download('/api/backup', dated('affray-backup')) }, 'Save a backup'),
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
    const replace = () => api('POST', '/api/restore?replace=true', file);
    // The program keeps a copy beside its store. A browser has nowhere that its user could find one.
    if (IS_SERVED) return replace();
    const kept = dated('before-restore');
    await download('/api/backup?even_damaged', kept);
    // A page cannot tell whether a download was cancelled.
    if (!confirm(`What is here now was downloaded as ${kept}.\n\nPress OK only if that file was saved.`)) return undefined;
    return { ...(await replace()), kept };
  }
}

/**
 * A file's name with the local date and time, so that the browser need not rename it.
 * @param {string} name
 */
function dated(name) {
  const local = new Date(Date.now() - 60_000 * new Date().getTimezoneOffset());
  return `${name}-${local.toISOString().slice(0, 19).replace('T', '-').replaceAll(':', '')}.sqlite`;
}
