// The links that a game master hands out.

import { IS_SERVED, addressOf, pathOf, picture } from './client.js';
import { el, toast } from './dom.js';

/**
 * Each link with its QR code, where a phone could use one. The game master's own is not among them.
 * @param {{kind: string, links?: Record<string, string | undefined> | null}} state
 */
export function shareLinks({ kind, links }) {
  /** @type {Record<string, string>} */
  const names = {
    watcher: kind === 'fight' ? 'Players' : 'Spectators',
    challenger: 'Challenger',
    incumbent: 'Incumbent',
  };
  const others = Object.entries(links ?? {}).filter(([role]) => role !== 'gm');
  if (!IS_SERVED) {
    const windows = others.map(([role, link]) => link && ownWindow(names[role] ?? role, link));
    return el('div', { class: 'stack' }, el('div', { class: 'row' }, windows), noServer());
  }
  return el(
    'div',
    { class: 'stack' },
    links?.gm && isLocal(links.gm) && noPhones(),
    others.map(([role, link]) => link && shareLink(role, names[role] ?? role, link)),
  );
}

/**
 * Whether the link names whichever device opens it.
 * @param {string} link
 */
function isLocal(link) {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(link, location.href).hostname);
}

/**
 * @param {string} name
 * @param {string} link
 */
function ownWindow(name, link) {
  const onclick = () => void open(addressOf(link), '_blank', 'popup,noopener,width=1100,height=750');
  return el('button', { type: 'button', onclick }, `${name}: open a window`);
}

function noServer() {
  return el(
    'p',
    { class: 'banner' },
    'Move the window to a screen that faces the table. This game is kept in this browser, so a phone cannot join it. ',
    'To let phones in, install the program, start it with ',
    el('code', {}, 'affray serve --lan'),
    ', and restore a backup there.',
  );
}

function noPhones() {
  return el(
    'p',
    { class: 'banner' },
    'These links work only on this computer, so a phone cannot use them. To let phones in, join their Wi-Fi and start affray with ',
    el('code', {}, 'affray serve --lan'),
    '. This game will still be here.',
  );
}

/**
 * @param {string} role
 * @param {string} name
 * @param {string} link
 */
function shareLink(role, name, link) {
  const address = el('input', { readonly: true, value: link, 'aria-label': `${name}: link`, 'data-role': role });
  const buttons = el(
    'div',
    { class: 'row' },
    el('button', { type: 'button', onclick: () => copy(address), 'aria-label': `${name}: copy link` }, 'Copy link'),
    el(
      'a',
      { class: 'button', href: link, target: '_blank', rel: 'noreferrer', 'aria-label': `${name}: open` },
      'Open',
    ),
  );
  const words = el('div', { class: 'stack' }, el('h3', {}, name), address, buttons);
  return el('section', { class: 'share' }, !isLocal(link) && code(role, name), words);
}

/**
 * @param {string} role
 * @param {string} name
 */
function code(role, name) {
  const image = el('img', { alt: `${name}: QR code` });
  picture(`/api${pathOf()}/qr/${role}`).then(
    (source) => (image.src = source),
    () => image.remove(),
  );
  return image;
}

/** @param {HTMLInputElement} address */
export async function copy(address) {
  address.select();
  try {
    await navigator.clipboard.writeText(address.value);
    toast('Link copied.');
  } catch {
    // Browsers keep the clipboard from pages on a plain LAN address.
    toast(document.execCommand('copy') ? 'Link copied.' : 'The link is selected: copy it from there.');
  }
}
