// The day's stages, and what can be done with each.

import { button, check, form, given, input, tick } from '../controls.js';
import { el, fill, toast } from '../dom.js';
import { groundFields } from '../fight/ground.js';
import { aim, ask, changed, draft, readyStages, recast, visits } from './draft.js';
import { browseMonsters, rate, withOwn } from './monsters.js';
import { fold, member, showMatters, showSlowly } from './parts.js';
import { account } from './play.js';
import { pass, stageOf, visitTo } from './played.js';
import { entranceFields, roomFields } from './rooms.js';
import { offerToStart } from './start.js';

/**
 * @import { Entry } from '../fight/sheet.js'
 * @import { Stage } from './draft.js'
 */

export const stages = el('div', { class: 'stack' });

/** @type {WeakMap<Stage, HTMLElement>} Where each stage's own odds go. It outlasts a redrawing. */
const summaries = new WeakMap();
/** @type {WeakMap<Stage, HTMLInputElement>} So does a phrase that is half typed. */
const phrases = new WeakMap();

/** @param {Stage} stage */
export function summaryOf(stage) {
  const summary = summaries.get(stage) ?? el('p', { class: 'small forecast' });
  summaries.set(stage, summary);
  return summary;
}

export function drawStages() {
  const all = draft.adventure.stage;
  function add() {
    const numbers = all.map((_, place) => all.length + place + 1);
    all.push({ name: `Stage ${numbers.find((it) => !all.some(({ name }) => name === `Stage ${it}`)) ?? 1}`, combatant: [] });
    changed();
    document.getElementById(`stage:${all.length - 1}:phrase`)?.focus();
  }
  fill(stages, all.map(card), button('Add a stage', add, { id: 'add-stage' }));
}

/**
 * @param {Stage} stage
 * @param {number} place
 */
function card(stage, place) {
  const [all, id] = [draft.adventure.stage, `stage:${place}`];
  /** @type {(key: string, value: unknown) => void} */
  const set = (key, value) => {
    stage[key] = value;
    changed(false);
  };
  /** @param {number} [to] With none, the stage is removed. */
  function move(to) {
    const visited = visits().map(stageOf);
    all.splice(place, 1);
    if (to !== undefined) all.splice(to, 0, stage);
    visits().forEach((it, nth) => (it.stage = all.includes(visited[nth]) ? all.indexOf(visited[nth]) : undefined));
    changed();
  }
  const oninput = () => set('name', given(name) ?? `Stage ${place + 1}`);
  const name = input({ id: `${id}:name`, value: stage.name, 'aria-label': 'Name of the stage', autocapitalize: 'sentences', oninput });
  const note = input({ value: stage.note, placeholder: 'A note for the printed sheet', 'aria-label': 'Note', autocapitalize: 'sentences' });
  note.addEventListener('input', () => set('note', given(note)));
  const rest = tick(stage.rest, { onchange: () => set('rest', rest.checked || undefined) });
  const cures = tick(stage.cures ?? draft.adventure.cures ?? true, { onchange: () => set('cures', cures.checked) });
  const ground = groundFields((keys) => Object.assign(stage, keys) && changed(false), draft.adventure, id);
  ground.show(stage);
  const [hasEnemy, isReady, played] = [stage.combatant.length > 0, readyStages().includes(stage), visitTo(stage)];
  if (!isReady) fill(summaryOf(stage));
  const start = played?.fight ? 'Play it again' : hasEnemy ? 'Start this fight' : 'Spring the trap';
  const actions = [
    button(start, () => offerToStart(stage), { id: `${id}:start` }),
    !played && button('Mark as passed', () => pass(stage), { id: `${id}:pass` }),
    hasEnemy && button('What matters most?', () => showMatters(`What matters in ${stage.name}`, readyStages().indexOf(stage))),
  ];
  const design = [
    hasEnemy && el('div', {}, stage.combatant.map((entry, nth) => enemy(stage, entry, `${id}:${nth}`))),
    adder(stage, id),
    ground.node,
    roomFields(stage, id),
    note,
    place < all.length - 1 && el('div', { class: 'row ticks' }, check('Cures afterwards', cures), check('Then a rest', rest)),
    isReady && el('div', { class: 'row' }, actions),
  ];

  return el(
    'section',
    { class: 'card stack stage', 'aria-label': `Stage ${place + 1}` },
    el(
      'header',
      { class: 'row' },
      name,
      button('↑', () => move(place - 1), { class: 'quiet', 'aria-label': 'Earlier', disabled: place === 0 }),
      button('↓', () => move(place + 1), { class: 'quiet', 'aria-label': 'Later', disabled: place === all.length - 1 }),
      button('✕', () => move(), { class: 'quiet danger', 'aria-label': 'Remove the stage', disabled: Boolean(played) && played === visits().at(-1) }),
    ),
    played && account(stage, played),
    summaryOf(stage),
    played ? fold(`${id}:design`, 'The stage as it is written', ...design) : design,
  );
}

