// The game master's word on one combatant or several: wounds, spells, orders and secrets.

import { button, dialog, field, form, given, input, options, signed } from '../controls.js';
import { el, fill } from '../dom.js';
import { modifierField } from './book.js';
import { choices } from './choices.js';
import { chooser } from './chooser.js';
import { editDialog } from './edit.js';
import { POSTS } from './line/mover.js';
import { conditionFields, powerDialog, saveButtons, usesForm } from './rulings.js';
import { everyone, isPresent, list } from './view.js';

/** @import { Rule } from './rulings.js' */
/** @import { Act, View } from './view.js' */

/**
 * @param {View} view
 * @param {string[]} names Those ticked to begin with.
 * @param {{act: Act, rule: Act, base: string, followers: Set<(view: View) => void>}} table Its `followers` hear of each change.
 */
export function attend(view, names, { act, rule: submit, base, followers }) {
  const { node: boxes, chosen: who, update } = chooser(view, names);
  const [summary, uses, standing] = [el('summary'), el('div'), el('div', { class: 'row commands' })];
  const saves = el('div', { class: 'row saves', role: 'group', 'aria-label': 'Call for a save' });
  const trained = el('optgroup', { label: 'For fighters' });
  /** @type {Act} */
  const send = (action) => submit(action).then(() => box.close());
  /** @type {Rule} */
  const rule = (entry) => send({ type: 'gm', ...entry, who: who() });

  function refresh() {
    const ticked = new Set(who());
    const chosen = everyone(view).filter(({ name }) => ticked.has(name));
    const effects = new Set(chosen.flatMap((combatant) => combatant.effects.map(({ name }) => name)));
    const [hidden, byHand] = [chosen.every((it) => it.hidden), chosen.every((it) => it.by_hand)];
    const named = chosen.length > 4 ? `${chosen.length} combatants` : list(who()) || 'Nobody';
    const alone = chosen.length === 1 && chosen[0];
    fill(summary, named, el('span', { class: 'small faint' }, ' (choose others)'));
    fill(saves, saveButtons(chosen, rule));
    const shared = (chosen[0]?.manoeuvres ?? []).filter((name) => chosen.every((it) => it.manoeuvres?.includes(name)));
    fill(trained, options(shared, trained.closest('select')?.value));
    trained.hidden = shared.length === 0;
    fill(uses, alone && usesForm(alone, rule));
    fill(
      standing,
      button('A power…', () => powerDialog(view, chosen, rule)),
      alone && button('Edit…', () => editDialog(alone, { act, base }, () => box.close())),
      [...effects].map((name) => button(`End ${name}`, () => rule({ clear: name }))),
      chosen.some((it) => it.held || it.state === 'tied') && button('Set free', () => rule({ free: true })),
      button(byHand ? "Use the program's dice" : 'Use own dice', () => send({ type: 'dice', who: who(), by_hand: !byHand })),
      button(hidden ? 'Show to players' : 'Hide from players', () => send({ type: 'hide', who: who(), hidden: !hidden })),
      alone && alone.known_as && button(`Tell players the name ${alone.name}`, () => send({ type: 'unmask', who: who() })),
      chosen.some((it) => it.state === 'awaited') && button('Arrive now', () => rule({ rejoin: true })),
      chosen.some((it) => it.state === 'fled') && button('Come back', () => rule({ rejoin: true })),
      chosen.some(isPresent) && button('Leave the fight', () => rule({ leave: true }), { class: 'danger' }),
    );
  }
  refresh();

  const box = dialog(
    "Game master's word",
    el('details', { onchange: refresh, open: names.length === 0 }, summary, boxes),
    wounds(rule),
    el('div', { class: 'field' }, el('span', {}, 'Call for a save'), saves),
    standing,
    condition(view, rule),
    modifier(rule),
    order(view, trained, (entry) => send({ type: 'declare', ...entry, who: who() })),
    view.field && move(rule),
    uses,
  );

  // Another device may act while this is open.
  const follow = (/** @type {View} */ latest) => {
    if (latest === view) return;
    update((view = latest));
    refresh();
  };
  followers.add(follow);
  box.addEventListener('close', () => followers.delete(follow));
}

