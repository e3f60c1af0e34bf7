// Where a friend's link lands: a challenge to take up, a move for a bout that is kept here, or a bout to watch.

import { addressOf, api } from '../client.js';
import { button, form } from '../controls.js';
import { card, el, faults, fill, masthead } from '../dom.js';
import { copy } from '../share.js';
import { leaveFor } from './leave.js';
import { monkForm } from './monk.js';
import { pasteBox } from './post.js';
import { TERMS_IN_WORDS } from './terms.js';

/** @import {ArenaOffers, OpenedLink} from '../types.js' */

const main = el('main', { class: 'narrow stack' });

/** @param {string} link */
async function open(link) {
  /** @type {OpenedLink} */
  const opened = await api('POST', '/api/links', { link });
  if (opened.type === 'challenge') return fill(main, challenge(link, opened, await api('GET', '/api/tools/arena')));
  // Back must not lead to a link that has done its work.
  if (!opened.note) return location.replace(addressOf(opened.link));
  const onward = el('div', {}, el('a', { class: 'button primary', href: opened.link }, 'Go to the bout'));
  fill(main, card('Nothing new', el('p', { role: 'status' }, opened.note), onward), box());
}

/**
 * @param {string} link
 * @param {Extract<OpenedLink, {type: 'challenge'}>} opened
 * @param {ArenaOffers} offers
 */
function challenge(link, { lines: [title, ...terms], corner, rival, level, own }, { monks }) {
  const gaps = monks.map((monk) => Math.abs(monk.level - level));
  const monk = monkForm(corner, monks, gaps.lastIndexOf(Math.min(...gaps)), rival);
  const accept = async () => leaveFor((await api('POST', '/api/links', { link, monk: monk.read() })).link);
  return form(
    'stack',
    accept,
    own && el('p', { class: 'banner' }, 'You made this challenge. Send the link to your friend, or ', el('a', { href: own }, 'go back to the bout'), '. Accept it only if he plays in this browser too.'),
    card(title, terms.map((text) => el('p', {}, text)), el('p', { class: 'small faint' }, TERMS_IN_WORDS)),
    el('p', {}, 'Choose your monk. You then write six orders in secret, and send a link back.'),
    monk.element,
    el('p', { class: 'small faint' }, 'The bout will be kept in this browser. If a messenger has opened this page inside itself, open the link in your usual browser first.'),
    el('div', {}, el('button', { class: 'primary' }, 'Accept the challenge')),
  );
}

const box = () => card('Paste a link', pasteBox('A challenge, a move, or a bout to watch', open));

async function arrive() {
  if (location.hash.length <= 1) return fill(main, box());
  fill(main, el('p', { class: 'thinking' }, 'Opening the link.'));
  try {
    await open(location.hash);
  } catch (error) {
    const address = el('input', { readonly: true, value: location.href, 'aria-label': 'This link' });
    const buttons = el('div', { class: 'row' }, button('Copy this link', () => copy(address)), button('Try again', arrive));
    fill(main, card('This link did not open', el('div', { class: 'stack' }, faults(error), address, buttons)), box());
  }
}

document.body.prepend(masthead('Open a link'), main);
addEventListener('hashchange', arrive);
arrive();