/**
 * @param {Stage} stage
 * @param {string} id
 */
function adder(stage, id) {
  const phrase = phrases.get(stage) ?? input({ required: true, placeholder: '8 orcs, or 2d4 rats', 'aria-label': 'Monsters to add' });
  phrases.set(stage, phrase);
  phrase.id = `${id}:phrase`;
  const add = (/** @type {Entry[]} */ entries) => recast(stage, (all) => [...all, ...entries]);
  async function submit() {
    const typed = phrase.value;
    await add([await withOwn({ phrase: typed })]);
    if (phrase.value === typed) phrase.value = '';
    phrase.focus();
  }
  const browse = button('Bestiary', () => browseMonsters(add), { id: `${id}:browse` });
  return form('row adding', submit, phrase, el('button', {}, 'Add'), browse);
}

/**
 * @param {Stage} stage
 * @param {Entry} entry
 * @param {string} id
 */
function enemy(stage, entry, id) {
  const { name } = entry;
  function recount() {
    entry.count = /^\d+$/.test(count.value.trim()) ? Number(count.value) : count.value;
    changed(false);
  }
  /** @type {(to: number, dice?: string) => void} */
  function setCount(to, dice = '') {
    count.value = Math.max(1, to) + dice;
    recount();
  }
  const count = input({ id: `${id}:count`, class: 'count', value: entry.count ?? 1, 'aria-label': `${name}: how many`, oninput: recount });
  const step = (/** @type {number} */ by) => () => {
    const [, number, dice] = /^(\d*)(d\d.*)?$/i.exec(count.value.trim()) ?? [];
    setCount((Number(number) || (dice ? 1 : 0)) + by, dice);
  };
  function mark() {
    entry.wanted_alive = alive.checked || undefined;
    changed(false);
  }
  const alive = tick(entry.wanted_alive, { 'aria-label': `${name}: wanted alive`, onchange: mark });
  const stepper = el(
    'div',
    { class: 'row', 'data-repeats': true },
    button('−', step(-1), { 'aria-label': `${name}: one fewer` }),
    count,
    button('+', step(1), { 'aria-label': `${name}: one more` }),
  );
  const balancer = button('Balance', () => balance(stage, entry, setCount), { id: `${id}:balance`, 'aria-label': `Balance ${name}` });
  const rating = () => showSlowly(name, 'stack', async (signal) => [(await rate(entry, signal)).text]);
  const controls = [stepper, balancer, button('Rate', rating, { 'aria-label': `Rate ${name}` }), check('Wanted alive', alive)];
  return member(stage, entry, id, { controls, more: entranceFields(entry, id) });
}

/** @type {AbortController | undefined} */
let balancing;

/** A count that suits the adventure as it was would mislead. */
export const stopBalancing = () => balancing?.abort();

/**
 * @param {Stage} stage
 * @param {Entry} entry
 * @param {(count: number) => void} setCount
 */
async function balance(stage, entry, setCount) {
  stopBalancing();
  const { signal } = (balancing = new AbortController());
  const question = { stage: readyStages().indexOf(stage), entry: entry.name, chance: aim() };
  try {
    /** @type {import('../types.js').Balanced} */
    const { count, text, in_range } = await ask('balance', question, signal);
    if (!in_range) throw new Error(`${text} The count is left as it was.`);
    setCount(count);
    toast(text);
  } catch (error) {
    if (!signal.aborted) throw error;
    toast('Something was changed meanwhile, so the balancing stopped.');
  }
}
