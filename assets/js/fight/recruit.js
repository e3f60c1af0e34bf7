// The ways to bring combatants in: a phrase, a form, a saved roster, a list to import, or a rolled party.

import { button, check, field, form, given, input, options, tick } from '../controls.js';
import { clearFailure, el, fill } from '../dom.js';
import { carried, isD20 } from './book.js';
import { byImport } from './import.js';
import { LABELS, reworded, standalone } from './labels.js';
import { partyRoller } from './roll-party.js';
import { rosterList } from './rosters.js';
import { sheet } from './sheet.js';

/** @import { Add, Entry } from './sheet.js' */

/**
 * @param {Add} add
 * @param {() => string[]} sides The names to suggest for a side.
 * @param {string} [usualSide] With one, every way has a side to show, and nobody's is guessed.
 */
export function recruiter(add, sides, usualSide) {
  const sideInput = (/** @type {string} */ placeholder) =>
    input({ name: 'side', list: 'sides', value: usualSide, required: Boolean(usualSide), placeholder });
  const suggested = el('datalist', { id: 'sides' });
  /** @type {Add} */
  const addKept = async (entries) => add(await carried(entries));
  const rosters = byRoster(addKept, sideInput('as saved'));
  const roller = partyRoller(add, sideInput('party'));
  const ways = {
    Phrase: byPhrase(add, sideInput('by class')),
    Form: byForm(add, usualSide),
    Roster: rosters.node,
    Import: byImport(addKept, sideInput('as listed')),
    'Roll a party': roller.node,
  };
  const tabs = Object.keys(ways).map((name) => button(name, () => choose(name)));
  /** @param {string} chosen */
  function choose(chosen) {
    Object.entries(ways).forEach(([name, way], nth) => {
      way.hidden = name !== chosen;
      tabs[nth].setAttribute('aria-pressed', String(name === chosen));
    });
    clearFailure();
    if (chosen === 'Roster') rosters.load();
    if (chosen === 'Roll a party') roller.load();
  }
  choose('Phrase');
  const onfocusin = () => suggested.replaceChildren(...options(sides()));
  const switcher = el('div', { class: 'segmented ways' }, tabs);
  return { node: el('div', { class: 'stack', onfocusin }, switcher, Object.values(ways), suggested) };
}

/** Where reinforcements come onto a field. */
export function arrival() {
  const [feet, behind] = [input({ name: 'distance', inputmode: 'numeric', placeholder: 'as their side' }), tick()];
  return {
    node: el('div', { class: 'entry' }, field('They arrive, feet from the enemy', feet), check('They come from behind', behind)),
    /** @param {Entry} entry */
    place: (entry) => ({
      ...entry,
      ...(given(feet) && { distance: given(feet) }),
      ...(behind.checked && { from_behind: true, rank: undefined, out_of_reach: undefined }),
    }),
  };
}

/**
 * @param {Add} add
 * @param {HTMLInputElement} side
 */
function byPhrase(add, side) {
  const phrase = input({ name: 'phrase', required: true, autofocus: true, placeholder: '8 orcs' });
  const [name, hidden] = [input({ name: 'name', placeholder: 'Orc', autocapitalize: 'words' }), tick()];
  /** Whatever is not the name or the side came from the phrase. */
  const inPhrase = reworded((fault) =>
    fault.field && !['name', 'side'].includes(fault.field.key ?? '')
      ? { ...fault, field: { ...fault.field, key: 'phrase', text: standalone(fault).message } }
      : fault,
  );
  async function submit() {
    const entry = { phrase: phrase.value, name: given(name), side: given(side), hidden: hidden.checked || undefined };
    await add([entry]).catch(inPhrase);
    // The next phrase may have been typed meanwhile.
    if (phrase.value !== entry.phrase) return;
    [phrase.value, name.value, hidden.checked] = ['', '', false];
    phrase.focus();
  }
  return form(
    'stack',
    submit,
    field('Class, then details', phrase),
    el(
      'p',
      { class: 'small faint' },
      'Name a monster, as in ',
      el('code', {}, '8 orcs'),
      '. A character needs hit points: ',
      el('code', {}, isD20() ? 'dwarf 3, hp 18, chain, shield, long sword +1, str 17' : 'fighter 5, hp 28, chain, shield, long sword +1, str +10'),
    ),
    el('div', { class: 'entry' }, field('Name', name), field('Side', side), el('button', { class: 'primary' }, 'Add')),
    check(LABELS.hidden, hidden),
  );
}

/**
 * Each combatant gets a blank form. Only the side is carried over.
 * @param {Add} add
 * @param {string} [usualSide]
 */
function byForm(add, usualSide) {
  const node = el('div');
  /** @param {string} [side] */
  function blank(side) {
    const submit = async (/** @type {Entry[]} */ entries) => {
      await add(entries);
      blank(entries[0].side);
      node.querySelector('input')?.focus();
    };
    fill(node, sheet({ side }, 'Add', submit));
  }
  blank(usualSide);
  return node;
}

/**
 * @param {Add} add
 * @param {HTMLInputElement} side
 */
function byRoster(add, side) {
  const rosters = rosterList(
    async (entries) =>
      side.reportValidity() && add(entries.map((entry) => ({ ...entry, side: given(side) ?? entry.side }))),
  );
  return { ...rosters, node: el('div', { class: 'stack' }, field('The side that they join', side), rosters.node) };
}
