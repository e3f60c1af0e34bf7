// What the ladder's page is told, and the pieces that its dialogs share.

import { dialog, form } from '../controls.js';
import { el } from '../dom.js';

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

/**
 * A dialog that holds one form.
 * @param {string} title
 * @param {string} verb
 * @param {Child[]} fields
 * @param {() => Promise<unknown>} submit The dialog closes if this succeeds.
 * @param {Child} [after] What follows the button.
 */
export function ask(title, verb, fields, submit, after) {
  const onsubmit = () => submit().then(() => box.close());
  const box = dialog(title, form('stack', onsubmit, fields, el('button', { class: 'primary' }, verb), after));
  return box;
}
