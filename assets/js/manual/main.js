// The manual's page: one chapter, beside the contents.

import { el, faults, fill, masthead } from '../dom.js';
import { isHeading, readChapter } from './chapters.js';
import { searchBox } from './search.js';

/** Where bookmarks lead whose chapters are now parts of others. */
const MERGED = new Map(Object.entries({ adventures: 'workshop', ratings: 'odds', playing: 'commands', strategy: 'learning' }));

/** @param {HTMLElement} block */
const chaptersIn = (block) => [...block.querySelectorAll('a')].flatMap(({ dataset }) => dataset.chapter ?? []);

/**
 * @param {HTMLElement[]} listed The blocks of the contents.
 * @param {string} chapter The one that is open.
 * @param {HTMLElement[]} blocks The open chapter's.
 */
function contents(listed, chapter, blocks) {
  const sections = blocks.filter((block) => block.matches('h2'));
  /** @param {HTMLAnchorElement} link */
  function entry(link) {
    if (link.dataset.chapter !== chapter) return el('li', {}, link);
    link.setAttribute('aria-current', 'page');
    const within = sections.map(({ id, textContent }) => el('li', {}, el('a', { href: `#${id}` }, textContent)));
    return el('li', {}, link, within.length > 0 && el('ul', {}, within));
  }
  const parts = listed.map((block) => {
    if (block.matches('h2, h3')) return el('p', { class: 'eyebrow' }, block.textContent);
    return block.matches('ul, ol, table') && el('ul', {}, [...block.querySelectorAll('a')].map(entry));
  });
  // On a phone the contents lie above the chapter, so they start folded.
  const folder = el('details', { open: matchMedia('(min-width: 60rem)').matches }, el('summary', {}, 'Contents'), parts);
  return [searchBox(chaptersIn(folder)), folder];
}

/**
 * What is too wide for the page scrolls by itself, which a keyboard must be able to reach.
 * @param {HTMLElement} article
 */
function letScroll(article) {
  for (const block of article.querySelectorAll('table, pre')) {
    const scroller = el('div', { class: 'scroll' });
    block.replaceWith(scroller);
    scroller.append(block);
    new ResizeObserver(() => {
      if (scroller.scrollWidth > scroller.clientWidth) scroller.tabIndex = 0;
      else scroller.removeAttribute('tabindex');
    }).observe(scroller);
  }
}

const [nav, article] = [el('nav', { 'aria-label': 'The manual' }), el('main', { id: 'chapter', tabindex: -1 })];
const skip = el('a', { class: 'skip', href: '#chapter' }, 'Skip to the chapter');
document.body.prepend(skip, masthead(''), el('div', { class: 'page manual' }, nav, article));

const apology = (/** @type {unknown} */ error) => [el('h1', {}, 'The manual'), faults(error)];
const listed = await readChapter('README').catch(() => []);
const asked = new URLSearchParams(location.search).get('chapter') ?? 'tutorial';
const [name, chapters] = [MERGED.get(asked) ?? asked, listed.flatMap(chaptersIn)];
// A link may name a chapter without its folder.
const chapter = chapters.includes(name) ? name : (chapters.find((it) => it.endsWith(`/${name}`)) ?? name);
const blocks = await readChapter(chapter).catch(apology);
document.title = `${blocks.find(isHeading)?.textContent} · affray`;
fill(nav, listed.length > 0 && contents(listed, chapter, blocks));
fill(article, blocks);
letScroll(article);

// The browser looked for its place before there was a chapter. A picture above that place would move it again.
await Promise.allSettled([...article.querySelectorAll('img')].map((picture) => picture.decode()));
if (history.state?.scrolled !== undefined) scrollTo(0, history.state.scrolled);
else document.getElementById(location.hash.slice(1))?.scrollIntoView();
addEventListener('click', () => history.replaceState({ scrolled: scrollY }, ''), true);
