// The form for one combatant, or a group.

import { check, field, form, given, input, options, signed, tick } from '../controls.js';
import { el, requoted } from '../dom.js';
import { book, isD20, shownAc, toPercent, toPoints } from './book.js';
import { choices } from './choices.js';
import { LABELS, reworded, standalone } from './labels.js';
import { powerList } from './power-list.js';

/**
 * @typedef {Record<string, any>} Entry A file's `[[combatant]]` table.
 * @typedef {(entries: Entry[]) => Promise<unknown>} Add Rejects if they are refused.
 */

/** @param {Entry} entry */
export const incompleteMark = ({ incomplete }) =>
  incomplete ? el('div', { class: 'small tone-notice' }, `Incomplete: ${requoted(String(incomplete))}`) : null;

/** These are kept in percent, and typed in the die's own points. */
const MODIFIERS = ['defense', 'cover'];

/** A page may hold several, and each needs its own ids. */
let sheets = 0;

/**
 * Keys that the form has no field for are kept as they are.
 * @param {Entry} entry
 * @param {string} verb
 * @param {Add} submit
 * @param {{inFight?: boolean}} [options] One who is fighting already cannot become several.
 */
export function sheet(entry, verb, submit, { inFight = false } = {}) {
  /** @type {Record<string, {value: string}>} */
  const controls = {};
  /** @param {string} key */
  function shown(key) {
    const text = [entry[key] ?? []].flat().join(key === 'damage' ? '/' : ', ');
    return MODIFIERS.includes(key) ? toPoints(text) : key === 'ac' && text ? String(shownAc(text)) : text;
  }
  /** @type {(key: string, attributes?: Record<string, unknown>) => HTMLElement} */
  const text = (key, attributes) =>
    field(LABELS[key], (controls[key] = input({ name: key, value: shown(key), ...attributes })));
  /** @type {(key: string) => HTMLElement} */
  const figure = (key) => (controls[key] = Object.assign(signed(LABELS[key], key), { value: shown(key) })).node;
  /** @type {(key: 'class' | 'tactic' | 'manoeuvre' | 'armor' | 'weapon' | 'rank', none: string, onchange?: () => unknown) => HTMLElement} */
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
    leader: tick(entry.leader === true, { name: 'leader' }),
    hidden: tick(entry.hidden === true, { name: 'hidden' }),
  };
  const powers = powerList(entry);
  const settled = tick(false, { name: 'incomplete' });
  const showUsual = () => void powers.showUsual(controls.class.value, controls.level.value.trim());
  const numeric = { inputmode: 'numeric' };
  const ascends = book.ascends_from !== null;
  const ability = (/** @type {string} */ key) => (isD20() ? text(key, { ...numeric, placeholder: 'score, 3–18' }) : figure(key));
  // An entry's own figure is shown under any book, so that it can be cleared.
  const attack = ['thac0', 'attack_bonus'].find(shown) ?? (isD20() && (ascends ? 'attack_bonus' : 'thac0'));
  // An enemy's name may be typed too.
  const targets = el('datalist', { id: `targets-${++sheets}` });
  choices().then((all) => targets.append(...options(all.target ?? [])));
  const fields = [
    text('name', { required: true, autocapitalize: 'words' }),
    text('side', { required: true, list: 'sides' }),
    !inFight && text('count', { ...numeric, placeholder: '1' }),
    choice('class', 'monster', showUsual),
    text('level', { ...numeric, oninput: showUsual }),
    text('hd', { placeholder: '4+1' }),
    text('hp', { ...(!Array.isArray(entry.hp) && numeric), placeholder: 'rolled' }),
    text('max_hp', { ...numeric, placeholder: 'unhurt' }),
    choice('tactic', 'usual (attack)'),
    // One that is written out as a row is kept as it is.
    typeof entry.manoeuvre !== 'object' && choice('manoeuvre', 'none'),
    choice('armor', '—', clearAc),
    ascends ? text('ac', numeric) : figure('ac'),
    figure('defense'),
    choice('weapon', '—', clearDamage),
    figure('weapon_plus'),
    text('damage', { placeholder: '1d3/1d3/1d6' }),
    attack && (attack === 'thac0' ? text(attack, { ...numeric, placeholder: 'by the table' }) : figure(attack)),
    ability('str'),
    ability('dex'),
    text('target', { placeholder: 'sensible', list: targets.id }),
  ];
  const placings = {
    from_behind: tick(entry.from_behind === true, { name: 'from_behind' }),
    out_of_reach: tick(entry.out_of_reach === true, { name: 'out_of_reach' }),
  };
  // He can be in only one of these places, so choosing one clears the others.
  const onchange = (/** @type {Event} */ { target }) => {
    const all = [controls.rank, ...Object.values(placings)];
    if (!all.some((it) => Object.is(it, target))) return;
    if (!Object.is(controls.rank, target)) controls.rank.value = '';
    for (const box of Object.values(placings)) box.checked &&= box === target;
  };
  const ground = el(
    'details',
    { onchange },
    el('summary', {}, 'Place and speed'),
    el(
      'div',
      { class: 'entry' },
      choice('rank', 'usual'),
      text('distance', { ...numeric, placeholder: inFight ? 'as now' : 'as his side' }),
      text('move', { ...numeric, placeholder: 'by armour' }),
      text('fly', { ...numeric, placeholder: 'cannot' }),
      text('cover', { ...numeric, placeholder: 'none' }),
    ),
    el('div', { class: 'row spread' }, Object.entries(placings).map(([key, box]) => check(LABELS[key], box))),
  );
  const defences = [
    // A table of saves by kind is kept as it is.
    typeof entry.save !== 'object' && text('save', { ...numeric, placeholder: 'by level' }),
    text('save_as', { placeholder: 'fighter 4' }),
    text('morale', { placeholder: isD20() ? '2–12' : '8, or 60%' }),
    text('immune', { placeholder: 'fire, asleep' }),
    text('resists', { placeholder: 'cold' }),
    text('magic_resistance', numeric),
    text('needs_plus', numeric),
    text('hurt_by', { placeholder: 'silver' }),
    text('tags', { placeholder: 'undead' }),
    text('weapon_kind', { placeholder: 'silver, or fire' }),
  ];
  const more = el('details', {}, el('summary', {}, 'Saves and defences'), el('div', { class: 'entry' }, defences));
  showUsual();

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

  async function save() {
    /** @type {Entry} */
    const edited = { ...entry, ...powers.edits() };
    for (const [key, control] of Object.entries(controls)) {
      const { value } = control;
      // A signed field puts a plus before a figure that had none, which is no edit.
      if (value === shown(key) || ('node' in control && value === `+${shown(key)}`)) continue;
      if (key === 'ac' && ascends && given(control) && Number(value) < 10) throw new Error('An ascending AC is 10 or more.');
      edited[key] = key === 'hp' && value.includes(',') ? value.split(',') : (MODIFIERS.includes(key) ? toPercent(value) : value.trim()) || undefined;
    }
    for (const [key, box] of Object.entries({ ...flags, ...placings })) {
      if (box.checked !== box.defaultChecked) edited[key] = box.checked || undefined;
    }
    // A dragon's or golem's hit dice are its full hit points, and follow them.
    const [full, wasFull] = [edited.max_hp ?? edited.hp, entry.max_hp ?? entry.hp];
    if (edited.hd === entry.hd && /^0\+/.test(entry.hd) && full && full !== wasFull) edited.hd = '0+hp';
    if (settled.checked) edited.incomplete = undefined;
    if (edited.weapon && edited.armed === false) edited.armed = undefined;
    return submit([edited]).catch(reworded((fault) => standalone(fault)));
  }
  const ticks = Object.entries(flags).map(([key, box]) => check(LABELS[key], box));
  return form(
    'stack',
    save,
    el('div', { class: 'entry', oninput: sayWhatCounts, onchange: sayWhatCounts }, fields),
    targets,
    outranked,
    entry.incomplete ? el('div', {}, incompleteMark(entry), check('I have checked its powers', settled)) : null,
    powers.node,
    ground,
    more,
    el('div', { class: 'row spread', onchange: sayWhatCounts }, ticks, el('button', { class: 'primary' }, verb)),
  );
}
