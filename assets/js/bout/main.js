// A bout's page, for either monk, the spectators and whoever presides.

import { api, connect, download, onReconnect, pathOf } from '../client.js';
import { button } from '../controls.js';
import { el, faults, fill, line, masthead } from '../dom.js';
import { shareLinks } from '../share.js';
import { createAdvice } from './advice.js';
import { afterwards, rematch } from './afterwards.js';
import { card } from './card.js';
import { answers, ending, instructions, presence, sealed, waiting } from './corner.js';
import { keptSlip, lastSeen, noteSeen } from './memory.js';
import { cover, faceDown, handOver, partner, passingLink } from './passing.js';
import { exchange, watchLink, writtenChoices } from './post.js';
import { redraw } from './redraw.js';
import { createSlip } from './slip.js';
import { byUnit, createStage } from './stage.js';
import { CORNERS, other } from './corners.js';
import { TERMS_IN_WORDS } from './terms.js';
import { fromLadder, leaveForCorner, linksPage, onward } from './ways.js';

/** @import {Act} from './corner.js' */
/** @import {BoutRecord, BoutReference, Scene, BoutView} from '../types.js' */
/** @typedef {import('../client.js').State<BoutView, BoutRecord>} State */

const base = `/api${pathOf()}`;

const offline = el('span', { class: 'badge notice', role: 'status', hidden: true }, 'Offline: reconnecting');
const panel = el('div', { class: 'stack' });
const heading = el('h2', { 'aria-live': 'polite', tabindex: -1 });
const computer = el('div', { class: 'notes', role: 'status' });
const perils = el('div', { class: 'notes' });
const standing = el('div', { class: 'grid' });
const chronicle = el('div', { class: 'log' });
const after = el('div', { class: 'stack', hidden: true });
const table = el('div', { class: 'stack' });
const concede = button('Concede the bout', () => confirm('Concede the bout? It cannot be undone.') && act({ type: 'concede' }), { class: 'danger' });
const hint = el(
  'p',
  { class: 'small faint' },
  'Play stops for you only when you say so here. Fewer questions make a quicker bout.',
);
const own = folder(
  'Standing instructions, and conceding',
  el('div', { class: 'stack' }, hint, standing, el('div', {}, concede)),
);
const stage = createStage(draw);

/** @type {State} */
let state;
/** @type {Scene[]} */
let units = [];
/** @type {BoutReference | undefined} */
let reference;
/** @type {unknown} Why there is no reference, without which there is no slip. */
let referenceFailure;
let covered = partner !== undefined;

const client = connect({
  onState: receive,
  onStatus: (status) => (offline.hidden = status === 'live'),
});

onReconnect(() => (state ? loadWhatIsMissing() : loadEarlier()));

/** @type {Act} */
const act = (action) => client.act(action);
const save = () => download(`${base}/export`);

/**
 * @param {string} title
 * @param {Element} body
 */
function folder(title, body, open = false) {
  return el('details', { class: 'card', open }, el('summary', {}, title), body);
}

/** @param {State} next */
function receive(next) {
  if (leaveForCorner(next)) return;
  // A bout between computer monks runs far ahead of its spectator, who must be shown it from the start.
  if (next.view.computer?.against && next.log_from > 1) return void loadEarlier();
  const [isFirst, told] = [state === undefined, units.at(-1)];
  if (!isFirst && next.title !== state.title) document.querySelector('.masthead')?.replaceWith(head(next));
  state = next;
  units = byUnit(state.log.flatMap(({ told }) => told.scenes));
  if (isFirst) build();
  else if (!covered) {
    stage.update(state.view, units);
    // On a phone the slip has pushed the picture out of sight.
    if (JSON.stringify(units.at(-1)) !== JSON.stringify(told)) stage.element.scrollIntoView({ block: 'nearest' });
  }
  loadWhatIsMissing();
}

/** The replay runs from the bout's opening. */
const loadEarlier = () => client.earlier().catch(() => {});

/** A failure is tried again with the next news, or when the server is back. */
async function loadWhatIsMissing() {
  loadEarlier();
  if (reference) return;
  try {
    reference = /** @type {BoutReference} */ (await api('GET', `${base}/reference`));
    fill(table, el('p', { class: 'small' }, TERMS_IN_WORDS), reference.cards.map(card));
  } catch (error) {
    referenceFailure = error;
    fill(table, faults(error));
  }
  if (!covered) draw();
}

/** @param {State} shown */
function head({ title }) {
  return masthead(
    title,
    offline,
    fromLadder && el('a', { href: '/ladder' }, 'The ladder'),
    linksPage() && el('a', { href: linksPage() }, 'Share'),
    el('a', { href: '/lessons' }, 'Lessons'),
    el('button', { class: 'quiet', onclick: save }, 'Export'),
  );
}

function build() {
  const { view, links } = state;
  const handing =
    links &&
    !view.computer?.against &&
    el(
      'section',
      { class: 'card stack' },
      el('h2', {}, 'Hand out the links'),
      el('p', {}, waysToPlay(view, links)),
      shareLinks(state),
    );
  const corner = el('section', { class: 'card stack corner' }, heading, computer, perils, panel);
  const page = el(
    'main',
    { class: 'arena' },
    stage.element,
    el('div', { class: 'stack side' }, corner, after, handing, folder('The table and the book', table), view.you && own),
    el('div', { class: 'story' }, folder('The story so far', chronicle, true)),
  );
  if (view.post) fill(own, el('summary', {}, 'Conceding'), concede);
  const open = () => {
    covered = false;
    document.querySelector('.cover')?.remove();
    document.body.append(page);
    stage.update(state.view, units, lastSeen(state.view, units));
  };
  document.body.prepend(head(state));
  if (covered && view.you) document.body.append(cover(view.monks[view.you.corner].called, open));
  else open();
}

