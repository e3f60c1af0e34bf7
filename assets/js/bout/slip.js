// The order slip: a set is tapped or typed, and the server says what may go on it.

import { el, faults, fill } from '../dom.js';

/** @import {Act, Action, Draft} from './types.js' */

const UNITS = 6;
/** An unwritten unit is sent as a rest, which rules nothing out. */
const BLANK = 'R';
/** @type {[string, string[]][]} */
const GROUPS = [
  ['Kicks', ['kick']],
  ['Strikes', ['strike']],
  ['Blocks', ['hand_block', 'x_block', 'knee_block']],
  ['Moves', ['movement']],
];

/**
 * The legal order that is made of just these actions. Two strikes keep the sequence given.
 * @param {string[]} choices
 * @param {string[]} codes
 */
function find(choices, codes) {
  const sorted = codes.toSorted().join();
  return (
    choices.find((order) => order === codes.join('+')) ??
    choices.find((order) => order.split('+').sort().join() === sorted)
  );
}

/**
 * @param {Action[]} actions
 * @param {(set: string) => Promise<Draft>} check
 * @param {Act} act
 * @param {(write: (set: string) => void) => Element | false} adviser makes what may fill the slip for him
 * @param {string[]} [start] a withdrawn set, to go on from
 */
export function createSlip(actions, check, act, adviser, start = []) {
  let units = Array.from({ length: UNITS }, (_, place) => start[place] ?? '');
  let chosen = 0;
  /** @type {Draft} */
  let draft = { units: [], faults: [], warnings: [], choices: [] };
  /** Edits are made in turn, so that a quick tap is judged by the slip as it then stands. */
  let queue = Promise.resolve();

  const [slots, pad, notes] = [
    el('ol', { class: 'slots' }),
    el('div', { class: 'pad' }),
    el('div', { class: 'notes', 'aria-live': 'polite' }),
  ];
  const typed = el('input', {
    id: 'typed',
    class: 'orders',
    placeholder: 'FK SK JF RP R JB',
    autocomplete: 'off',
    autocapitalize: 'characters',
    spellcheck: 'false',
    maxlength: 300,
    oninput: () => edit(readTyped),
  });
  const seal = el('button', { id: 'seal', class: 'primary' }, 'Seal the set');

  /** @param {() => Promise<unknown>} change */
  function edit(change) {
    queue = queue.then(change).then(draw, (error) => fill(notes, faults(error)));
  }

  async function readTyped() {
    draft = await check(typed.value.replaceAll('_', BLANK));
    if (draft.choices.length === 0) return;
    const words = typed.value.trim().split(/\s+/);
    units = units.map((_, place) => (words[place] === '_' ? '' : (draft.units[place] ?? '')));
    chosen = units.includes('') ? units.indexOf('') : UNITS - 1;
  }

  async function readTapped() {
    typed.value = units
      .map((unit) => unit || '_')
      .join(' ')
      .replace(/( ?_)+$/, '');
    draft = await check(units.map((unit) => unit || BLANK).join(' '));
  }

  const codes = () => units[chosen].split('+').filter(Boolean);
  /** @param {string} code */
  const adding = (code) => find(draft.choices[chosen] ?? [], [...codes(), code]);
  /** A second tap doubles a strike, and takes anything else away. */
  const tapped = (/** @type {string} */ code) =>
    adding(code) ??
    (codes().includes(code)
      ? codes()
          .filter((it) => it !== code)
          .join('+')
      : undefined);

  /** @param {string} code */
  async function tap(code) {
    const order = tapped(code);
    if (order === undefined) return;
    units[chosen] = order;
    if (!actions.some((action) => adding(action.code)) && units.includes('')) chosen = units.indexOf('');
    await readTapped();
  }

  async function clear() {
    units[chosen] = '';
    await readTapped();
  }

  /** @param {Action} action */
  const key = ({ code, name }) =>
    el(
      'button',
      {
        type: 'button',
        id: `key-${code}`,
        'aria-pressed': codes().includes(code),
        disabled: tapped(code) === undefined,
        onclick: () => edit(() => tap(code)),
      },
      el('b', {}, code),
      ' ',
      el('span', {}, name),
    );

  /** @param {number} place */
  const choose = (place) => () => edit(async () => (chosen = place));

  function draw() {
    const warned = new Set(draft.warnings.map(({ unit }) => unit - 1));
    fill(
      slots,
      units.map((unit, place) =>
        el(
          'li',
          {},
          el(
            'button',
            {
              type: 'button',
              id: `slot-${place + 1}`,
              class: warned.has(place) ? 'warned' : null,
              'aria-current': place === chosen,
              'aria-label': `Unit ${place + 1}: ${unit || 'empty'}`,
              onclick: choose(place),
            },
            el('small', {}, place + 1),
            order(unit),
          ),
        ),
      ),
    );
    fill(
      pad,
      GROUPS.map(([title, kinds]) =>
        el(
          'div',
          { class: 'keys', role: 'group', 'aria-label': title },
          actions.filter(({ kind }) => kinds.includes(kind)).map(key),
        ),
      ),
      el(
        'div',
        { class: 'row spread' },
        el(
          'button',
          { type: 'button', id: 'clear', class: 'quiet', onclick: () => edit(clear) },
          `Clear unit ${chosen + 1}`,
        ),
        el('button', { type: 'button', id: 'next', onclick: choose((chosen + 1) % UNITS) }, 'Next unit ›'),
      ),
    );
    fill(
      notes,
      draft.faults.length > 0 && faults(draft),
      draft.warnings.map(({ unit, text }) => el('p', { class: 'banner small' }, `Unit ${unit}: ${text}`)),
    );
    const end = units.includes('concede') ? units.indexOf('concede') : UNITS;
    seal.disabled = draft.faults.length > 0 || units.slice(0, end).includes('');
  }

  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    edit(async () => seal.disabled || act({ type: 'seal', set: units.join(' ') }));
  }

  /** @param {string} set */
  function write(set) {
    typed.value = set;
    edit(readTyped);
    edit(async () => seal.focus());
  }

  edit(readTapped);
  const typing = el('label', { class: 'field' }, el('span', {}, 'Or type the six orders'), typed);
  return el('form', { class: 'stack slip', onsubmit: submit }, slots, pad, typing, notes, seal, adviser(write));
}

/**
 * An order that may break after a joining sign.
 * @param {string} unit
 */
export function order(unit) {
  return el(
    'span',
    { class: 'orders' },
    unit.split(/(?<=[+>/])/).flatMap((part) => [part, el('wbr')]),
  );
}
