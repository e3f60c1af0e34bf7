// The manual's chapters, which are the Markdown files of `docs/`. Its README is the contents.

import { el } from '../dom.js';
import { render } from './markdown.js';

const FOLDER = new URL('../../docs/', import.meta.url);

/**
 * @param {string} chapter
 * @param {string} [section] A heading's id.
 */
export const pathTo = (chapter, section) => `/manual?chapter=${chapter}${section ? `#${section}` : ''}`;

/**
 * @param {string} name Its file's, without `.md`.
 * @returns {Promise<HTMLElement[]>} Its blocks.
 */
export async function readChapter(name) {
  const missing = new Error(`The manual has no chapter called “${name}”.`);
  if (!/^[\w-]+$/.test(name)) throw missing;
  // eslint-disable-next-line no-restricted-globals -- A chapter is a file beside the scripts, and no part of the service.
  const response = await fetch(new URL(`${name}.md`, FOLDER)).catch(() => {
    throw new Error('The manual cannot be reached. Try again when this device is back in touch with affray.');
  });
  if (!response.ok) throw missing;
  const blocks = render(await response.text(), { link, picture });
  nameHeadings(blocks);
  return blocks;
}

/** @param {Element} block */
export const isHeading = (block) => block instanceof HTMLHeadingElement;

/** @type {import('./markdown.js').Linker['link']} */
function link(target, label) {
  const [, chapter, section] = target.match(/^([\w-]+)\.md(?:#(.*))?$/) ?? [];
  if (chapter) return el('a', { href: pathTo(chapter, section), 'data-chapter': chapter }, label);
  // What else the repository holds is not here to link to.
  return /^(#|https?:)/.test(target) ? el('a', { href: target }, label) : el('span', {}, label);
}

/** @type {import('./markdown.js').Linker['picture']} */
const picture = (target, alt) => el('img', { src: new URL(target, FOLDER), alt });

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
