// The manners that every page's controls get from dom.js and taps.js.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { doubleTap } from './clumsy.js';
import { LAPTOP, PHONE, SERVER_ONLY, setTable } from './harness.js';

/** A page that holds only what `build` makes of `el`. Its controls report to `heard`. */
async function bench(table, device, build) {
  const page = await table.open('/cards', device);
  await page.evaluate(`import('/assets/js/dom.js').then(({ el }) => {
    window.heard = [];
    document.body.replaceChildren(el('main', {}, (${build})(el, window.heard)));
  })`);
  return [page, (name) => page.getByRole('button', { name }), () => page.evaluate(() => window.heard)];
}

test('a double tap acts once, whatever comes under the finger, but a keypad takes every tap', SERVER_ONLY, async (t) => {
  const table = await setTable(t);
  for (const device of [PHONE, LAPTOP]) {
    const [, button, heard] = await bench(table, device, (el, heard) => {
      const leaving = (name) => el('button', { onclick: ({ target }) => (heard.push(name), target.remove()) }, name);
      const box = el('dialog', { onclick: ({ target }) => target === box || heard.push('in the dialog') }, el('p'));
      Object.assign(box.style, { inset: 0, margin: 0, padding: 0, width: '100vw', maxHeight: 'none' });
      box.firstChild.style.height = '100vh';
      return [
        el('div', {}, leaving('first'), leaving('second')),
        el('div', { 'data-repeats': true }, el('button', { onclick: () => heard.push('key') }, 'key')),
        el('button', { onclick: () => box.showModal() }, 'open'),
        box,
      ];
    });
    for (const name of ['first', 'key', 'open']) await doubleTap(button(name));
    assert.deepEqual(await heard(), ['first', 'key', 'key']);
  }
});

test('a busy control waits for its answer, and a refusal is shown by the field at fault', SERVER_ONLY, async (t) => {
  const [page, button, heard] = await bench(await setTable(t), LAPTOP, (el, heard) => {
    const onsubmit = (event) => {
      event.preventDefault();
      heard.push('sent');
      return new Promise((_, reject) => (window.refuse = reject));
    };
    const field = (name) => el('label', { class: 'field' }, name, el('input', { name }));
    return el('form', { onsubmit }, field('hp'), field('ac'), el('button', {}, 'Add'));
  });
  await button('Add').click();
  await button('Add').click();
  await page.getByLabel('ac').press('Enter');
  assert.deepEqual(await heard(), ['sent']);

  const faults = [{ message: 'hp: too few', field: { key: 'hp', text: 'Too few.' } }, { message: 'no side' }];
  await page.evaluate((faults) => window.refuse({ faults }), faults);
  assert.equal(await page.locator('.field:has([name=hp][aria-invalid]) + [role=alert]').innerText(), 'Too few.');
  assert.equal(await page.locator('form + [role=alert]').innerText(), 'no side');
  await button('Add').click();
  assert.equal(await page.getByRole('alert').count(), 0);
});
