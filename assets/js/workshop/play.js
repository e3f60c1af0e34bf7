// The party as play has left it, and the way on from a stage that has been played.

import { button, dialog } from '../controls.js';
import { el, faults, fill, line } from '../dom.js';
import { recruiter } from '../fight/recruit.js';
import { ask, changed, draft, readyStages, recast, underWay, visits } from './draft.js';
import { member } from './parts.js';
import { beginAgain, goOn, partyNow, stageOf, takeBack, visitTo } from './played.js';
import { offerToStart } from './start.js';

/**
 * @import { Entry } from '../fight/sheet.js'
 * @import { Camp, Lost, PartyInPlay } from '../types.js'
 * @import { Stage, Visit } from './draft.js'
 */

export const partyCard = el('section', { class: 'card stack', 'aria-label': 'The party' });
/** How the fight under way stands. */
const verdict = el('p');
let controller = new AbortController();

function recruit() {
  const add = async (/** @type {Entry[]} */ entries) => {
    await recast(partyNow() ?? draft.adventure, (all) => [...all, ...entries.map((entry) => ({ ...entry, side: 'party' }))]);
    box.close();
  };
  const box = dialog('Add to the party', recruiter(add, () => ['party'], 'party').node);
}

/** @param {Entry} entry */
function condition({ hp, max_hp = hp, used = {} }) {
  const spent = Object.entries(used).map(([name, uses]) => `${name} × ${uses}`);
  return `${hp} of ${max_hp} hit points${spent.length > 0 ? `. Spent: ${spent.join(', ')}` : ''}`;
}

/** @type {(entry: Entry, state: string, control?: HTMLElement) => HTMLElement} */
const listed = ({ name }, state, control) =>
  el('div', { class: 'listed', 'data-name': name, 'data-failures': true }, el('div', {}, el('strong', {}, name), el('div', { class: 'small faint' }, state)), control);

/**
 * @param {PartyInPlay} party
 * @param {Lost} lost
 */
function lostRow(party, lost) {
  async function bringBack() {
    await recast(party, (all) => [...all, lost.combatant]);
    party.lost = party.lost.filter((other) => other !== lost);
    changed(true, true);
  }
  return listed(lost.combatant, lost.state, button('Bring back', bringBack, { class: 'quiet', 'aria-label': `Bring back ${lost.combatant.name}` }));
}

export async function drawParty() {
  controller.abort();
  const { signal } = (controller = new AbortController());
  const [{ adventure }, now, open] = [draft, partyNow(), underWay()];
  /** @type {(heading: string, rows: HTMLElement | HTMLElement[]) => void} */
  const show = (heading, rows) => {
    const adder = !open && button('Add to the party', recruit, { id: 'recruit' });
    const again = visits().length > 0 && button('Begin the day again', beginAgain, { class: 'quiet' });
    fill(partyCard, el('h2', {}, heading), el('div', {}, rows), el('div', { class: 'row' }, adder, again));
  };
  if (open) {
    const heading = `The party, in ${stageOf(open).name}`;
    try {
      /** @type {Camp} */
      const camp = await ask('camp', {}, signal);
      if (signal.aborted) return;
      fill(verdict, camp.verdict ?? 'The fight is not over.');
      show(heading, [...camp.party.combatant.map((it) => listed(it, condition(it))), ...camp.party.lost.map((it) => listed(it.combatant, it.state))]);
    } catch (error) {
      if (signal.aborted) return;
      fill(verdict);
      show(heading, faults(error));
    }
  } else if (now) {
    const living = now.combatant.map((entry, nth) => member(now, entry, `party:${nth}`, { about: condition(entry) }));
    show('The party, as it stands', [...living, ...now.lost.map((lost) => lostRow(now, lost))]);
  } else {
    const none = el('p', { class: 'faint' }, 'Pick a saved roster, or write the characters in.');
    show('The party', adventure.combatant.length > 0 ? adventure.combatant.map((entry, nth) => member(adventure, entry, `party:${nth}`)) : none);
  }
}

/**
 * What happened at a stage, and after the latest, what comes next.
 * @param {Stage} stage
 * @param {Visit} visit
 */
export function account(stage, visit) {
  const [isOpen, isLatest] = [visit === underWay(), visit === visits().at(-1)];
  const badge = el('span', { class: `badge ${isOpen ? 'accent' : 'good'}` }, isOpen ? 'At the table' : visit.fight ? 'Played' : 'Passed');
  const ready = readyStages();
  const next = [...ready.slice(ready.indexOf(stage) + 1), ...ready].find((other) => !visitTo(other));
  const cures = stage.cures ?? draft.adventure.cures ?? true;
  const mending = cures ? (stage.rest ? 'Cures and rest' : 'Use cures') : stage.rest && 'Rest';
  const onward = isOpen
    ? [mending && button(mending, () => goOn(true), { class: 'primary' }), button(mending ? 'Go on without' : 'Go on', () => goOn(false))]
    : [next ? button(`Next: ${next.name}`, () => offerToStart(next), { class: 'primary' }) : el('strong', {}, 'The day is over.')];
  return el(
    'div',
    { class: 'stack account', id: isLatest && 'latest', 'data-failures': true },
    el('div', { class: 'row' }, badge, isOpen ? verdict : visit.verdict, visit.fight && el('a', { class: 'button quiet', href: visit.fight }, 'Open the fight')),
    isLatest && visit.lines && visit.lines.length > 0 && el('div', { class: 'log brief' }, visit.lines.map(line)),
    isLatest && el('div', { class: 'row' }, onward, button('Take back', takeBack, { class: 'quiet' })),
  );
}
