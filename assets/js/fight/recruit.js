// The ways to bring combatants in: a phrase, a form, a saved roster, or a list to import.

import { api } from '../client.js';
import { el, fill } from '../dom.js';
import { attempt, button, check, field, form, input, options, signed } from './controls.js';
import { byImport } from './import.js';
import { picker } from './pick.js';
import { list } from './view.js';

/**
 * @typedef {Record<string, any>} Entry A file's `[[combatant]]` table.
 * @typedef {(entries: Entry[]) => Promise<unknown>} Add Rejects if they are refused.
 */

/**
 * @param {Add} add
 * @param {() => string[]} sides The names to suggest for a side.
 * @param {string} [usualSide]
 */
export function recruiter(add, sides, usualSide) {
  const trouble = el('div');
  const tryAdding = (/** @type {Entry[]} */ entries) => attempt(trouble, () => add(entries));
  const suggested = el('datalist', { id: 'sides' });
  const rosters = byRoster(tryAdding);
  const ways = {
    Phrase: byPhrase(tryAdding, usualSide),
    Form: sheet({ side: usualSide }, 'Add', tryAdding),
    Roster: rosters.node,
    Import: byImport(tryAdding, rosters.load),
  };
  const tabs = Object.keys(ways).map((name) => button(name, () => choose(name)));
  /** @param {string} chosen */
  function choose(chosen) {
    Object.entries(ways).forEach(([name, way], nth) => {
      way.hidden = name !== chosen;
      tabs[nth].setAttribute('aria-pressed', String(name === chosen));
    });
    fill(trouble);
  }
  choose('Phrase');
  const onfocusin = () => suggested.replaceChildren(...options(sides()));
  return {
    node: el(
      'div',
      { class: 'stack', onfocusin },
      el('div', { class: 'segmented ways' }, tabs),
      Object.values(ways),
      suggested,
      trouble,
    ),
  };
}

/**
 * @param {(entries: Entry[]) => Promise<boolean>} add
 * @param {string} [usualSide]
 */
function byPhrase(add, usualSide) {
  const phrase = input({ required: true, autofocus: true, placeholder: '6 x monster 1, ac 6, d6' });
  const [name, side] = [
    input({ placeholder: 'Orc', autocapitalize: 'words' }),
    input({ list: 'sides', value: usualSide, placeholder: 'party or monsters' }),
  ];
  const hidden = el('input', { type: 'checkbox' });
  async function submit() {
    const entry = {
      phrase: phrase.value,
      name: name.value.trim() || undefined,
      side: side.value.trim() || undefined,
      hidden: hidden.checked || undefined,
    };
    if (!(await add([entry]))) return;
    phrase.value = name.value = '';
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
      el('code', {}, 'fighter 5, hp 28, chain, shield, long sword +1, str +10'),
    ),
    el('div', { class: 'entry' }, field('Name', name), field('Side', side), el('button', { class: 'primary' }, 'Add')),
    check('Hidden from the players', hidden),
  );
}

/**
 * A form for one entry. Keys that it has no field for are kept as they are.
 * @param {Entry} entry
 * @param {string} verb
 * @param {(entries: Entry[]) => Promise<boolean>} submit
 */
