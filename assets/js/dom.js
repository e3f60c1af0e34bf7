// The pieces that every page is built from. Text only ever enters a page as text.
//
// A control built by `el` acts once for each intent, and its failure is shown beside it: see `listener`.

import { addressOf, onReconnect } from './client.js';
import { repeats, shieldAgain } from './taps.js';

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {{depth: number, working: boolean, spans: [string, string][], in_words?: string}} Line */
/** @typedef {{table: string | null, entry: number | null, key: string | null, text: string}} Field */
/** @typedef {{message: string, help?: string | null, line?: number | null, field?: Field | null}} Fault */

/**
 * An element. A function under `onclick` and the like is a listener, `true` is a bare attribute, and
 * `false`, `null` and `undefined` are left out. An `aria-` attribute spells its booleans out, and an `href` may be a path.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown> | null} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (typeof value === 'function') element.addEventListener(name.slice(2), listener(element, value));
    else if (typeof value === 'boolean' && !name.startsWith('aria-')) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, name === 'href' ? linkTo(String(value)) : String(value));
  }
  fill(element, ...children);
  return element;
}

/** @param {string} path A bare fragment would lead to the page's base, which is the assets' folder. */
const linkTo = (path) => (path.startsWith('#') ? location.pathname + location.search + path : addressOf(path));

/**
 * A handler that starts a request returns its promise. Until that settles the control is busy, and ignores clicks and
 * submissions unless it is marked `data-repeats`. If it rejects, the reason is shown beside the control.
 * @param {HTMLElement} control
 * @param {Function} handler
 * @returns {EventListener}
 */
function listener(control, handler) {
  let pending = 0;
  return async (event) => {
    const isCommand = event.type === 'click' || event.type === 'submit';
    if (isCommand && pending > 0 && !repeats(control)) return event.preventDefault();
    const request = handler(event);
    if (!(request instanceof Promise)) return;
    clearFailure();
    pending += 1;
    control.setAttribute('aria-busy', 'true');
    await request.catch((error) => showFailure(control, error));
    pending -= 1;
    if (pending === 0) control.removeAttribute('aria-busy');
    if (isCommand) shieldAgain();
  };
}

/**
 * Replaces what an element holds. If a control with an id had the focus, its successor takes it.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) ? document.activeElement?.id : undefined;
  const present = children.flat().filter((child) => child !== null && child !== undefined && child !== false);
  parent.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * @param {string} heading
 * @param {...(Child | Child[])} contents
 */
export const card = (heading, ...contents) =>
  el('section', { class: 'card', 'aria-label': heading }, el('h2', {}, heading), ...contents);

/**
 * A cell is given as what it holds, or as a `th` or `td` that is ready.
 * @param {Child[]} columns
 * @param {Child[][]} rows
 * @param {Record<string, unknown>} [attributes]
 */
export function table(columns, rows, attributes) {
  /** @type {(cells: Child[], tag: 'th' | 'td', scope?: string) => HTMLElement} */
  const row = (cells, tag, scope) => el('tr', {}, cells.map((it) => (it instanceof HTMLTableCellElement ? it : el(tag, { scope }, it))));
  return el('table', attributes, el('thead', {}, row(columns, 'th', 'col')), el('tbody', {}, rows.map((cells) => row(cells, 'td'))));
}

/** @param {Child} label */
export const rowHeading = (label) => el('th', { scope: 'row' }, label);

/**
 * One line of a log, in the referee's words.
 * @param {Line} told
 */
export function line({ depth, working, spans, in_words }) {
  const words = (in_words ? [['faint', in_words]] : spans).map(([tone, text]) => el('span', { class: `tone-${tone}` }, text));
  return el('p', { class: `line depth-${Math.min(depth, 3)}${working ? ' working' : ''}` }, words);
}