/** @param {Rule} rule */
function wounds(rule) {
  const amount = input({ name: 'damage', required: true, autofocus: true, placeholder: '7, or 2d6' });
  // Immunity and regeneration go by the kind, so a cause that names one chooses it.
  const kind = el('select', { name: 'kind' }, el('option', { value: '' }, 'plain'));
  choices().then((all) => kind.append(...options(all.kind ?? [])));
  const guessKind = () => {
    const words = label.value.toLowerCase().split(/\W+/);
    const named = [...kind.options].find(({ value }) => value && words.some((word) => word.startsWith(value)));
    if (named || kind.dataset.guessed) [kind.value, kind.dataset.guessed] = [named?.value ?? '', named ? 'yes' : ''];
  };
  const label = input({ name: 'label', placeholder: 'fireball', oninput: guessKind });
  const apply = (/** @type {string} */ word) =>
    amount.reportValidity() &&
    rule({ [word]: amount.value, label: given(label), kind: word === 'damage' ? given(kind) : undefined });
  const buttons = el(
    'div',
    { class: 'row' },
    el('button', { class: 'primary' }, 'Damage'),
    button('Heal', () => apply('heal')),
  );
  return form('entry', () => apply('damage'), field('Hit points', amount), field('Cause', label), field('Kind of harm', kind), buttons);
}

/** @param {Rule} rule */
function move(rule) {
  const posts = Object.entries(POSTS).map(([value, label]) => el('option', { value }, label));
  const post = el('select', { name: 'move' }, el('option', { value: '' }, 'as they stand'), posts);
  const feet = input({ name: 'distance', inputmode: 'numeric', placeholder: 'as now' });
  async function submit() {
    if (!given(post) && !given(feet)) throw new Error('Choose a place, or give the feet.');
    return rule({ move: given(post), distance: given(feet) });
  }
  return form('entry', submit, field('Move to', post), field('Feet from the enemy', feet), el('button', {}, 'Move'));
}

const duration = () => input({ name: 'rounds', inputmode: 'numeric', placeholder: 'until ended' });

/**
 * @param {View} view
 * @param {Rule} rule
 */
function condition(view, rule) {
  const [which, rounds] = [conditionFields(view), duration()];
  const lay = () => rule({ condition: which.value, rounds: given(rounds) });
  return form('entry', lay, which.nodes, field('Rounds', rounds), el('button', {}, 'Lay condition'));
}

/** @param {Rule} rule */
function modifier(rule) {
  const [label, rounds] = [input({ name: 'label', required: true, placeholder: 'bless' }), duration()];
  const [hit, beHit, grapple, save] = [
    modifierField('To hit', 'to_hit'),
    modifierField('To be hit', 'to_be_hit'),
    signed('Grappling %', 'grapple'),
    modifierField('To save', 'to_save'),
  ];
  const lay = () =>
    rule({
      label: label.value,
      to_hit: given(hit),
      to_be_hit: given(beHit),
      grapple: given(grapple),
      to_save: given(save),
      rounds: given(rounds),
    });
  return form(
    'entry',
    lay,
    hit.node,
    beHit.node,
    grapple.node,
    save.node,
    field('Modifier', label),
    field('Lasts, in rounds', rounds),
    el('button', {}, 'Lay modifier'),
  );
}

/**
 * @param {View} view
 * @param {HTMLElement} trained The manoeuvres that all the chosen have by their level.
 * @param {(entry: import('../types.js').Declare) => unknown} send
 */
function order(view, trained, send) {
  const manoeuvres = view.manoeuvres ?? [];
  const aimless = view.field ? ['flee', 'wait'] : ['wait'];
  const does = el('select', { name: 'does' }, options([...Object.keys(view.targets ?? {}), ...aimless, ...manoeuvres]), trained);
  const present = view.targets?.shoot ?? [];
  const target = el('select', { name: 'target' }, el('option', { value: '' }, 'as usual'), options(present));
  const isManoeuvre = () => manoeuvres.includes(does.value) || trained.contains(does.selectedOptions[0]);
  const deed = () => (isManoeuvre() ? { manoeuvre: does.value } : { does: does.value });
  const declare = () => send({ ...deed(), target: (!aimless.includes(does.value) && target.value) || undefined });
  return form('entry', declare, field('Order', does), field('Target', target), el('button', {}, 'Declare'));
}
