// The two monks on the floor of the arena.

import { pose } from './poses.js';
import { CORNERS } from './corners.js';
import { svg } from './svg.js';

/** @import {Corner, MonkView, Pair, BoutState, Scene} from '../types.js' */

const [WIDTH, HEIGHT, FLOOR] = [400, 178, 146];
const RANGES = {
  arm: { gap: 36, words: 'arm’s length' },
  kick: { gap: 48, words: 'kicking range' },
  out: { gap: 104, words: 'out of range' },
};

/** @param {string[]} parts */
function figure(parts) {
  const { hip, neck, head, lead, rear, front, back } = pose(parts);
  /** @param {number[]} limb */
  const arm = (limb) => svg('path', { class: 'arm', d: `M${neck} m0,4 L${limb.map((at, i) => at + neck[i % 2])}` });
  /** @param {number[]} limb */
  const leg = (limb) => svg('path', { class: 'leg', d: `M${hip} L${limb}` });
  const lean = (Math.atan2(neck[0] - hip[0], hip[1] - neck[1]) * 180) / Math.PI;
  return [
    svg('g', { class: 'far' }, arm(rear), leg(back)),
    leg(front),
    svg('path', { class: 'trunk', d: `M${hip} L${neck.map((at, i) => at + (hip[i] - at) * 0.18)}` }),
    svg('path', {
      class: 'sash',
      d: `M-9,-5 H9${lean > -50 ? ' M-8,-5 q-8,3 -11,12' : ''}`,
      transform: `translate(${hip}) rotate(${lean})`,
    }),
    svg('circle', { cx: neck[0] + head[0], cy: neck[1] + head[1], r: 9.5 }),
    arm(lead),
  ];
}

/**
 * @param {Corner} corner
 * @param {BoutState} state
 * @param {Scene | undefined} scene
 */
function bearing(corner, { dpt, stance, outcome }, scene) {
  const order = scene?.orders?.[corner].split('+');
  if (dpt[corner] <= 0) return ['dead'];
  if (outcome?.by === 'concession' && outcome.winner !== corner) return ['bow'];
  if (stance.down[corner] > 0 || scene?.events.some((it) => it.type === 'rose' && it.monk === corner))
    return ['down'];
  if (stance.hold?.holder === corner) return [...(order ?? []), 'hold'];
  return order ?? (outcome ? ['R'] : []);
}

/**
 * @param {Pair<MonkView>} monks
 * @param {BoutState} state
 * @param {Scene} [scene] the unit to show; without one, they stand on guard
 */
export function picture(monks, state, scene) {
  const { gap, words } = RANGES[state.stance.range];
  const middle = WIDTH / 2;
  const figures = CORNERS.map((corner) => {
    const facing = corner === 'challenger' ? 1 : -1;
    const x = middle - facing * gap;
    const blows = (scene?.events ?? []).filter((it) => it.type === 'attack').filter((it) => it.monk !== corner);
    const harm = blows.reduce((sum, blow) => sum + blow.damage, 0);
    const edge = facing > 0 ? { x: 0, 'text-anchor': 'start' } : { x: WIDTH, 'text-anchor': 'end' };
    const beside = { x: x - facing * 50, 'text-anchor': facing > 0 ? 'end' : 'start' };
    return svg(
      'g',
      { class: corner },
      svg('ellipse', { class: 'shadow', cx: x, cy: FLOOR + 1, rx: 34, ry: 3 }),
      svg(
        'g',
        { class: 'monk', transform: `translate(${x} ${FLOOR}) scale(${facing} 1)` },
        ...figure(bearing(corner, state, scene)),
      ),
      svg('text', { class: 'order', y: FLOOR + 22, ...edge }, scene?.orders?.[corner] ?? ''),
      harm > 0 ? svg('text', { class: 'harm', y: 50, ...beside }, `−${harm}`) : '',
    );
  });
  const [left, right, y] = [middle - gap, middle + gap, FLOOR + 12];
  const doing = CORNERS.map((corner) => `${monks[corner].called} ${scene?.orders?.[corner] ?? ''}`.trim());
  return svg(
    'svg',
    {
      class: 'picture',
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: 'img',
      'aria-label': `${doing.join(' and ')}: ${words}`,
    },
    svg('path', { class: 'sun', d: `M${middle - 62},${FLOOR} a82,82 0 1 1 124,0 z` }),
    svg('path', { class: 'floor', d: `M0,${FLOOR} H${WIDTH}` }),
    ...figures,
    svg('path', { class: 'measure', d: `M${left},${y - 3} v6 m0,-3 H${right} m0,-3 v6` }),
    svg('text', { class: 'range', x: middle, y: HEIGHT - 4, 'text-anchor': 'middle' }, words),
  );
}
