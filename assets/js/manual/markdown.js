// As much of Markdown as the manual uses, made into elements. Markup in the text stays text.
//
// tests/browser/manual.test.js holds every chapter to what a full parser makes of it.

import { el } from '../dom.js';

/** @typedef {import('../dom.js').Child} Child */
/**
 * @typedef {object} Linker What a link or a picture becomes, given its target as written.
 * @property {(target: string, label: Child[]) => Child} link
 * @property {(target: string, description: string) => Child} picture
 */

const FENCE = /^```/;
const HEADING = /^(#{1,4}) +(.*)/;
const QUOTE = /^> ?/;
const ITEM = /^(?:[-*]|(\d+)\.) +/;
const ROW = /^\|/;
/** Within a paragraph, only these start something else. A line that opens with `20.` is the end of a sentence. */
const INTERRUPTION = /^(\s*$|```|#{1,4} |>|[-*] |1\. |\|)/;

/** Code binds tightest, so the other spans step over it whole. */
const SPAN = new RegExp(
  [
    /\\(?<escaped>[^\w\s])/,
    /(?<ticks>`+)(?<code>.+?)\k<ticks>/,
    /(?<bang>!?)\[(?<label>(?:`[^`]*`|[^[\]`])*)\]\((?<target>[^\s)]+)\)/,
    /\*\*(?<strong>(?!\s)(?:`[^`]*`|[^`])+?)\*\*/,
    /\*(?<em>(?!\s)(?:`[^`]*`|[^`*])+)\*/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/**
 * @param {string} text
 * @param {Linker} linker
 * @returns {HTMLElement[]}
 */
export function render(text, linker) {
  return blocks(text.split(/\r?\n/), linker);
}

/**
 * @param {string[]} lines These are used up.
 * @param {Linker} linker
 * @returns {HTMLElement[]}
 */
function blocks(lines, linker) {
  const made = [];
  while (lines.length > 0) {
    if (lines[0].trim() === '') lines.shift();
    else made.push(block(lines, linker));
  }
  return made;
}

/**
 * Takes one block off the front of `lines`.
 * @param {string[]} lines
 * @param {Linker} linker
 */
function block(lines, linker) {
  const [first] = lines;
  if (ITEM.test(first)) return list(lines, linker);
  if (FENCE.test(first)) {
    const code = take(lines, (line) => !FENCE.test(line)).slice(1);
    lines.shift();
    return el('pre', {}, el('code', {}, code.join('\n')));
  }
  if (ROW.test(first)) return table(take(lines, (line) => ROW.test(line)), linker);
  if (QUOTE.test(first)) {
    const quoted = take(lines, (line) => QUOTE.test(line)).map((line) => line.replace(QUOTE, ''));
    return el('blockquote', {}, blocks(quoted, linker));
  }
  const [, marks, title] = first.match(HEADING) ?? [];
  if (marks) {
    lines.shift();
    return el(/** @type {'h1'} */ (`h${marks.length}`), {}, spans(title, linker));
  }
  const paragraph = take(lines, (line) => !INTERRUPTION.test(line));
  return el('p', {}, spans(paragraph.map((line) => line.trim()).join(' '), linker));
}

/**
 * Takes the first line, and as many after it as belong with it.
 * @param {string[]} lines
 * @param {(line: string) => boolean} belongs
 */
function take(lines, belongs) {
  const end = lines.findIndex((line, place) => place > 0 && !belongs(line));
  return lines.splice(0, end < 0 ? lines.length : end);
}

/**
 * @param {string[]} lines
 * @param {Linker} linker
 */
function list(lines, linker) {
  const start = lines[0].match(ITEM)?.[1];
  const items = [];
  for (let marker; (marker = lines[0]?.match(ITEM)) && !marker[1] === !start; ) {
    const width = marker[0].length;
    const [first, ...rest] = take(lines, (line) => /^( |$)/.test(line));
    const outdented = rest.map((line) => line.slice(Math.min(width, line.search(/\S|$/))));
    items.push(el('li', {}, blocks([first.slice(width), ...outdented], linker)));
  }
  return el(start ? 'ol' : 'ul', { start }, items);
}

/**
 * @param {string[]} lines
 * @param {Linker} linker
 */
function table(lines, linker) {
  const cellsOf = (/** @type {string} */ line) => line.trim().match(/(\\.|[^\\|])+/g) ?? [];
  const [head, rule = [], ...body] = lines.map(cellsOf);
  /** @type {(cells: string[], isHead: boolean) => HTMLElement} */
  const row = (cells, isHead) =>
    el(
      'tr',
      {},
      cells.map((cell, column) => {
        const text = cell.trim().replaceAll('\\|', '|');
        const attributes = { class: /^ *-+: *$/.test(rule[column]) && 'number' };
        return el(isHead && text ? 'th' : 'td', attributes, spans(text, linker));
      }),
    );
  return el('table', {}, el('thead', {}, row(head, true)), el('tbody', {}, body.map((cells) => row(cells, false))));
}

/**
 * @param {string} text
 * @param {Linker} linker
 * @returns {Child[]}
 */
function spans(text, linker) {
  const found = SPAN.exec(text);
  if (!found?.groups) return [text];
  return [text.slice(0, found.index), span(found.groups, linker), ...spans(text.slice(found.index + found[0].length), linker)];
}

/**
 * @param {Record<string, string>} found The groups of `SPAN`.
 * @param {Linker} linker
 */
function span({ escaped, code, bang, label, target, strong, em }, linker) {
  if (escaped) return escaped;
  if (code) return el('code', {}, code.replace(/^ (.+) $/, '$1'));
  if (target) return bang ? linker.picture(target, label) : linker.link(target, spans(label, linker));
  return el(strong ? 'strong' : 'em', {}, spans(strong ?? em, linker));
}
