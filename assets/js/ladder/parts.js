// What the ladder's page is told, and the pieces that its dialogs share.

import { el, fill } from '../dom.js';

/**
 * The ladder on the day shown, and the ways to change it.
 * @typedef {object} Page
 * @property {import('../types.js').LadderView} ladder
 * @property {import('../types.js').ArenaOffers} offered
 * @property {(route: string, body: object) => Promise<void>} send Posts to the ladder, and shows it afresh.
 * @property {(game: number) => Promise<void>} callOff By its id, since a monk may be in another challenge by now.
 * @property {(entry: object) => Promise<void>} enter Sends an entry for the day shown.
 * @property {(work: (today: Page) => unknown) => () => Promise<unknown>} onTheDay Makes a handler that works on the
 *   ladder of the day in the box, which may have been typed since the page was drawn.
 */
/** @typedef {import('../dom.js').Child} Child */
/** @typedef {(work: () => Promise<unknown>) => Promise<void>} Attempt */

/**
 * Opens a dialog. Work given to `attempt` closes it, if it succeeds.
 * @param {string} title
 * @param {(attempt: Attempt) => (Child | Child[])[]} contents
 */
export function dialog(title, contents) {
  const box = el('dialog', { 'aria-label': title, onclose: () => box.remove() });
  /** @type {Attempt} */
  const attempt = (work) => work().then(() => box.close());
  const heading = el('div', { class: 'row spread heading' }, el('h2', {}, title), button('Close', () => box.close(), 'quiet'));
  fill(box, el('div', { class: 'stack' }, heading, ...contents(attempt)));
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * A dialog that holds one form.
 * @param {string} title
 * @param {string} verb
 * @param {Child[]} fields
 * @param {() => Promise<unknown>} submit
 */
export function ask(title, verb, fields, submit) {
  dialog(title, (attempt) => {
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      return attempt(submit);
    };
    return [el('form', { class: 'stack', onsubmit }, fields, el('button', { class: 'primary' }, verb))];
  });
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {string} [kind]
 * @param {string} [label] for a screen reader, where the text alone is one of many alike
 */
export const button = (text, onclick, kind, label) =>
  el('button', { type: 'button', class: kind, onclick, 'aria-label': label }, text);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export const field = (label, control) => el('label', { class: 'field' }, el('span', {}, label), control);

/**
 * @param {string} heading
 * @param {...(Child | Child[])} contents
 */
export const card = (heading, ...contents) =>
  el('section', { class: 'card', 'aria-label': heading }, el('h2', {}, heading), ...contents);
