// A bout by link: sending one's own, and pasting the friend's.

import { IS_SERVED, addressOf, api, pathOf } from '../client.js';
import { button, field, form, input } from '../controls.js';
import { el, fill, toast } from '../dom.js';
import { copy } from '../share.js';
import { other } from './corners.js';

/** @import {BoutView} from '../types.js' */

const base = `/api${pathOf()}`;

/**
 * @param {string} label
 * @param {(text: string) => Promise<unknown>} open
 */
export function pasteBox(label, open) {
  const box = input({ id: 'pasted', required: true, placeholder: 'Paste it here' });
  const submit = () => open(box.value).then(() => (box.value = ''));
  return form('stack', submit, field(label, box), el('div', {}, el('button', {}, 'Open the link')));
}

/**
 * A link, and each way of getting it to someone.
 * @param {string} label
 * @param {string} code
 */
function sender(label, code) {
  const url = new URL(addressOf(`/link#${code}`), location.href).href;
  const address = el('input', { readonly: true, value: url, onfocus: () => address.select() });
  const picture = el('div', { class: 'qr', hidden: true });
  const canShare = 'share' in navigator;
  // optional: without a share sheet, the link is copied.
  const share = () => navigator.share({ url }).catch((error) => (error.name === 'AbortError' ? undefined : copy(address)));
  async function showCode() {
    const src = `data:image/svg+xml,${encodeURIComponent(await api('POST', `${base}/qr`, { link: url }))}`;
    fill(picture, el('img', { src, alt: 'The link as a QR code' }));
    picture.hidden = !picture.hidden;
  }
  return el(
    'div',
    { class: 'stack' },
    field(label, address),
    el(
      'div',
      { class: 'row' },
      canShare && button('Send', share, { class: 'primary' }),
      button('Copy link', () => copy(address), { class: canShare ? null : 'primary' }),
      button('QR code', showCode),
    ),
    picture,
    IS_SERVED &&
      el('p', { class: 'small faint' }, 'If your friend cannot reach this address, he can paste the link under “Open a link” in his own affray.'),
  );
}

/**
 * What a player does while it is not his move.
 * @param {BoutView} view
 */
export function exchange({ post, monks, phase }) {
  if (!post?.code) return [];
  const friend = post.answered ? monks[other(post.corner)].called : 'your friend';
  if (phase === 'over') return [sender(`Send this last link, so that ${friend} sees the end`, post.code)];
  async function open(/** @type {string} */ link) {
    const { note } = await api('POST', `${base}/links`, { link });
    if (note) toast(note);
  }
  return [
    sender(`Send this link to ${friend}`, post.code),
    el('p', { class: 'small faint' }, 'It stays here until he answers, and sending it twice does no harm.'),
    pasteBox('Open his answer in this browser, or paste it', open),
  ];
}

/** By link nobody is asked anything in mid-set. */
export function writtenChoices() {
  const example = (/** @type {string} */ typed, /** @type {string} */ meaning) => el('li', {}, el('code', {}, typed), ` ${meaning}`);
  return el(
    'details',
    { class: 'small' },
    el('summary', {}, 'Changes, grabs and conceding are typed beforehand'),
    el(
      'ul',
      {},
      example('FK>HB', 'tries to change the kick to a block, if the book allows changes.'),
      example('HB/concede', 'gives up rather than take a blow in that unit.'),
      example('HB/nograb', 'passes up a grab.'),
      example('HB/noreturn', 'passes up a return blow.'),
    ),
  );
}

/** For any finished bout. */
export function watchLink() {
  const place = el('div');
  const make = async () => fill(place, sender('Anyone can watch the bout by this link', (await api('GET', `${base}/watch-link`)).code));
  fill(place, button('Share it as a link to watch', make));
  return place;
}

/** The friend may ask for the rematch first. */
export const rematchNote = () =>
  el('p', { class: 'small faint' }, 'A rematch is a new challenge. If your friend sends one first, ', el('a', { href: '/link' }, 'open his link'), ' instead.');
