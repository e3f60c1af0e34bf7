// The bar that moves a fight on: the next round, or the roll that it waits for.

import { el, fill } from '../dom.js';
import { button, form, input } from './controls.js';

/** @import { Act, Prompt, View } from './view.js' */
/** @import { State } from '../client.js' */

/** @param {Prompt} prompt */
export function promptText({ purpose, dice, chance }) {
  const need = chance === null ? '' : `, needs ${chance} or less`;
  return [el('strong', {}, purpose), el('span', { class: 'faint' }, `Roll ${dice}${need}`)];
}

/**
 * Its controls last as long as the page, so a phone's keypad stays up from one roll to the next.
 * @param {{act: Act, undo: () => unknown, redo: () => unknown}} table
 */
export function actionBar({ act, undo, redo }) {
  /** @type {(label: string, key: string, onclick: (event: MouseEvent) => unknown) => HTMLButtonElement} */
  const keyed = (label, key, onclick) =>
    el('button', { type: 'button', onclick, 'aria-keyshortcuts': key }, label, el('kbd', { 'aria-hidden': true }, key));
  // The second click of a double click would be a second round.
  const play = keyed('Roll the round', 'R', (event) => event.detail > 1 || act({ type: 'round' }));
  play.classList.add('primary', 'play');
  const [back, forward] = [keyed('Undo', 'Z', undo), keyed('Redo', 'Y', redo)];

  const heading = el('h2', { 'aria-live': 'polite' });
  const asked = el('label', { class: 'asked', for: 'roll', 'aria-live': 'polite' });
  const total = input({ id: 'roll', inputmode: 'numeric', required: true, enterkeyhint: 'go' });
  const answer = () => {
    act({ type: 'roll', total: total.value });
    total.value = '';
  };
  const rolling = form(
    'row prompt',
    answer,
    asked,
    total,
    el('button', { class: 'primary' }, 'Enter'),
    button('Roll it', () => act({ type: 'roll' }), { title: 'The program makes this roll' }),
    button('Roll the rest', () => act({ type: 'finish' }), { title: 'The program finishes this round' }),
  );

  addEventListener('keydown', (event) => {
    const typing =
      event.target !== total &&
      event.target instanceof Element &&
      event.target.matches('input:not([type=checkbox]), select');
    const chord = event.ctrlKey || event.metaKey;
    // In a list, a letter picks from it.
    const anywhere = chord && event.key === 'Enter';
    if ((typing && !anywhere) || event.repeat || event.altKey || document.querySelector('dialog')) return;
    const keys = { r: chord ? undefined : play, z: event.shiftKey ? forward : back, y: forward };
    const control = anywhere ? play : keys[/** @type {keyof keys} */ (event.key.toLowerCase())];
    if (!control || control.hidden) return;
    event.preventDefault();
    control.click();
  });

  /** @param {State} state */
  function update({ view, can_undo, can_redo }) {
    const { round, verdict, prompt } = /** @type {View} */ (view);
    const title = verdict ?? `Round ${round}`;
    if (heading.textContent !== title) heading.textContent = title;
    const [wasRolling, hadFocus] = [!rolling.hidden, rolling.contains(document.activeElement)];
    [play.hidden, rolling.hidden] = [Boolean(verdict ?? prompt), !prompt];
    [back.disabled, forward.disabled] = [!can_undo, !can_redo];
    if (prompt) {
      fill(asked, promptText(prompt));
      total.placeholder = `${prompt.least}–${prompt.most}`;
      if (!wasRolling) total.focus();
    } else if (hadFocus) {
      // Not the button, or one Enter too many would play another round.
      heading.focus();
    }
  }
  heading.tabIndex = -1;
  rolling.hidden = true;
  return {
    node: el('div', { class: 'row bar' }, heading, play, rolling, el('div', { class: 'row steps' }, back, forward)),
    update,
  };
}
