// Small parts of forms.

import { el } from './dom.js';
import { deviceStorage } from './storage.js';

/** @typedef {import('./dom.js').Child} Child */

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return el('label', { class: 'field' }, el('span', {}, label), control);
}

/**
 * @param {Child} label
 * @param {HTMLInputElement} box
 */
export function check(label, box) {
  return el('label', { class: 'check' }, box, label);
}

/**
 * @param {unknown} checked
 * @param {Record<string, unknown>} [attributes]
 */
export function tick(checked = false, attributes) {
  return el('input', { type: 'checkbox', checked: Boolean(checked), ...attributes });
}

/**
 * What is typed in a control, or nothing if it is blank.
 * @param {{value: string}} control
 */
export const given = (control) => control.value.trim() || undefined;

/**
 * The file that was chosen. The picker is emptied, so that choosing the same file again counts as a change.
 * @param {HTMLInputElement} picker
 */
export function takeFile(picker) {
  const file = picker.files?.[0];
  picker.value = '';
  return file;
}

/** @param {Record<string, unknown>} [attributes] */
export function input(attributes) {
  return el('input', { autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false', ...attributes });
}

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export function button(label, onclick, attributes) {
  return el('button', { type: 'button', onclick, ...attributes }, label);
}

/**
 * @param {string[]} values
 * @param {unknown} [chosen]
 */
export function options(values, chosen) {
  return values.map((value) => el('option', { value, selected: value === chosen }, value));
}

/**
 * A form that stays on its page.
 * @param {string} className
 * @param {() => unknown} submit
 * @param {...(Child | Child[])} children
 */
export function form(className, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    return submit();
  };
  return el('form', { class: className, onsubmit }, ...children);
}

/**
 * A whole number whose sign is a button, because a phone's keypad has no minus key.
 * @param {string} label
 * @param {string} [name] The key that it gives, so that a fault is shown beside it.
 */
export function signed(label, name) {
  const digits = input({ name, inputmode: 'numeric', 'aria-label': label });
  const sign = button('+', () => setMinus(sign.textContent === '+'), {
    'aria-label': `${label}: minus`,
    'aria-pressed': false,
  });
  const setMinus = (/** @type {boolean} */ minus) => {
    sign.textContent = minus ? '−' : '+';
    sign.setAttribute('aria-pressed', String(minus));
  };
  /** @param {string} text */
  function set(text) {
    setMinus(/^[-−]/.test(text));
    digits.value = text.replace(/^[-−+]/, '');
  }
  digits.addEventListener('input', () => /^[-−+]/.test(digits.value) && set(digits.value));
  return {
    node: el('div', { class: 'field' }, el('span', {}, label), el('div', { class: 'signed' }, sign, digits)),
    get value() {
      return digits.value.trim() && (sign.textContent === '+' ? '+' : '-') + digits.value.trim();
    },
    set value(text) {
      set(text);
    },
  };
}

/**
 * Opens a dialog, which is removed when it closes.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function dialog(title, ...children) {
  const close = button('Close', () => box.close(), { class: 'quiet' });
  const head = el('div', { class: 'row spread title' }, el('h2', {}, title), close);
  // What opened it may have been drawn afresh by the time it closes.
  const opener = document.activeElement?.id;
  const onclose = () => {
    box.remove();
    if (opener) document.getElementById(opener)?.focus({ preventScroll: true });
  };
  const box = el('dialog', { 'aria-label': title, onclose }, el('div', { class: 'stack' }, head, ...children));
  document.body.append(box);
  box.showModal();
  return box;
}

/**
 * A tick box, remembered on this device, that shows or hides the sums within `scope`.
 * @param {string} label
 * @param {Element} scope
 * @param {boolean} usually
 */
export function workingSwitch(label, scope, usually) {
  const box = tick(deviceStorage.get(label) ?? usually);
  const apply = () => scope.classList.toggle('brief', !box.checked);
  box.addEventListener('change', () => {
    deviceStorage.set(label, box.checked);
    apply();
  });
  apply();
  return check(label, box);
}