/** @param {string} text The program quotes a word in backticks, which suit only a terminal. */
export const requoted = (text) => text.replace(/`([^`]*)`/g, '“$1”');

/**
 * Why a request was refused, with each fault's line and likely mend.
 * @param {unknown} error
 */
export function faults(error) {
  const { message, faults: found } = /** @type {{message?: string, faults?: Fault[]}} */ (error ?? {});
  const items = (found ?? []).map((fault) =>
    el(
      'li',
      {},
      fault.line ? `Line ${fault.line}: ` : '',
      requoted(fault.message),
      fault.help && el('div', { class: 'small' }, requoted(fault.help)),
    ),
  );
  const body = items.length > 0 ? el('ul', {}, items) : el('p', {}, requoted(message ?? String(error)));
  const unanswered = /** @type {{status?: number}} */ (error)?.status === 0;
  return el('div', { class: 'faults', role: 'alert', 'data-unanswered': unanswered }, body);
}

// A request that got no answer may or may not have arrived, so its note is changed rather than removed.
onReconnect(() => {
  for (const note of document.querySelectorAll('[data-unanswered]')) {
    fill(note, el('p', {}, 'affray is back in reach. If that was not done, try it again.'));
  }
});

/**
 * Says why a control's request failed, beside the control, until the next request.
 * @param {Element} control If it has been drawn afresh meanwhile, its successor is found by its id.
 * @param {unknown} error
 */
export function showFailure(control, error) {
  clearFailure();
  const place = control.isConnected ? control : document.getElementById(control.id);
  if (!place || place.getClientRects().length === 0) return toast(faults(error).textContent ?? '');
  failure = annotate(place, error);
  failure.notes[0].scrollIntoView({ block: 'nearest' });
}

/** Takes down what `showFailure` put up. */
export function clearFailure() {
  failure?.remove();
}

/**
 * Shows what is wrong with a form that is checked as it is filled in, until the next call for that form.
 * @param {Element} form
 * @param {unknown} [error]
 */
export function markFaults(form, error) {
  marked.get(form)?.remove();
  if (error) marked.set(form, annotate(form, error));
}

/** @typedef {{notes: Element[], remove: () => void}} Annotation */

/** @type {Annotation | undefined} */
let failure;
/** @type {WeakMap<Element, Annotation>} */
const marked = new WeakMap();

/**
 * A fault that names a field goes beside the input whose `name` is its key, as in `hp`, or its table and key, as in
 * `challenger.str`. The rest go beside `place`.
 * @param {Element} place
 * @param {unknown} error
 * @returns {Annotation}
 */
function annotate(place, error) {
  const found = /** @type {{faults?: Fault[]}} */ (error)?.faults ?? [];
  const all = [...place.querySelectorAll('[name]')];
  const named = (/** @type {unknown} */ name) => all.find((input) => input.getAttribute('name') === name);
  const inputs = found.map(({ field }) => named(`${field?.table}.${field?.key}`) ?? named(field?.key));
  const notes = inputs.flatMap((input, nth) => (input ? [noteBeside(input, { message: found[nth].field?.text })] : []));
  const rest = found.filter((_, nth) => !inputs[nth]);
  if (notes.length === 0) notes.push(noteBeside(place, error));
  else if (rest.length > 0) notes.push(noteBeside(place, { faults: rest }));
  for (const input of inputs) {
    input?.setAttribute('aria-invalid', 'true');
    input?.closest('details')?.setAttribute('open', '');
  }
  const remove = () => {
    notes.splice(0).forEach((note) => note.remove());
    inputs.splice(0).forEach((input) => input?.removeAttribute('aria-invalid'));
  };
  return { notes, remove };
}

/**
 * The note goes after the control's line, or at the end of an ancestor that is marked `data-failures`.
 * @param {Element} control
 * @param {unknown} error
 */
function noteBeside(control, error) {
  const note = faults(error);
  note.classList.add('failure');
  const holder = control.closest('[data-failures]');
  if (holder) holder.append(note);
  else (control.closest('.listed') ?? control.closest('.field, .check, .row') ?? control).after(note);
  return note;
}

// A live region is heard only if it was in the page before its words were.
const toasts = document.body.appendChild(el('div', { class: 'toasts', role: 'status' }));

/**
 * A passing remark, which a screen reader also speaks.
 * @param {string} text
 */
export function toast(text) {
  const remark = toasts.appendChild(el('p', {}, text));
  setTimeout(() => remark.remove(), 4000);
}

/**
 * The head of a page, with its `h1`, for the caller to place. It also names the browser's tab. Its link to the manual
 * opens at the `data-chapter` of the page's `html`.
 * @param {string} title
 * @param {...Child} extras links or badges for the right-hand end
 */
export function masthead(title, ...extras) {
  document.title = title ? `${title} · affray` : 'affray';
  const { chapter } = document.documentElement.dataset;
  const manual = { class: 'help', href: chapter ? `/manual?chapter=${chapter}` : '/manual', 'aria-label': 'Manual' };
  return el(
    'header',
    { class: 'masthead' },
    el('a', { class: 'wordmark', href: '/' }, 'affray'),
    title && el('h1', {}, title),
    extras.length > 0 && el('nav', { 'aria-label': 'This page' }, extras),
    el('a', manual, el('span', {}, 'Manual')),
  );
}
