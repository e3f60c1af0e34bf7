// The form for one combatant, or a group.

import { api } from '../client.js';
import { el } from '../dom.js';
import { check, field, form, given, input, options, signed, tick } from './controls.js';
import { LABELS, reworded, standalone } from './labels.js';

/**
 * @typedef {Record<string, any>} Entry A file's `[[combatant]]` table.
 * @typedef {(entries: Entry[]) => Promise<unknown>} Add Rejects if they are refused.
 */

/** @type {Promise<Record<string, string[]>> | undefined} */
let offered;

/** The words that the lists offer. After a failure, the next form asks again. */
function choices() {
  offered ??= api('GET', '/api/tools/choices').catch(() => {
    offered = undefined;
    return {};
  });
  return offered;
}

/**
 * Keys that the form has no field for are kept as they are.
 * @param {Entry} entry
 * @param {string} verb
 * @param {Add} submit
 */
export function sheet(entry, verb, submit) {
  /** @type {Record<string, {value: string}>} */
  const controls = {};
  const shown = (/** @type {string} */ key) => [entry[key] ?? []].flat().join(key === 'damage' ? '/' : ', ');
  /** @type {(key: string, attributes?: Record<string, unknown>) => HTMLElement} */
  const text = (key, attributes) =>
    field(LABELS[key], (controls[key] = input({ name: key, value: shown(key), ...attributes })));
  /** @type {(key: string) => HTMLElement} */
  const figure = (key) => (controls[key] = Object.assign(signed(LABELS[key], key), { value: shown(key) })).node;
  /** @type {(key: string, none: string, onchange?: () => unknown) => HTMLElement} */
  const choice = (key, none, onchange) => {
    const own = options([shown(key)].filter(Boolean), shown(key));
    const select = el('select', { name: key, onchange }, el('option', { value: '' }, none), own);
    choices().then((all) => select.append(...options((all[key] ?? []).filter((word) => word !== shown(key)))));
    return field(LABELS[key], (controls[key] = select));
  };

  // A figure outranks the armoury, so choosing from the armoury clears it.
  const clearAc = () => controls.armor.value && (controls.ac.value = '');
  const clearDamage = () => controls.weapon.value && (controls.damage.value = '');
  const flags = {
    shield: tick(entry.shield === true, { name: 'shield', onchange: clearAc }),
    armed: tick(entry.armed === true, { name: 'armed' }),
    hidden: tick(entry.hidden === true, { name: 'hidden' }),
  };
  const numeric = { inputmode: 'numeric' };
  const fields = [
    text('name', { required: true, autocapitalize: 'words' }),
    text('side', { required: true, list: 'sides' }),
    text('count', { ...numeric, placeholder: '1' }),
    choice('class', 'monster'),
    text('level', numeric),
    text('hd', { placeholder: '4+1' }),
    text('hp', { ...(!Array.isArray(entry.hp) && numeric), placeholder: 'rolled' }),
    text('max_hp', { ...numeric, placeholder: 'unhurt' }),
    choice('tactic', 'usual (attack)'),
    choice('armor', '—', clearAc),
    figure('ac'),
    figure('defense'),
    choice('weapon', '—', clearDamage),
    figure('weapon_plus'),
    text('damage', { placeholder: '1d3/1d3/1d6' }),
    figure('str'),
    figure('dex'),
    text('target', { placeholder: 'random' }),
    choice('rank', 'usual (front)'),
  ];

  const outranked = el('p', { class: 'small tone-notice', role: 'status' });
  function sayWhatCounts() {
    const { ac, armor, damage, weapon } = controls;
    const remarks = [
      given(ac) && (armor.value || flags.shield.checked) && 'The AC typed here counts, whatever the armour and shield.',
      given(damage) && weapon.value && 'The damage typed here counts, not the weapon’s own.',
    ];
    outranked.textContent = remarks.filter(Boolean).join(' ');
  }
  sayWhatCounts();

  function save() {
    const edited = { ...entry };
    for (const [key, { value }] of Object.entries(controls)) {
      // A signed field puts a plus before a figure that had none, which is no edit.
      if (value === shown(key) || value === `+${shown(key)}`) continue;
      edited[key] = key === 'hp' && value.includes(',') ? value.split(',') : value.trim() || undefined;
    }
    for (const [key, box] of Object.entries(flags)) {
      if (box.checked !== box.defaultChecked) edited[key] = box.checked || undefined;
    }
    // A dragon's or golem's hit dice are its full hit points, and follow them.
    const [full, wasFull] = [edited.max_hp ?? edited.hp, entry.max_hp ?? entry.hp];
    if (edited.hd === entry.hd && /^0\+/.test(entry.hd) && full && full !== wasFull) edited.hd = '0+hp';
    if (edited.weapon && edited.armed === false) edited.armed = undefined;
    return submit([edited]).catch(reworded((fault) => standalone(fault)));
  }
  const ticks = Object.entries(flags).map(([key, box]) => check(LABELS[key], box));
  return form(
    'stack',
    save,
    el('div', { class: 'entry', oninput: sayWhatCounts, onchange: sayWhatCounts }, fields),
    outranked,
    el('div', { class: 'row spread', onchange: sayWhatCounts }, ticks, el('button', { class: 'primary' }, verb)),
  );
}
