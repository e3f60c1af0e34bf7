// The bar that moves a fight on: the next round, or the roll that it waits for.

import { button, form, input } from '../controls.js';
import { el, fill, showFailure } from '../dom.js';

/** @import { RollPrompt } from '../types.js' */
/** @import { Act, State } from './view.js' */

/** @param {RollPrompt} prompt */
export function promptText({ purpose, dice, chance, needs }) {
  const need = needs ? `, needs ${needs} or more` : chance === null ? '' : `, needs ${chance} or less`;
  return [el('strong', {}, purpose), el('span', { class: 'faint' }, `Roll ${dice}${need}`)];
}

/** @param {import('./view.js').View} view */
export const roundTitle = ({ verdict, round, turn }) => verdict ?? [`Round ${round}`, turn && el('small', {}, ` ${turn}`)];

/**
 * Its controls last as long as the page, so a phone's keypad stays up from one roll to the next.
 * @param {{act: Act, undo: () => Promise<unknown>, redo: () => Promise<unknown>}} table
 */
export function actionBar({ act, undo, redo }) {
  const heading = el('h2', { 'aria-live': 'polite', tabindex: -1 });
  const asked = el('label', { class: 'asked', for: 'roll', 'aria-live': 'polite' });
  const total = input({ id: 'roll', inputmode: 'numeric', required: true, enterkeyhint: 'go' });

  /** A half-typed roll is for the prompt that this request leaves behind, so it is cleared. */
  const afresh = (/** @type {() => Promise<unknown>} */ request) => () => {
    total.value = '';
    return request();
  };
  const commands = { r: () => act({ type: 'round' }), z: afresh(undo), y: afresh(redo) };
  /** @type {(label: string, key: keyof commands) => HTMLButtonElement} */
  const keyed = (label, key) => {
    const control = button(label, commands[key], { 'aria-keyshortcuts': key.toUpperCase() });
    control.append(el('kbd', { 'aria-hidden': true }, key.toUpperCase()));
    return control;
  };
  const [play, back, forward] = [keyed('Roll the round', 'r'), keyed('Undo', 'z'), keyed('Redo', 'y')];
  play.classList.add('primary', 'play');
  const undoes = el('span', { id: 'undoes', class: 'small faint undoes' });
  back.setAttribute('aria-describedby', undoes.id);

  async function answer() {
    const typed = total.value;
    total.value = '';
    await act({ type: 'roll', total: typed }).catch((error) => {
      total.value ||= typed;
      total.select();
      throw error;
    });
  }
  /** @type {(label: string, type: 'roll' | 'finish', title: string) => HTMLElement} */
  const byProgram = (label, type, title) => button(label, afresh(() => act({ type })), { title });
  // The next roll may be typed before the answer to this one is back.
  const entering = form('row entering', answer, total, el('button', { class: 'primary' }, 'Enter'));
  entering.toggleAttribute('data-repeats');
  const rolling = el(
    'div',
    { class: 'row prompt', hidden: true },
    asked,
    entering,
    byProgram('Roll it', 'roll', 'The program makes this roll'),
    byProgram('Roll the rest', 'finish', 'The program finishes this round'),
  );

  // A click takes no focus, or the Enter after the next typed roll would press the same button again.
  const onmousedown = (/** @type {Event} */ event) =>
    event.target instanceof Element && event.target.closest('button') && event.preventDefault();
  const afterwards = el('p', { class: 'small faint' }, 'To cure or tie someone now, give the order, and then roll the round.');
  const parts = [heading, afterwards, play, rolling, undoes, el('div', { class: 'row steps' }, back, forward)];
  const node = el('div', { class: 'row bar', 'data-failures': true, onmousedown }, parts);

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const { target, key } = event;
    const inField = target !== total && target instanceof Element && target.matches('input:not([type=checkbox]), select');
    const chord = event.ctrlKey || event.metaKey;
    // In a list, a letter picks from it.
    const anywhere = chord && key === 'Enter';
    if ((inField && !anywhere) || event.repeat || event.altKey || document.querySelector('dialog[open]')) return;
    // A digit is the start of a roll, wherever the focus was. With none awaited, its Enter must press nothing.
    if (/^\d$/.test(key) && !chord) return (rolling.hidden ? heading : total).focus();
    const letter = key.toLowerCase();
    if (anywhere || (letter === 'r' && !chord)) {
      if (!play.hidden) play.click();
    } else if (letter === 'z' || letter === 'y') {
      const [control, command] = letter === 'y' || event.shiftKey ? [forward, commands.y] : [back, commands.z];
      if (!control.disabled) command().catch((error) => showFailure(control, error));
    } else return;
    event.preventDefault();
  }
  addEventListener('keydown', onKey);
  // A save that was called for in a dialog could not take the focus until the dialog had given it back.
  addEventListener('close', () => setTimeout(() => rolling.hidden || total.focus()), true);

  /** @param {State} state */
  function update({ view, can_undo, can_redo, undo_what, redo_what }) {
    const { verdict, aftermath, prompt } = view;
    const title = el('span', {}, roundTitle(view));
    if (heading.textContent !== title.textContent) fill(heading, [...title.childNodes]);
    heading.classList.toggle('ended', Boolean(verdict));
    const [wasRolling, hadFocus] = [!rolling.hidden, rolling.contains(document.activeElement)];
    [play.hidden, rolling.hidden] = [Boolean(prompt ?? (verdict && !aftermath)), !prompt];
    afterwards.hidden = !verdict || Boolean(aftermath) || Boolean(prompt);
    [back.disabled, forward.disabled] = [!can_undo, !can_redo];
    back.title = undoes.textContent = can_undo && undo_what ? `Undo takes back ${undo_what}` : '';
    forward.title = can_redo && redo_what ? `Redo brings back ${redo_what}` : '';
    if (prompt) {
      fill(asked, promptText(prompt));
      total.placeholder = `${prompt.least}–${prompt.most}`;
      if (!wasRolling) total.focus();
    } else if (wasRolling) {
      total.value = '';
      // The button must not get the focus, or one Enter too many would play another round.
      if (hadFocus) heading.focus();
    }
  }
  return { node, update };
}
