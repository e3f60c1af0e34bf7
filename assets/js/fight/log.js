// A fight's log. A round leads with what it changed, and its blows are a tap away.

import { button, workingSwitch } from '../controls.js';
import { el, line } from '../dom.js';

/** @import { RoundDigest } from '../types.js' */
/** @import { State } from './view.js' */
/** @typedef {State['log'][0]} Step */

/** @type {WeakMap<Step, string>} */
const texts = new WeakMap();

/**
 * A step may be sent again, worded alike or otherwise.
 * @param {Step} step
 */
function textOf(step) {
  if (!texts.has(step)) texts.set(step, JSON.stringify(step));
  return texts.get(step);
}

/**
 * The steps of a finished round go together, and any other stands alone.
 * @param {Step[]} log
 */
function passages(log) {
  /** @type {Step[][]} */
  const all = [];
  for (const step of log) {
    const start = step.seq - (step.told.digest?.earlier_steps ?? 0);
    const first = start < step.seq ? all.findIndex(([{ seq }]) => seq >= start) : -1;
    all.push([...(first < 0 ? [] : all.splice(first).flat()), step]);
  }
  return all;
}

/** @param {Step[]} steps */
const linesOf = (steps) => steps.flatMap(({ told }) => told.lines);

/**
 * Its blows are drawn only when they are asked for, since a crowd's are many.
 * @param {RoundDigest} digest
 * @param {Step[]} steps
 * @param {boolean} open
 */
function round(digest, steps, open) {
  const title = `Round ${digest.round}`;
  const summary = el('summary', {}, el('span', { class: 'tone-heading' }, title), el('span', { class: 'small faint' }, 'Blow by blow'));
  const details = el('details', { open }, summary);
  function draw() {
    if (!details.open || details.children.length > 1) return;
    const lines = linesOf(steps).filter(({ spans }) => spans.length > 0 && spans[0][1] !== title);
    details.append(el('div', {}, lines.map(line)));
  }
  details.addEventListener('toggle', draw);
  draw();
  return el('div', { class: 'round' }, details, el('div', { class: 'digest' }, digest.lines.map(line)));
}

/**
 * Passages that have not changed are left alone, so a screen reader speaks only the news.
 * @param {() => Promise<unknown>} earlier
 */
export function logPanel(earlier) {
  const entries = el('div', { role: 'log', 'aria-label': 'What has happened' });
  const more = button('Earlier', earlier, { class: 'quiet', hidden: true });
  const scroller = el('div', { class: 'log', tabindex: 0, role: 'region', 'aria-label': 'Log' }, more, entries);
  const working = workingSwitch('Working', scroller, false);
  const node = el('section', { class: 'card chronicle' }, el('header', { class: 'row spread' }, el('h2', {}, 'Log'), working), scroller);
  const wantsWorking = () => !scroller.classList.contains('brief');
  /** @type {Map<string, Element>} */
  let shown = new Map();
  /** @type {State | undefined} */
  let last;

  const latestRound = () => entries.querySelector(':scope > .round:last-child');

  /** A round is read from its start, and anything else from its end. */
  function showLatest() {
    const latest = latestRound()?.getBoundingClientRect();
    if (!latest) return scroller.scrollTo(0, scroller.scrollHeight);
    scroller.scrollBy(0, latest.top - scroller.getBoundingClientRect().top);
  }

  function fit() {
    const latest = latestRound();
    scroller.style.setProperty('--latest', latest && `${Math.ceil(latest.getBoundingClientRect().height)}px`);
  }

  /** The bar that rolls a round follows the page, which on a phone may be far from the log. */
  function bringIntoView() {
    const [{ top, bottom }, bar] = [node.getBoundingClientRect(), document.querySelector('.desk')];
    const under = bar?.getBoundingClientRect().height ?? 0;
    const isBeside = node.parentElement && getComputedStyle(node.parentElement).position === 'sticky';
    if (!isBeside && (top < under || bottom > innerHeight)) scrollBy(0, top - under);
  }

  new ResizeObserver(showLatest).observe(scroller);
  // By the next frame, a round that was opened has its blows.
  scroller.addEventListener('toggle', () => requestAnimationFrame(fit), true);
  working.addEventListener('change', () => {
    const details = [...entries.querySelectorAll('details')];
    for (const each of wantsWorking() ? details.slice(-1) : details) each.open = wantsWorking();
  });

  /** @param {State} state */
  function update(state) {
    const wanted = new Map();
    for (const steps of passages(state.log)) {
      const [key, end] = [steps.map(textOf).join(), steps[steps.length - 1]];
      const { digest } = end.told;
      const draw = () => (digest ? round(digest, steps, wantsWorking()) : el('div', {}, linesOf(steps).map(line)));
      wanted.set(key, shown.get(key) ?? draw());
    }
    shown.forEach((passage, key) => wanted.has(key) || passage.remove());
    [...wanted.values()].forEach(
      (passage, place) => entries.children[place] === passage || entries.insertBefore(passage, entries.children[place] ?? null),
    );
    more.hidden = state.log_from <= 1;
    if (state.version !== last?.version) {
      fit();
      showLatest();
      if (state.log.some(({ seq, told }) => told.digest && last && seq > last.seq)) bringIntoView();
    }
    [shown, last] = [wanted, state];
  }
  return { node, update };
}
