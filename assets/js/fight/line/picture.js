// The picture of the line. It runs down the page, between its walls, so that it fits a phone.

import { el, fill } from '../../dom.js';
import { deviceStorage } from '../../storage.js';
import { areas, friendsCaught } from '../threats.js';
import { everyone } from '../view.js';
import { KINDS, piecesOf, rowsOf } from './rows.js';

/** @import { View } from '../view.js' */
/** @import { Mover } from './mover.js' */
/** @import { Piece, Placed, Row } from './rows.js' */

/** @param {Mover} [mover] The game master's. */
export function linePicture(mover) {
  const [ground, strip, blasts] = [el('span', { class: 'small faint' }), el('div', { class: 'strip' }), el('div', { class: 'blasts small' })];
  const ontoggle = () => deviceStorage.set('line', fold.open);
  const heading = el('summary', {}, el('h2', {}, 'The field'), ground);
  const fold = el('details', { open: deviceStorage.get('line') ?? true, ontoggle }, heading, strip, blasts, mover?.node);
  const node = el('section', { class: 'card picture', 'aria-label': 'The field', hidden: true }, fold);

  /** @param {View} view */
  function update(view) {
    const rows = rowsOf(view);
    node.hidden = rows.length === 0;
    ground.textContent = view.field?.text ?? '';
    const abreast = view.field?.abreast;
    // A stylesheet draws the walls closer for a doorway than for a hall.
    strip.dataset.walls = !abreast ? 'none' : abreast === 1 ? 'close' : abreast <= 3 ? 'near' : 'far';

    const threats = everyone(view).flatMap((user) => areas(user).map((threat) => ({ user, threat })));
    const victims = threats.flatMap(({ threat }) => threat.victims.filter(({ ward }) => !ward));
    const caught = new Set(victims.map(({ name }) => name));
    const friends = new Set(victims.flatMap(({ name, friend }) => (friend ? [name] : [])));
    // Where dice say how many a power takes, nobody is sure to be caught.
    const fate = threats.some(({ threat }) => threat.reach) ? 'at risk' : 'caught';
    /** @param {Placed} member */
    const marks = ({ name, state, held, hidden, place }) =>
      [
        caught.has(name) && (friends.has(name) ? `friend ${fate}` : fate),
        state === 'tied' ? state : held && 'held',
        hidden && 'hidden',
        place.cover && 'cover',
      ].filter(Boolean).join(', ');

    /** @type {(piece: Piece) => HTMLElement} */
    const drawPiece = (piece) => {
      const [{ name, hidden }] = piece.members;
      const said = marks(piece.members[0]);
      const attributes = { class: `piece${caught.has(name) ? ' caught' : ''}${friends.has(name) ? ' friend' : ''}${hidden ? ' unseen' : ''}` };
      const words = [el('span', {}, piece.label), said && el('small', {}, ` ${said}`)];
      return mover && !view.prompt ? mover.piece(piece, attributes, words) : el('span', attributes, words);
    };
    const drawn = rows.flatMap((row, nth) => {
      const pieces = el('div', { class: 'pieces' }, piecesOf(row.members, marks).map(drawPiece));
      const label = el('div', { class: 'post' }, el('span', {}, row.side), ' ', el('b', {}, KINDS[row.kind].label));
      const attributes = { class: `rank ${row.facesOn ? 'near' : 'far'} ${row.kind}`, role: 'group', 'aria-label': `${row.side}: ${KINDS[row.kind].label}` };
      const rank = el('div', attributes, label, pieces);
      mover?.offer(rank, row);
      return [between(rows[nth - 1], row), rank];
    });
    fill(strip, drawn);
    fill(blasts, threats.map(({ user, threat }) => friendsCaught(threat, `${user.name}’s ${threat.power}`)));
    mover?.update(view);
  }
  return { node, update };
}

/**
 * The gap between two rows, or the line where two fronts meet.
 * @param {Row | undefined} last
 * @param {Row} next
 */
function between(last, next) {
  const feet = last ? next.at - last.at : 0;
  if (feet > 0) return el('p', { class: 'gap' }, el('span', {}, `${feet} ${feet === 1 ? 'foot' : 'feet'}`));
  const meet = last?.facesOn && !next.facesOn && [last, next].every(({ kind }) => kind === 'abreast' || kind === 'aloft');
  return meet && el('p', { class: 'gap closed' }, el('span', {}, 'in melee'));
}
