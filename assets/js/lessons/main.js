// The course of lessons. The one in hand is named in the address's fragment.

import { card } from '../bout/card.js';
import { api, onReconnect } from '../client.js';
import { el, faults, fill, masthead } from '../dom.js';
import { createLesson } from './lesson.js';
import { noteSolved, shareProgress, solved } from './progress.js';

/** @import {Course} from '../types.js' */

const [steps, body] = [el('ol', { class: 'course' }), el('div')];
/** @type {Course | undefined} */
let course;
let inHand = 0;

/** The one in the address, or else the first that is unsolved. */
function placeInHand(/** @type {Course} */ { lessons }) {
  const named = lessons.findIndex(({ name }) => location.hash === `#${name}`);
  return named >= 0 ? named : Math.max(0, lessons.findIndex(({ name }) => !solved.has(name)));
}

/** @param {Course} course */
function drawSteps({ lessons }) {
  const step = (/** @type {Course['lessons'][number]} */ { name, title }, /** @type {number} */ place) =>
    el(
      'a',
      { href: `#${name}`, 'aria-current': place === inHand ? 'step' : null },
      solved.has(name) ? el('span', { class: 'tone-success', role: 'img', 'aria-label': 'Solved:' }, '✓') : `${place + 1}.`,
      ` ${title}`,
    );
  fill(steps, lessons.map((lesson, place) => el('li', {}, step(lesson, place))));
}

/** @param {Course} course */
function show(course) {
  inHand = placeInHand(course);
  const [lesson, next] = [course.lessons[inHand], course.lessons.at(inHand + 1)];
  const onSolved = () => {
    noteSolved(lesson.name);
    drawSteps(course);
    catchUp(course);
  };
  const onward = next
    ? el('a', { class: 'button primary', href: `#${next.name}` }, `Next: ${next.title}`)
    : el('a', { class: 'button primary', href: '/new/bout' }, 'Now fight a bout');
  const table = el('details', { class: 'card' }, el('summary', {}, 'The table'), el('div', { class: 'stack' }, course.reference.cards.map(card)));
  drawSteps(course);
  fill(body, createLesson(lesson, course.reference, { onSolved, onward, table }));
}

/** @param {Course} course */
async function catchUp(course) {
  await shareProgress(course.lessons.map(({ name }) => name));
  drawSteps(course);
}

async function load() {
  try {
    course = /** @type {Course} */ (await api('GET', '/api/lessons'));
    await catchUp(course);
    show(course);
  } catch (error) {
    fill(body, faults(error));
  }
}

document.body.prepend(masthead('Lessons in the arena'), el('main', { class: 'stack lessons' }, el('nav', { 'aria-label': 'Lessons' }, steps), body));
addEventListener('hashchange', () => {
  if (course) show(course);
  scrollTo(0, 0);
  body.querySelector('h2')?.focus({ preventScroll: true });
});
// Another tab may have solved one.
document.addEventListener('visibilitychange', () => course && !document.hidden && catchUp(course));
onReconnect(() => (course ? catchUp(course) : load()));
load();
