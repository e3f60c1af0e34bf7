// The game master's word on one combatant or several: wounds, spells, orders and secrets.

import { el, fill } from '../dom.js';
import { button, check, dialog, field, form, given, input, options, signed, tick } from './controls.js';
import { everyone, isPresent, list } from './view.js';

/** @import { Act, View } from './view.js' */

/**
 * @param {View} view
 * @param {string[]} names Those ticked to begin with.
 * @param {Act} act Rejects if the action is refused.
 */
export function attend(view, names, act) {
  const all = everyone(view);
  const boxes = all.map(({ name }) => tick(names.includes(name), { value: name }));
  const who = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const [summary, standing] = [el('summary'), el('div', { class: 'row' })];
  const send = (/** @type {object} */ action) => act({ ...action, who: who() }).then(() => box.close());
  const rule = (/** @type {object} */ entry) => send({ type: 'gm', ...entry });

  function refresh() {
    const chosen = all.filter(({ name }) => who().includes(name));
    const effects = new Set(chosen.flatMap((combatant) => combatant.effects.map(({ name }) => name)));
    const [hidden, byHand] = [chosen.every((it) => it.hidden), chosen.every((it) => it.by_hand)];
    const named = chosen.length > 4 ? `${chosen.length} combatants` : list(who()) || 'Nobody';
    fill(summary, named, el('span', { class: 'small faint' }, ' (choose others)'));
    fill(
      standing,
      [...effects].map((name) => button(`End ${name}`, () => rule({ clear: name }))),
      chosen.some((it) => it.held || it.state === 'tied') && button('Set free', () => rule({ free: true })),
      button(byHand ? "Use the program's dice" : 'Use own dice', () => send({ type: 'dice', by_hand: !byHand })),
      button(hidden ? 'Show to players' : 'Hide from players', () => send({ type: 'hide', hidden: !hidden })),
      button('Leave the fight', () => rule({ leave: true }), { class: 'danger' }),
    );
  }
  refresh();

  const picker = el(
    'details',
    { onchange: refresh, open: names.length === 0 },
    summary,
    el(
      'div',
      { class: 'picks' },
      all.map((it, nth) => check(isPresent(it) ? it.name : `${it.name} (${it.state})`, boxes[nth])),
    ),
  );
  const box = dialog(
    "Game master's word",
    picker,
    wounds(rule),
    condition(view, rule),
    modifier(rule),
    order(view, send),
    standing,
  );
}

/** @typedef {(entry: object) => unknown} Send */

/** @param {Send} rule */
function wounds(rule) {
  const amount = input({ name: 'damage', required: true, autofocus: true, placeholder: '7, or 2d6' });
  const label = input({ name: 'label', placeholder: 'fireball' });
  const apply = (/** @type {string} */ word) =>
    amount.reportValidity() && rule({ [word]: amount.value, label: given(label) });
  const buttons = el(
    'div',
    { class: 'row' },
    el('button', { class: 'primary' }, 'Damage'),
    button('Heal', () => apply('heal')),
  );
  return form('entry', () => apply('damage'), field('Hit points', amount), field('Cause', label), buttons);
}

const duration = () => input({ name: 'rounds', inputmode: 'numeric', placeholder: 'until ended' });

/**
 * @param {View} view
 * @param {Send} rule
 */
function condition(view, rule) {
  const [which, rounds] = [el('select', {}, options(view.conditions ?? [])), duration()];
  const lay = () => rule({ condition: which.value, rounds: given(rounds) });
  return form('entry', lay, field('Condition', which), field('Rounds', rounds), el('button', {}, 'Lay condition'));
}

/** @param {Send} rule */
function modifier(rule) {
  const [label, rounds] = [input({ name: 'label', required: true, placeholder: 'bless' }), duration()];
  const [hit, beHit, grapple] = [
    signed('To hit %', 'to_hit'),
    signed('To be hit %', 'to_be_hit'),
    signed('Grappling %', 'grapple'),
  ];
  const lay = () =>
    rule({
      label: label.value,
      to_hit: given(hit),
      to_be_hit: given(beHit),
      grapple: given(grapple),
      rounds: given(rounds),
    });
  return form(
    'entry',
    lay,
    hit.node,
    beHit.node,
    grapple.node,
    field('Modifier', label),
    field('Lasts, in rounds', rounds),
    el('button', {}, 'Lay modifier'),
  );
}

/**
 * @param {View} view
 * @param {Send} send
 */
function order(view, send) {
  const does = el('select', { name: 'does' }, options([...Object.keys(view.targets ?? {}), 'wait']));
  const present = view.targets?.shoot ?? [];
  const target = el('select', { name: 'target' }, el('option', { value: '' }, 'as usual'), options(present));
  const declare = () =>
    send({ type: 'declare', does: does.value, target: (does.value !== 'wait' && target.value) || undefined });
  return form('entry', declare, field('Order', does), field('Target', target), el('button', {}, 'Declare'));
}
