// `game.html` becomes whichever page its link opens, as `/g/TOKEN` does on the server.

import { addressOf, pathOf } from '../client/addresses.js';
import { el } from '../dom.js';
import { keeper } from './keeper.js';
import { Refusal } from './refusal.js';

/** @param {string} name */
async function read(name) {
  const response = await fetch(addressOf(`/${name}`));
  return new DOMParser().parseFromString(await response.text(), 'text/html');
}

/** @param {Document} page */
async function become(page) {
  document.title = page.title;
  Object.assign(document.documentElement.dataset, page.documentElement.dataset);
  const sheets = [...page.querySelectorAll('link[rel=stylesheet]')];
  const loading = (/** @type {Element} */ sheet) =>
    new Promise((resolve) => ['load', 'error'].forEach((end) => sheet.addEventListener(end, resolve)));
  document.head.append(...sheets);
  await Promise.all(sheets.map(loading));
  document.getElementById('loading')?.remove();
  document.body.append(...page.querySelectorAll('body > :not(noscript)'));
  for (const script of page.scripts) await import(new URL(script.getAttribute('src') ?? '', document.baseURI).href);
}

/** @param {unknown} error */
async function apology(error) {
  const isUnknown = error instanceof Refusal && error.answer.status === 404;
  const cause = error instanceof Error ? error.message : String(error);
  const message = isUnknown ? `${cause}. A link opens only in the browser that keeps its game` : cause;
  const page = await read('sorry');
  for (const words of page.querySelectorAll('p')) {
    if (words.textContent.includes('{message}')) words.textContent = words.textContent.replace('{message}', () => message);
  }
  // An installed app has no Back button.
  page.querySelector('main')?.append(el('a', { class: 'button', href: '/' }, 'Go to the home page'));
  return page;
}

keeper.call('pageOf', [pathOf().slice('/g/'.length)]).then(read).catch(apology).then(become);
