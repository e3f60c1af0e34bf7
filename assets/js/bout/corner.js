// What a monk is asked in his corner, and the instructions that spare him the asking.

import { field } from '../controls.js';
import { el } from '../dom.js';
import { thinking } from './thinking.js';
import { order } from './units.js';
import { CORNERS } from './corners.js';

/** @import {Alternative, BoutPrompt, BoutView, CornerView} from '../types.js' */
/** @typedef {(action: import('../types.js').BoutAction) => Promise<unknown>} Act */

/** @type {Record<string, [string, string]>} */
const ANSWERS = {
  concede: ['Concede', 'Take the blow'],
  grab: ['Try the grab', 'Let it go'],
  return_blow: ['Strike back', 'Let it go'],
};
/** Milliseconds. A question may arrive under a finger that was falling on something else. */
const REACTION = 400;
const HABITS = { always: 'Always try', ask: 'Ask me', never: 'Never try' };
/** @type {[string, string, Record<string, string>][]} */
const INSTRUCTIONS = [
  [
    'changes',
    'Offer an order change',
    {
      never: 'Never',
      deadly: 'When the unit would kill me',
      hurt: 'When the unit would hurt me',
      always: 'In every unit',
    },
  ],
  [
    'concede',
    'Offer to concede',
    { never: 'Never: I fight to the death', deadly: 'Before a blow that would kill me', hurt: 'Before every blow' },
  ],
  ['grabs', 'Grabs', HABITS],
  ['return_blows', 'Return blows', HABITS],
];

/** @param {Alternative} alternative */
function forecast({ order: to, takes, deals, swept, sweeps }) {
  const effects = [
    swept ? 'swept' : takes > 0 ? `take ${takes}` : 'unhurt',
    deals > 0 && `deal ${deals}`,
    sweeps && 'sweep him',
  ];
  return `${to}: ${effects.filter(Boolean).join(', ')}`;
}

/**
 * The controls that answer a question put in the middle of a set.
 * @param {Exclude<BoutPrompt, {type: 'write'}>} prompt
 * @param {Act} act
 */
export function answers(prompt, act) {
  const controls = el('div', { class: 'stack arriving' }, answerControls(prompt, act));
  setTimeout(() => controls.classList.remove('arriving'), REACTION);
  return controls;
}

/**
 * @param {Exclude<BoutPrompt, {type: 'write'}>} prompt
 * @param {Act} act
 */
function answerControls(prompt, act) {
  if (prompt.type === 'decide') {
    const buttons = ANSWERS[prompt.question].map((text, place) =>
      el('button', { onclick: () => act({ type: 'answer', yes: place === 0 }) }, text),
    );
    return [el('div', { class: 'row' }, buttons)];
  }
  const keep = el('button', { onclick: () => act({ type: 'change', to: null }) }, `Keep ${prompt.keep.order}`);
  if (prompt.choices.length === 0) return [keep];
  const to = el(
    'select',
    { id: 'change' },
    prompt.choices.map((choice) => el('option', { value: choice.order }, forecast(choice))),
  );
  return [
    field('Change to (the result is if his order stands)', to),
    el(
      'div',
      { class: 'row' },
      el('button', { class: 'primary', onclick: () => act({ type: 'change', to: to.value }) }, 'Try the change'),
      keep,
    ),
  ];
}

/**
 * A set in its six slots. Unless labelled it is a monk's own, which nobody else has been sent.
 * @param {string[]} units
 * @param {number} [inHand] the place of the unit being read
 */
export function sealed(units, inHand, label = 'Your set') {
  const slot = (/** @type {string} */ unit, /** @type {number} */ place) =>
    el('li', {}, el('div', { 'aria-current': place === inHand }, el('small', {}, place + 1), order(unit)));
  return el('ol', { class: 'slots', 'aria-label': label }, units.map(slot));
}

/**
 * What the computer is doing, if it has a corner.
 * @param {BoutView} view
 */
export function presence({ computer, monks, phase }) {
  if (!computer || phase === 'over') return [];
  if (computer.against) return [thinking('The computer is playing both monks.', { class: 'small thinking' })];
  const { called: name, awaited } = monks[computer.corner];
  const who = `${name} (computer: ${computer.style})`;
  if (awaited) return [thinking(`${who} is thinking.`, { class: 'small thinking' })];
  return [el('p', { class: 'small faint' }, `${who} ${phase === 'writing' ? 'has sealed his set.' : 'is ready.'}`)];
}

/** @param {BoutView} view */
export function waiting({ computer, monks, phase }) {
  const people = CORNERS.filter((corner) => corner !== computer?.corner && !computer?.against);
  const names = people.filter((corner) => monks[corner].awaited).map((corner) => monks[corner].called);
  if (names.length === 0) return '';
  return `Waiting for ${names.join(' and ')} to ${phase === 'writing' ? 'write' : 'choose'}.`;
}

/** @param {BoutView} view */
export function ending({ monks, state, verdict }) {
  const bills = CORNERS.map((corner) => {
    const { called: name, dpt, bill } = monks[corner];
    return bill && el('p', {}, el('strong', {}, name), ` lost ${dpt - state.dpt[corner]} DPT: ${bill}.`);
  });
  return [el('p', { class: 'verdict' }, verdict), ...bills];
}

/**
 * @param {BoutView} view
 * @param {CornerView} you
 * @param {Act} act
 */
export function instructions(view, { standing }, act) {
  const offered = INSTRUCTIONS.filter(([key]) => key !== 'changes' || view.book.switches.order_changes);
  const selects = offered.map(([key, , choices]) => {
    const options = Object.entries(choices).map(([value, text]) => el('option', { value }, text));
    return el('select', { id: `standing-${key}`, name: key, onchange }, options);
  });
  function showSaved() {
    for (const select of selects) {
      select.value = standing[/** @type {keyof typeof standing} */ (select.name)];
      // To be asked always about conceding is to be asked before every blow.
      select.value ||= 'hurt';
    }
  }
  async function onchange() {
    const chosen = Object.fromEntries(selects.map(({ name, value }) => [name, value]));
    try {
      await act({ type: 'instruct', standing: { ...standing, ...chosen } });
    } catch (error) {
      showSaved();
      throw error;
    }
  }
  showSaved();
  return selects.map((select, place) => field(offered[place][1], select));
}
