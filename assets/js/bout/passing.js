// One device for two players. Each still plays by his own link, so the page never holds both sets.
// The other's link rides in the address's fragment, which is not sent to the server.

import { addressOf, pathOf } from '../client.js';
import { el } from '../dom.js';
import { onward } from './ways.js';

/** The other monk's token, if the device is being passed. */
export const partner = /^#pass=([\w-]+)$/.exec(location.hash)?.[1];

/** @param {string} link */
const token = (link) => pathOf(link).split('/').at(-1);

/**
 * @param {string} first
 * @param {string} second
 */
export const passingLink = (first, second) => `${onward(first)}#pass=${token(second)}`;

/** Replaces the page, so that the Back button does not lead to the other's orders. */
export function handOver() {
  if (partner) location.replace(addressOf(passingLink(`/g/${partner}`, location.href)));
}

/**
 * What stands in place of the page until the right player has it.
 * @param {string} name
 * @param {() => void} onTaken
 */
export function cover(name, onTaken) {
  return el(
    'main',
    { class: 'stack cover' },
    el('p', { class: 'eyebrow' }, 'Orders are secret'),
    el('h2', {}, `Pass the device to ${name}`),
    el('button', { id: 'take', class: 'primary', onclick: onTaken }, `I am ${name}`),
  );
}

/**
 * Both players watch the reading, so the holder's orders lie face down until he asks for them.
 * @param {Element} orders
 */
export function faceDown(orders) {
  const ontoggle = () => (folder.open ? folder.append(orders) : orders.remove());
  const folder = el('details', { ontoggle }, el('summary', {}, 'Show my orders'));
  return folder;
}
