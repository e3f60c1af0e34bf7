// The site's addresses. A static host has only files, so `/new/fight` is `new-fight.html`, and `/g/TOKEN` is
// `game.html?g=TOKEN`.

/** Each version's assets have a folder of their own, so that a page never meets another version's. */
const ASSETS = new URL('../../', import.meta.url);
export const ROOT = new URL('../', ASSETS);
export const VERSION = ASSETS.pathname.slice(ROOT.pathname.length).split('/')[0];
/** What tells this copy of the pages from others on its host. */
export const COPY = ROOT.pathname;

/**
 * What to put in a link or give to `location`. Whatever is not a path is left as it is.
 * @param {string} path With its query and fragment, if it has them.
 * @returns {string}
 */
export function addressOf(path) {
  if (!/^\/(?!\/)/.test(path)) return path;
  const { pathname, search, hash } = new URL(path, ROOT);
  const parts = pathname.slice(1).split('/');
  if (parts[0] === 'g') return `${ROOT}game.html?g=${parts[1]}${search.replace('?', '&')}${hash}`;
  return ROOT + (parts[0] && `${parts.join('-')}.html`) + search + hash;
}

/**
 * The path that an address stands for, with no query or fragment.
 * @param {string} [address] This page's, unless given.
 * @returns {string}
 */
export function pathOf(address = location.href) {
  const { pathname, searchParams } = new URL(addressOf(address), location.href);
  // Some hosts take the ending off.
  const page = pathname.slice(ROOT.pathname.length).replace(/\.html$/, '');
  if (page === 'game') return `/g/${searchParams.get('g') ?? ''}`;
  return `/${page.replace(/^index$/, '').replace(/^new-/, 'new/')}`;
}
