// The rows of the picture of the line, from its start to its far end.

/** @import { PlaceView } from '../../types.js' */
/** @import { Combatant, View } from '../view.js' */

/**
 * @typedef {Combatant & {place: PlaceView}} Placed
 * @typedef {keyof typeof KINDS} Kind
 * @typedef {{at: number, kind: Kind, side: string, facesOn: boolean, members: Placed[]}} Row
 * @typedef {{label: string, members: Placed[]}} Piece
 */

/** Each kind of row, and how far behind his own front it is drawn. Those who have gone round are behind the enemy's. */
export const KINDS = {
  abreast: { label: 'abreast', depth: 1 },
  aloft: { label: 'flying', depth: 2 },
  second: { label: 'second rank', depth: 3 },
  waiting: { label: 'waiting', depth: 4 },
  back: { label: 'back rank', depth: 5 },
  round: { label: 'gone round', depth: -6 },
  queue: { label: 'round, waiting', depth: -7 },
  out_of_reach: { label: 'out of reach', depth: 8 },
  routed: { label: 'routed', depth: 9 },
};

/** In a longer row, namesakes share a piece. */
const AT_A_GLANCE = 6;
const MOST_PIECES = 12;

/**
 * @param {PlaceView} place
 * @returns {Kind}
 */
function kindOf({ routed, footing, post }) {
  if (routed) return 'routed';
  if (footing === 'rear' || footing === 'loose') return 'round';
  if (footing !== 'waiting') return footing;
  return post === 'round' ? 'queue' : post === 'back' ? 'back' : footing;
}

/** @param {View} view */
export function rowsOf(view) {
  /** @type {Map<string, Row>} */
  const rows = new Map();
  for (const { name: side, combatants } of view.sides) {
    for (const member of /** @type {Placed[]} */ (combatants.filter(({ place }) => place))) {
      const [{ at, faces_on: facesOn }, kind] = [member.place, kindOf(member.place)];
      const key = `${at} ${kind} ${side}`;
      const row = rows.get(key) ?? { at, kind, side, facesOn, members: [] };
      rows.set(key, row);
      row.members.push(member);
    }
  }
  const offset = (/** @type {Row} */ { kind, facesOn }) => KINDS[kind].depth * (facesOn ? -1 : 1);
  return [...rows.values()].sort((a, b) => a.at - b.at || offset(a) - offset(b));
}

/**
 * @param {Placed[]} members
 * @param {(member: Placed) => string} marks Those with other marks are kept apart.
 * @returns {Piece[]}
 */
export function piecesOf(members, marks) {
  const stem = (/** @type {Placed} */ { name }) => (members.length > AT_A_GLANCE ? name.replace(/ \d+$/, '') : name);
  /** @type {Map<string, Placed[]>} */
  const groups = new Map();
  for (const member of members) {
    let key = `${stem(member)}\n${marks(member)}`;
    if (!groups.has(key) && groups.size >= MOST_PIECES) key = marks(member);
    groups.set(key, [...(groups.get(key) ?? []), member]);
  }
  return [...groups.values()].map((like) => {
    const [first] = like;
    if (like.length === 1) return { label: first.name, members: like };
    const areNamesakes = like.every((member) => stem(member) === stem(first));
    return { label: areNamesakes ? `${stem(first)} × ${like.length}` : `${like.length} others`, members: like };
  });
}
