import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { checkScripts, checkStyles } from './oldest-browsers.js';

const assets = (ending) =>
  ['assets', 'site/assets'].flatMap((folder) =>
    readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith(ending) ? [`${folder}/${name}`] : [])),
  );
const linesOf = (found) => [...new Set(found.map((it) => Number(it.match(/:(\d+):/)[1])))];
const numbers = (lines) => lines.map((_, place) => place + 1);

test('the pages use nothing that the oldest browsers lack', () => {
  const styles = assets('.css').flatMap((file) => checkStyles(file, readFileSync(file, 'utf8')));
  assert.equal([...checkScripts(assets('.js')), ...styles].join('\n'), '');
});

test('the check catches what is too new for a script, and nothing else', (t) => {
  const tooNew = [
    "'a b'.split(/(?<=a) /);",
    "new RegExp('(?<!a)b');",
    '[2, 1].toSorted();',
    '/** @type {any} */ (document.body.dataset).list.toReversed();',
    'AbortSignal.timeout(5);',
    'Object.groupBy([1], String);',
    "document.createElement('form').requestSubmit();",
    "document.querySelector('p')?.checkVisibility();",
    'new Set([1]).union(new Set());',
    'requestIdleCallback(() => {});',
    'class Late { static {} }',
    '/a/v;',
  ];
  const fine = ['[2, 1].sort();', 'new AbortController().abort();', '({ toSorted: 1 }).toSorted;', '/(?<name>a)/;'];
  const folder = mkdtempSync(join(tmpdir(), 'affray-'));
  t.after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'page.js'), [...tooNew, ...fine].join('\n'));
  assert.deepEqual(linesOf(checkScripts([join(folder, 'page.js')])), numbers(tooNew));
});

test('the check catches what is too new for a style sheet, and nothing else', () => {
  const tooNew = [
    'p { color: color-mix(in srgb, red, blue); }',
    '@container (min-width: 9em) { p { margin: 0; } }',
    '@media (width >= 40em) { p { margin: 0; } }',
    'p { & b { margin: 0; } }',
    'p { b { margin: 0; } }',
    'p { grid-template-columns: subgrid; }',
    'p { user-select: none; }',
    'p { height: 2lh; }',
    'input:user-invalid { margin: 0; }',
  ];
  const fine = ['p { -webkit-user-select: none; user-select: none; }', 'p:is(.a, .b) { inset: 0; width: min(1em, 2vw); }'];
  assert.deepEqual(linesOf(checkStyles('page.css', [...tooNew, ...fine].join('\n'))), numbers(tooNew));
});
