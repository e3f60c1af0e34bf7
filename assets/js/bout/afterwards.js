// What follows a bout: its review, the player's record, and a rematch.

import { api, pathOf } from '../client.js';
import { card, el, fill } from '../dom.js';
import { record } from '../review/record.js';
import { createReview } from '../review/review.js';
import { leaveFor } from './leave.js';
import { partner, passingLink } from './passing.js';
import { rematchNote } from './post.js';

/** @import {BoutView, Records} from '../types.js' */

const base = `/api${pathOf()}`;

/** @param {BoutView} view */
export function afterwards({ monks, you }) {
  const own = el('section', { class: 'card', hidden: true });
  if (you) {
    const show = (/** @type {Records} */ { records: [found] }) => {
      own.hidden = !found;
      if (found) fill(own, el('h2', {}, `${found.name}’s record`), record(found));
    };
    // Records are the host's, so a guest goes without.
    api('GET', `/api/records?monk=${encodeURIComponent(monks[you.corner].name)}`).then(show, () => {});
  }
  const review = createReview(() => api('GET', `${base}/review`), you?.corner);
  return [card('The review', review), own];
}

/** @param {BoutView} view */
export function rematch({ computer, post, you }) {
  /** @type {(seat: string) => Promise<string>} Asking twice finds the same bout. */
  const linkFor = async (seat) => (await api('POST', `${seat}/rematch`)).link;
  async function onclick() {
    const link = await linkFor(base);
    await leaveFor(partner ? passingLink(link, await linkFor(`/api/g/${partner}`)) : link);
  }
  return [
    el('button', { class: post?.code ? null : 'primary', onclick }, 'Rematch'),
    post && rematchNote(),
    you && !computer && !partner && !post && el('p', { class: 'small faint' }, 'Your opponent joins it by pressing Rematch too.'),
  ];
}
