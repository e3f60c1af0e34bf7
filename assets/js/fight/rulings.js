// The game master's own powers: a call for a save, a known power, or one made up on the spot.

import { button, check, dialog, field, form, given, input, options, tick } from '../controls.js';
import { el, fill } from '../dom.js';
import { modifierField } from './book.js';
import { choices } from './choices.js';
import { list } from './view.js';

/** @import { Combatant, View } from './view.js' */
/** @typedef {(entry: import('../types.js').Ruling) => Promise<unknown>} Rule Sends a `gm` entry for those chosen. */

/**
 * Each kind of save, with the chances of these combatants: `45%` or `25–45%`, or on a d20 `needs 12`.
 * @param {Combatant[]} chosen
 */
function saves(chosen) {
  return Object.keys(chosen[0]?.figures?.saves ?? {}).map((kind) => {
    const chances = chosen.map(({ figures }) => (figures?.saves_need ?? figures?.saves)?.[kind] ?? 0);
    const [least, most] = [Math.min(...chances), Math.max(...chances)];
    const span = least === most ? least : `${least}–${most}`;
    return { kind, chance: chosen[0].figures?.saves_need ? `needs ${span}` : `${span}%` };
  });
}

/**
 * One tap calls for a save.
 * @param {Combatant[]} chosen
 * @param {Rule} rule
 */
export function saveButtons(chosen, rule) {
  return saves(chosen).map(({ kind, chance }) => {
    const control = button(kind, () => rule({ save: kind }), { 'aria-label': `Save against ${kind}, ${chance}` });
    control.append(' ', el('span', { class: 'small faint' }, chance));
    return control;
  });
}

/**
 * One of the rules' conditions, or a word of the game master's own. Whichever was given last counts.
 * @param {View} view
 * @param {HTMLElement} [none] An option for no condition.
 */
export function conditionFields(view, none) {
  const own = input({ name: 'condition', placeholder: 'blinded' });
  const listed = el('select', { onchange: () => (own.value = '') }, none, options(view.all_conditions ?? []));
  own.addEventListener('input', () => (listed.selectedIndex = given(own) ? -1 : 0));
  return {
    nodes: [field('Condition', listed), field('Or your own', own)],
    get value() {
      return given(own) ?? listed.value;
    },
  };
}

/**
 * @param {View} view
 * @param {Combatant[]} chosen
 * @param {Rule} rule
 */
export function powerDialog(view, chosen, rule) {
  const apply = (/** @type {object} */ entry) => rule(entry).then(() => box.close());
  const box = dialog(
    'A power',
    el('p', {}, `It strikes ${list(chosen.map(({ name }) => name)) || 'nobody'} at once.`),
    madeUp(view, chosen, apply),
    known(apply),
  );
}

/**
 * @param {View} view
 * @param {Combatant[]} chosen
 * @param {Rule} rule
 */
function madeUp(view, chosen, rule) {
  const none = (/** @type {string} */ label) => el('option', { value: '' }, label);
  const kinds = saves(chosen).map(({ kind, chance }) => el('option', { value: kind }, `${kind} ${chance}`));
  const suggested = el('datalist', { id: 'kinds' });
  choices().then(({ kind = [] }) => fill(suggested, options(kind)));
  const controls = {
    name: input({ name: 'name', placeholder: 'falling rocks', autofocus: true }),
    save: el('select', { name: 'save' }, none('no save'), kinds),
    save_bonus: modifierField('Bonus to save', 'save_bonus'),
    damage: input({ name: 'damage', placeholder: '3d6' }),
    kind: input({ name: 'kind', placeholder: 'fire', list: suggested.id }),
    heal: input({ name: 'heal', placeholder: '1d6+1' }),
    condition: conditionFields(view, none('none')),
    rounds: input({ name: 'rounds', placeholder: '2d4, or blank' }),
    to_hit: modifierField('To hit', 'to_hit'),
  };
  const [half, slay, flee] = ['saved', 'slay', 'flee'].map((name) => tick(false, { name }));
  const submit = () =>
    rule({
      power: {
        ...Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, given(control)])),
        // A power that states its own timing borrows nothing from a known power of the same name.
        when: 'item',
        saved: half.checked ? 'half' : undefined,
        slay: slay.checked || undefined,
        flee: flee.checked || undefined,
      },
    });
  const fields = [
    field('Called', controls.name),
    field('Save against', controls.save),
    controls.save_bonus.node,
    field('Damage', controls.damage),
    field('Of the kind', controls.kind),
    field('Healing', controls.heal),
    ...controls.condition.nodes,
    controls.to_hit.node,
    field('For rounds', controls.rounds),
  ];
  const ticks = el('div', { class: 'row' }, check('A save halves the damage', half), check('Slays', slay), check('Puts to flight', flee));
  return form('stack', submit, el('div', { class: 'entry' }, fields), ticks, suggested, el('button', { class: 'primary' }, 'Strike'));
}

/** @param {Rule} rule */
function known(rule) {
  const which = el('select', { name: 'power', required: true }, el('option', { value: '' }, '—'));
  choices().then(({ power = [] }) => which.append(...options(power)));
  const level = input({ name: 'level', inputmode: 'numeric', placeholder: 'if it matters' });
  const submit = () => rule({ power: which.value, level: given(level) });
  return form('entry', submit, field('Or a known power', which), field('At level', level), el('button', {}, 'Use it'));
}

/**
 * Sets the uses that one combatant has left, if any of his powers is limited.
 * @param {Combatant} combatant
 * @param {Rule} rule
 */
export function usesForm({ powers = [] }, rule) {
  const limited = powers.filter(({ uses }) => uses !== null);
  const labels = limited.map(({ name, left, uses }) => el('option', { value: name }, `${name} (${left} of ${uses})`));
  const which = el('select', { name: 'power' }, labels);
  const left = input({ name: 'uses', inputmode: 'numeric', required: true });
  const submit = () => rule({ power: which.value, uses: left.value });
  return limited.length > 0 && form('entry', submit, field('Power', which), field('Uses left', left), el('button', {}, 'Set uses'));
}