export function sheet(entry, verb, submit) {
  /** @type {Record<string, {value: string}>} */
  const controls = {};
  const shown = (/** @type {string} */ key) => [entry[key] ?? []].flat().join(key === 'damage' ? '/' : ', ');
  /** @type {(key: string, label: string, attributes?: Record<string, unknown>) => HTMLElement} */
  const text = (key, label, attributes) => field(label, (controls[key] = input({ value: shown(key), ...attributes })));
  /** @type {(key: string, label: string) => HTMLElement} */
  const figure = (key, label) => (controls[key] = Object.assign(signed(label), { value: shown(key) })).node;
  /** @type {(key: string, label: string, none: string) => HTMLElement} */
  const choice = (key, label, none) => {
    const select = el(
      'select',
      {},
      el('option', { value: '' }, none),
      options([shown(key)].filter(Boolean), shown(key)),
    );
    choices.then((all) => select.append(...options((all[key] ?? []).filter((word) => word !== shown(key)))));
    return field(label, (controls[key] = select));
  };
  const numeric = { inputmode: 'numeric' };
  const flags = {
    shield: el('input', { type: 'checkbox', checked: entry.shield === true }),
    armed: el('input', { type: 'checkbox', checked: entry.armed === true }),
    hidden: el('input', { type: 'checkbox', checked: entry.hidden === true }),
  };
  const fields = [
    text('name', 'Name', { required: true, autocapitalize: 'words' }),
    text('side', 'Side', { required: true, list: 'sides' }),
    text('count', 'How many', { ...numeric, placeholder: '1' }),
    choice('class', 'Class', 'monster'),
    text('level', 'Level', numeric),
    text('hd', 'Or hit dice', { placeholder: '4+1' }),
    text('hp', 'Hit points', { ...numeric, placeholder: 'rolled' }),
    text('max_hp', 'Out of', { ...numeric, placeholder: 'unhurt' }),
    choice('tactic', 'Tactic', 'usual (attack)'),
    choice('armor', 'Armour', '—'),
    figure('ac', 'Or AC'),
    figure('defense', 'Defence %'),
    choice('weapon', 'Weapon', '—'),
    figure('weapon_plus', 'Weapon plus'),
    text('damage', 'Or damage', { placeholder: '1d3/1d3/1d6' }),
    figure('str', 'Strength %'),
    figure('dex', 'Dexterity %'),
    text('target', 'Goes for', { placeholder: 'random' }),
    choice('rank', 'Rank', 'usual (front)'),
  ];

  async function save() {
    const edited = { ...entry };
    for (const [key, { value }] of Object.entries(controls)) {
      // A signed field puts a plus before a figure that had none, which is no edit.
      if (value === shown(key) || value === `+${shown(key)}`) continue;
      edited[key] = key === 'hp' && value.includes(',') ? value.split(',') : value.trim() || undefined;
    }
    for (const [key, box] of Object.entries(flags)) {
      if (box.checked !== box.defaultChecked) edited[key] = box.checked || undefined;
    }
    if (await submit([edited])) controls.name.value = '';
  }
  const foot = el(
    'div',
    { class: 'row spread' },
    check('Shield', flags.shield),
    check('Armed monster', flags.armed),
    check('Hidden from the players', flags.hidden),
    el('button', { class: 'primary' }, verb),
  );
  return form('stack', save, el('div', { class: 'entry' }, fields), foot);
}

/** @type {Promise<Record<string, string[]>>} */
const choices = api('GET', '/api/tools/choices').catch(() => ({}));

/** @param {(entries: Entry[]) => Promise<boolean>} add */
function byRoster(add) {
  const node = el('div', { class: 'stack' });
  /** @param {{name: string, combatants: Entry[]}} roster */
  function row({ name, combatants }) {
    const members = combatants.map((it) =>
      it.max_hp > it.hp ? `${it.name} (${it.hp}/${it.max_hp})` : String(it.name),
    );
    const forget = () =>
      confirm(`Delete the roster “${name}”?`) &&
      api('DELETE', `/api/rosters/${encodeURIComponent(name)}`).finally(load);
    const summary = list(members.length > 8 ? [...members.slice(0, 3), `${members.length - 3} more`] : members);
    const picking = el('div');
    const pick = () => fill(picking, !picking.hasChildNodes() && picker(combatants, add));
    const heading = el(
      'div',
      { class: 'listed' },
      el('div', {}, el('strong', {}, name), el('div', { class: 'small faint' }, summary)),
      button('Pick', pick, { class: 'quiet', 'aria-label': `Pick from ${name}` }),
      button('Add', () => add(combatants), { 'aria-label': `Add ${name}` }),
      button('Delete', forget, { class: 'quiet danger', 'aria-label': `Delete ${name}` }),
    );
    return el('div', {}, heading, picking);
  }
  async function load() {
    const none = el('p', { class: 'faint' }, 'No rosters yet. Import a list, or save a side from a fight’s Export.');
    const found = await api('GET', '/api/rosters').catch((error) => ({ error }));
    fill(node, found.error?.message ?? (found.rosters.length > 0 ? found.rosters.map(row) : none));
  }
  load();
  return { node, load };
}
