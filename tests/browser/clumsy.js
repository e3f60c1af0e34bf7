// What a hurried user does to a page.

import { setTimeout as pause } from 'node:timers/promises';

/**
 * Two taps on the spot where `control` is, whatever is there by the second. It is a finger on a phone and a mouse
 * elsewhere. Resolves once a wrong second tap would have had its effect.
 */
export async function doubleTap(control, gap = 150) {
  const page = control.page();
  await control.scrollIntoViewIfNeeded();
  await page.locator('html:not(.shielded)').waitFor({ state: 'attached' });
  const { x, y, width, height } = await control.boundingBox();
  const spot = [x + width / 2, y + height / 2];
  const touch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  const tap = () => (touch ? page.touchscreen.tap(...spot) : page.mouse.click(...spot));
  // The second tap does not wait for the first to be handled, or a busy machine would stretch the gap.
  const taps = Promise.all([tap(), pause(gap).then(tap)]);
  // Chromium never answers for a touch that lands just as the page is replaced.
  await Promise.race([taps, pause(5000, undefined, { ref: false })]);
  await pause(600);
}

/** As a browser does that is set to refuse cookies. Call it before the page loads. */
export function blockStorage(page) {
  return page.addInitScript(() => {
    for (const name of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Access is denied for this document.', 'SecurityError');
        },
      });
    }
  });
}
