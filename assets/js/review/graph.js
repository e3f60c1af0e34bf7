// One monk's chance of winning, set by set.

import { svg } from '../bout/svg.js';

const [WIDTH, HEIGHT] = [340, 170];
const [LEFT, RIGHT, TOP, BOTTOM] = [38, WIDTH - 10, 10, HEIGHT - 32];
const MOST_LABELS = 10;

/**
 * @param {string} name
 * @param {number[]} chances before the first set, and after each
 * @param {number} [marked] the set to pick out, from 1
 */
export function graph(name, chances, marked) {
  const sets = chances.length - 1;
  const x = (/** @type {number} */ set) => LEFT + ((RIGHT - LEFT) * set) / sets;
  const y = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const points = chances.map((chance, set) => `${x(set)},${y(chance)}`).join(' ');
  const levels = [0, 0.5, 1].flatMap((chance) => [
    svg('path', { class: 'level', d: `M${LEFT},${y(chance)} H${RIGHT}` }),
    svg('text', { x: LEFT - 5, y: y(chance) + 4, 'text-anchor': 'end' }, `${100 * chance}%`),
  ]);
  const every = Math.ceil(sets / MOST_LABELS);
  const labels = chances.map((_, set) =>
    set > 0 && set % every === 0 ? svg('text', { x: x(set - 0.5), y: BOTTOM + 14, 'text-anchor': 'middle' }, `${set}`) : '',
  );
  const [first, last] = [chances[0], chances[sets]].map((chance) => Math.round(100 * chance));
  return svg(
    'svg',
    {
      class: 'chances',
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: 'img',
      'aria-label': `${name}’s chance goes from ${first}% to ${last}%. The table gives it set by set.`,
    },
    marked ? svg('rect', { class: 'marked', x: x(marked - 1), y: TOP, width: x(1) - x(0), height: BOTTOM - TOP }) : '',
    ...levels,
    svg('polyline', { class: 'course', points }),
    ...(every === 1 ? chances.map((chance, set) => svg('circle', { cx: x(set), cy: y(chance), r: 3 })) : []),
    ...labels,
    svg('text', { x: (LEFT + RIGHT) / 2, y: HEIGHT - 3, 'text-anchor': 'middle' }, marked ? 'Set, with the costliest shaded' : 'Set'),
  );
}
