// Drawing a part of a page only when what it shows has changed, so that news for one part does not wipe another, nor
// take a control from under a finger.

import { fill } from '../dom.js';

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * @param {Element} part
 * @param {unknown} source all that the part is drawn from
 * @param {() => import('../dom.js').Child[]} make
 */
export function redraw(part, source, make) {
  const key = JSON.stringify(source);
  if (drawn.get(part) !== key) fill(part, make());
  drawn.set(part, key);
}
