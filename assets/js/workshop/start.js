// Starting a stage as a live fight, with the party as it now stands.

import { addressOf, api, apiOnce } from '../client.js';
import { check, dialog, field, form, tick } from '../controls.js';
import { el } from '../dom.js';
import { draft, keep, ready, readyStages } from './draft.js';

/** @param {import('./draft.js').Stage} stage */
export async function offerToStart(stage) {
  /** @type {import('../types.js').GameList} */
  const { games } = await api('GET', '/api/games');
  const place = readyStages().indexOf(stage);
  const last = draft.fight && draft.fight.stage < place ? draft.fight.id : undefined;
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'short' });
  const choices = games
    .filter(({ kind }) => kind === 'fight')
    .map(({ id, title, updated }) => el('option', { value: id, selected: id === last }, `As it stands in ${title} (${when.format(updated * 1000)})`));
  const party = el('select', { onchange: showChoices }, el('option', { value: '' }, 'As it is written here'), choices);
  const [recover, ownDice] = [tick(true), tick(false)];
  const recovery = check('First use its cures, and take any rest, as the last stage allows', recover);
  function showChoices() {
    recovery.hidden = party.value === '' || place === 0;
  }
  showChoices();

  async function start() {
    const after = party.value === '' ? undefined : { game: Number(party.value), recover: recover.checked };
    /** @type {import('../types.js').Started} */
    const { id, links } = await apiOnce('/api/workshop/fights', { adventure: ready(), stage: place, after, by_hand: ownDice.checked });
    draft.fight = { id, stage: place };
    keep();
    box.close();
    location.assign(addressOf(links.gm));
  }
  const go = el('button', { class: 'primary' }, 'Start the fight');
  const box = dialog(stage.name, form('stack', start, field('The party', party), recovery, check('The players roll their own dice', ownDice), go));
}
