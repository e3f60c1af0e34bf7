// Dragging by mouse, finger or pen, onto anything that is marked `data-drop`.

import { el } from '../../dom.js';

/** Pixels that a tap may stray. */
const SLIP = 8;

/**
 * @param {HTMLElement} control
 * @param {{lift: () => void, takes: (target: Element) => boolean, drop: (target?: HTMLElement) => unknown}} handlers
 */
export function draggable(control, { lift, takes, drop }) {
  control.addEventListener('pointerdown', (start) => {
    if (!start.isPrimary || start.button !== 0) return;
    const ghost = el('span', { class: 'piece ghost', 'aria-hidden': true }, control.firstChild?.textContent);
    const listening = new AbortController();
    /** @type {HTMLElement | undefined} */
    let target;

    /** @param {PointerEvent} event */
    function follow({ clientX: x, clientY: y }) {
      if (!ghost.isConnected) {
        if (Math.hypot(x - start.clientX, y - start.clientY) < SLIP) return;
        document.body.append(ghost);
        lift();
      }
      Object.assign(ghost.style, { left: `${x}px`, top: `${y}px` });
      const found = document.elementFromPoint(x, y)?.closest('[data-drop]');
      target?.classList.remove('over');
      target = found instanceof HTMLElement && takes(found) ? found : undefined;
      target?.classList.add('over');
    }

    /** @param {boolean} isDropped */
    function end(isDropped) {
      listening.abort();
      if (!ghost.isConnected) return;
      ghost.remove();
      target?.classList.remove('over');
      drop(isDropped && target?.isConnected ? target : undefined);
      // A mouse ends its drag with a click, which is no second choice.
      const swallow = (/** @type {Event} */ event) => event.stopPropagation();
      addEventListener('click', swallow, true);
      setTimeout(() => removeEventListener('click', swallow, true));
    }

    const { signal } = listening;
    const isOurs = (/** @type {PointerEvent} */ { pointerId }) => pointerId === start.pointerId;
    addEventListener('pointermove', (event) => isOurs(event) && follow(event), { signal });
    addEventListener('pointerup', (event) => isOurs(event) && end(true), { signal });
    addEventListener('pointercancel', (event) => isOurs(event) && end(false), { signal });
    addEventListener('keydown', ({ key }) => key === 'Escape' && end(false), { signal });
  });
}
