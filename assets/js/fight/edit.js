// Editing a combatant in mid-fight.

import { api } from '../client.js';
import { dialog } from '../controls.js';
import { sheet } from './sheet.js';

/** @import { Entry } from './sheet.js' */
/** @import { Act, Combatant } from './view.js' */

/**
 * @param {Combatant} combatant
 * @param {{act: Act, base: string}} table
 * @param {() => unknown} onsaved
 */
export async function editDialog({ name, powers }, { act, base }, onsaved) {
  /** @returns {Promise<Entry>} */
  const present = async () => (await api('GET', `${base}/combatant?${new URLSearchParams({ name })}`)).combatant;
  // In a fight without the usual powers, a caster's blank list means none.
  /** @type {Entry} */
  const shown = { ...(!powers && { powers: [] }), ...(await present()) };

  /**
   * Only what was changed in the form is sent, so that a wound dealt meanwhile stands.
   * @param {Entry[]} entries
   */
  async function save([edited]) {
    const changes = Object.entries(edited).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(shown[key]));
    await act({ type: 'edit', who: name, combatant: { ...(await present()), ...Object.fromEntries(changes) } });
    box.close();
    onsaved();
  }
  const box = dialog(`Edit ${name}`, sheet(shown, 'Save', save, { inFight: true }));
}
