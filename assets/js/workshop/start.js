// Starting a stage as a live fight, with the party as it now stands.

import { addressOf, api, apiOnce } from '../client.js';
import { button, check, dialog, field, form, tick } from '../controls.js';
import { el } from '../dom.js';
import { playedSoFar, ready, readyStages, underWay, visits } from './draft.js';
import { enter, goOn, partyNow, pass, stageOf, visitTo } from './played.js';
import { store } from './shelf.js';

const [AS_IT_STANDS, AS_WRITTEN] = ['', 'written'];

/** @param {import('./draft.js').Stage} stage */
export async function offerToStart(stage) {
  /** @type {import('../types.js').GameList} */
  const { games } = await api('GET', '/api/games');
  const [place, open] = [readyStages().indexOf(stage), underWay()];
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'short', timeStyle: 'medium' });
  const others = games
    .filter(({ kind, links }) => kind === 'fight' && visits().every(({ fight }) => fight !== links.gm))
    .map(({ id, title, updated }) => [id, `As it stands in ${title} (${when.format(updated * 1000)})`]);
  const own = open || partyNow() ? [[AS_IT_STANDS, 'As it now stands'], [AS_WRITTEN, 'As it set out: all alive and unhurt']] : [[AS_IT_STANDS, 'As it is written here']];
  const party = el('select', { onchange: showChoices }, [...own, ...others].map(([value, label]) => el('option', { value }, label)));
  const [recover, ownDice] = [tick(true), tick(false)];
  const recovery = check(`First use its cures, and take any rest, as ${open ? stageOf(open).name : 'the last stage'} allows`, recover);
  const otherFight = () => Number(party.value) || undefined;
  function showChoices() {
    recovery.hidden = otherFight() ? place === 0 : !open || party.value === AS_WRITTEN;
  }
  showChoices();

  async function start() {
    await goOn(recover.checked);
    // Whatever saving has to ask is asked before there is a fight.
    await store();
    const played = playedSoFar().map((it) => (party.value === AS_WRITTEN ? { stage: it.stage } : it));
    const after = otherFight() && { game: otherFight(), recover: recover.checked };
    /** @type {import('../types.js').Started} */
    const { links } = await apiOnce('/api/workshop/fights', { adventure: ready(), played, stage: place, after, by_hand: ownDice.checked });
    box.close();
    await enter(stage, links.gm);
    location.assign(addressOf(links.gm));
  }
  const doubts = [
    stage.chance && `It happens with a chance of ${stage.chance}, which is yours to roll.`,
    stage.way_round && `There is a way round, which the odds take at a loss of ${stage.way_round}.`,
    visitTo(stage)?.fight && 'It has been fought before, and its monsters begin afresh.',
  ].filter(Boolean);
  const passer = (stage.chance || stage.way_round) && button('Pass it by', () => goOn(recover.checked).then(() => pass(stage)).then(() => box.close()));
  const go = el('div', { class: 'row' }, el('button', { class: 'primary' }, stage.combatant.length > 0 ? 'Start the fight' : 'Spring it'), passer);
  const fields = [doubts.length > 0 && el('p', {}, doubts.join(' ')), field('The party', party), recovery, check('The players roll their own dice', ownDice)];
  const box = dialog(stage.name, form('stack', start, fields, go));
}