/**
 * @param {BoutView} view
 * @param {Record<string, string>} links
 */
function waysToPlay({ computer, monks }, links) {
  if (!computer) {
    const passing = el('a', { href: passingLink(links.challenger, links.incumbent) }, 'play on this one device');
    return ['Give each monk his own, and open neither yourself: it shows his orders. Or ', passing, '.'];
  }
  const player = other(computer.corner);
  const playing = el('a', { href: onward(links[player]) }, `play as ${monks[player].called}`);
  return [`The computer plays ${monks[computer.corner].called}. Give the player his link, or `, playing, '.'];
}

function draw() {
  const { view } = state;
  const [behind, seen] = [stage.isBehind(), units.slice(0, stage.revealed())];
  noteSeen(view, seen.at(-1));
  const title = behind ? 'The orders are read' : titleOf(view);
  redraw(heading, title, () => [title]);
  redraw(computer, behind || [view.phase, view.computer && view.monks[view.computer.corner].awaited], () =>
    behind ? [] : presence(view),
  );
  fill(
    perils,
    !behind &&
      view.post?.answered !== false &&
      CORNERS.map((corner) => view.monks[corner].peril && el('p', { class: 'banner small' }, view.monks[corner].peril)),
  );
  const { prompt, set, yielding } = view.you ?? {};
  const hadFocus = panel.contains(document.activeElement);
  redraw(panel, behind || [state.question, prompt, set, yielding, prompt && !reference && [!referenceFailure], !prompt && waiting(view)], () =>
    behind ? [el('button', { onclick: () => stage.show(Infinity) }, 'Skip to the result')] : asked(view),
  );
  if (hadFocus && !panel.contains(document.activeElement)) heading.focus({ preventScroll: true });
  // By link, a monk can speak only on his move.
  own.hidden = view.phase === 'over' || Boolean(view.post && !prompt);
  document.querySelector('.arena')?.classList.toggle('unanswered', view.post?.answered === false);
  // The master starts on the review while the last set is still being shown.
  redraw(after, view.phase === 'over', () => (view.phase === 'over' ? afterwards(view) : []));
  after.hidden = behind || view.phase !== 'over';
  redraw(standing, view.you?.standing ?? null, () => (view.you ? instructions(view, view.you, act) : []));
  redraw(chronicle, [seen.length, state.log.length], () => story(seen));
}

/** @param {BoutView} view */
function titleOf({ phase, state: { sets }, post, you }) {
  if (phase === 'over') return 'The bout is over';
  if (post?.answered === false) return 'Your challenge is ready';
  if (!you?.prompt) return `Set ${sets + 1}`;
  return you.prompt.type === 'write' ? `Write set ${sets + 1}` : 'Your choice';
}

/** @param {BoutView} view */
function asked(view) {
  const { you, phase } = view;
  if (phase === 'over')
    return [
      ...ending(view),
      ...exchange(view),
      fromLadder && el('a', { class: 'button primary', href: '/ladder' }, 'Back to the ladder'),
      ...(!fromLadder && (you || state.links) ? rematch(view) : []),
      el('button', { onclick: save }, 'Save as a bout file'),
      watchLink(),
    ];
  if (!you) return [el('p', { role: 'status' }, waiting(view))];
  if (you.prompt?.type === 'write') {
    const check = (/** @type {string} */ set) => api('POST', `${base}/draft`, { set });
    const adviser = (/** @type {(set: string) => void} */ write) =>
      view.advice && createAdvice(view, you.corner, () => api('GET', `${base}/advice`), write);
    if (!reference) return [Boolean(referenceFailure) && faults(referenceFailure)];
    const seal = (/** @type {string} */ set) => act({ type: 'seal', set });
    return [createSlip({ ...reference, ...keptSlip(view), check, seal, adviser }), view.post && writtenChoices()];
  }
  const slots = you.set && sealed(you.set, phase === 'unfolding' ? view.state.units : undefined);
  const set = slots && partner ? faceDown(slots) : slots;
  if (view.post) return [set, ...exchange(view)];
  if (you.prompt) return [el('p', { class: 'question', role: 'alert' }, you.words), answers(you.prompt, act), set];
  const withdraw = () => {
    keptSlip(view).onEdit(you.set?.join(' ') ?? '');
    return act({ type: 'withdraw' });
  };
  return [
    partner && button(`Hide this, and pass to ${view.monks[other(you.corner)].called}`, handOver, { id: 'pass', class: 'primary' }),
    set,
    el('p', { role: 'status' }, waiting(view), you.yielding && ' You will concede as soon as the rules allow.'),
    phase === 'writing' && el('button', { onclick: withdraw }, 'Withdraw the set'),
  ];
}

/**
 * The sets, latest first, each of which can be played again in the picture.
 * @param {Scene[]} seen
 */
function story(seen) {
  const sets = [...new Set(seen.map(({ set }) => set))].reverse().map((number) => {
    const replay = () => {
      stage.show(
        seen.findIndex(({ set }) => set === number),
        true,
      );
      stage.element.scrollIntoView();
    };
    return el(
      'section',
      {},
      el(
        'div',
        { class: 'row spread' },
        el('h3', {}, `Set ${number}`),
        el('button', { class: 'quiet', 'aria-label': `Replay set ${number}`, onclick: replay }, 'Replay'),
      ),
      seen.filter(({ set }) => set === number).flatMap(({ lines }) => lines.map(line)),
    );
  });
  return [...sets, el('section', {}, state.log[0]?.told.lines.map(line))];
}
