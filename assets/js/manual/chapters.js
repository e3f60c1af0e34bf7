// The manual's chapters, which are the Markdown files of `docs/`. Its README is the contents.

import { api } from '../client.js';
import { el } from '../dom.js';

const FOLDER = new URL('../../docs/', import.meta.url);

/**
 * @param {string} chapter
 * @param {string} [section] A heading's id.
 */
export const pathTo = (chapter, section) => `/manual?chapter=${chapter}${section ? `#${section}` : ''}`;

/**
 * @param {string} name Its file's path in `docs/`, without `.md`.
 * @returns {Promise<HTMLElement[]>} Its blocks.
 */
export async function readChapter(name) {
  const missing = new Error(`The manual has no chapter called “${name}”.`);
  if (!/^[\w-]+(\/[\w-]+)*$/.test(name)) throw missing;
  const file = new URL(`${name}.md`, FOLDER);
  // eslint-disable-next-line no-restricted-globals -- A chapter is a file beside the scripts, and no part of the service.
  const response = await fetch(file).catch(() => {
    throw new Error('The manual cannot be reached. Try again when this device is back in touch with affray.');
  });
  if (!response.ok) throw missing;
  const html = await api('POST', '/api/tools/markdown', await response.blob());
  const { body } = new DOMParser().parseFromString(html, 'text/html');
  for (const picture of body.querySelectorAll('img')) picture.src = new URL(picture.getAttribute('src') ?? '', file).href;
  for (const link of body.querySelectorAll('a')) link.replaceWith(linkFrom(file, link));
  const blocks = /** @type {HTMLElement[]} */ ([...body.children]);
  nameHeadings(blocks);
  return blocks;
}

/** @param {Element} block */
export const isHeading = (block) => block instanceof HTMLHeadingElement;

/**
 * @param {URL} file The chapter that the link is written in.
 * @param {HTMLAnchorElement} link
 */
function linkFrom(file, link) {
  const [target, label] = [link.getAttribute('href') ?? '', [...link.childNodes]];
  if (/^(#|https?:)/.test(target)) return el('a', { href: target }, label);
  const { pathname, hash } = new URL(target, file);
  const chapter = pathname.startsWith(FOLDER.pathname) && pathname.slice(FOLDER.pathname.length).match(/^(.+)\.md$/)?.[1];
  // What else the repository holds is not here to link to.
  return chapter ? el('a', { href: pathTo(chapter, hash.slice(1)), 'data-chapter': chapter }, label) : el('span', {}, label);
}

/**
 * Gives each heading the id that GitHub would, so that one link serves in both places.
 * @param {HTMLElement[]} blocks
 */
function nameHeadings(blocks) {
  const uses = new Map();
  for (const heading of blocks.filter(isHeading)) {
    const id = (heading.textContent ?? '').toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, '').replaceAll(' ', '-');
    const earlier = uses.get(id) ?? 0;
    heading.id = earlier > 0 ? `${id}-${earlier}` : id;
    uses.set(id, earlier + 1);
  }
}
