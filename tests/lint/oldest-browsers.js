// Finds what the oldest supported browsers lack, by looking each feature of a script or style sheet up in MDN's tables.
//
// A script's names are resolved by TypeScript, so `list.toSorted()` is known for an array's method. What a page can
// do without is marked by the comment `optional: WHY` on the line before.

import { createRequire } from 'node:module';
import * as css from 'css-tree';
import ts from 'typescript';

const mdn = createRequire(import.meta.url)('@mdn/browser-compat-data');

/** As docs/install.md states them. */
const OLDEST = { safari_ios: '15.4', safari: '15.4', chrome: '110', chrome_android: '110', firefox: '121' };

/** Each is only a nicety, so a browser that ignores it loses nothing. */
const OPTIONAL_CSS = new Set([
  'accent-color',
  'cursor',
  'overscroll-behavior',
  'resize',
  'scrollbar-gutter',
  'text-wrap',
  'break-after',
  'break-before',
  'print-color-adjust',
  'page',
]);

const PATTERN_SYNTAX = [
  [/\(\?<[=!]/, 'lookbehind_assertion'],
  [/\(\?[ims-]+:/, 'modifier'],
];

const isAfter = (a, b) => a.localeCompare(b, 'en', { numeric: true }) > 0;

/** The oldest browsers that lack a feature. One that MDN does not list is taken to be safe. */
function lacking(feature) {
  const { support } = feature?.__compat ?? {};
  const has = (oldest) => (note) =>
    typeof note.version_added === 'string' &&
    !isAfter(note.version_added.replace('≤', ''), oldest) &&
    !(note.flags || note.prefix || note.alternative_name) &&
    (!note.version_removed || isAfter(note.version_removed, oldest));
  const short = Object.entries(OLDEST).filter(([name, oldest]) => support?.[name] && ![support[name]].flat().some(has(oldest)));
  return short.map((browser) => browser.join(' '));
}

function findings(file, text, uses) {
  const lines = text.split('\n');
  return uses
    .filter(({ line, feature }) => lacking(feature).length > 0 && !/optional: /.test(lines[line - 2] ?? ''))
    .map(({ line, name, feature }) => `${file}:${line}: ${name} is missing from ${lacking(feature).join(', ')}`);
}

/** Checks scripts, and all that they import. */
export function checkScripts(files) {
  const program = ts.createProgram(files, { allowJs: true, checkJs: true, strict: true, target: ts.ScriptTarget.ESNext, types: [] });
  const checker = program.getTypeChecker();
  const isBuiltIn = (declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile());
  const { builtins, regular_expressions: patterns, classes } = mdn.javascript;

  /** MDN lists a mixin's members under each interface that has them, so the receiver's own types are tried too. */
  function lineage(type) {
    const parts = type.isUnionOrIntersection() ? type.types : (type.target ?? type).getBaseTypes?.();
    return [type.symbol?.name, ...(parts ?? []).flatMap(lineage)];
  }

  function* builtIn(node) {
    const [name, symbol] = [node.text, checker.getSymbolAtLocation(node)];
    const isMember = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
    // A method of something untyped is most likely an array's or a string's.
    if (!symbol && isMember && ts.isCallExpression(node.parent.parent)) {
      return yield [name, builtins.Array[name] ?? builtins.String[name]];
    }
    const declaration = symbol?.declarations?.find(isBuiltIn);
    if (!declaration) return;
    if (!isMember) return yield [name, builtins[name] ?? mdn.api[name] ?? mdn.api.Window[name]];
    const receiver = node.parent.expression;
    const owners = [declaration.parent.name?.text, receiver.getText(), ...lineage(checker.getTypeAtLocation(receiver))];
    for (const owner of owners.filter(Boolean).map((it) => it.replace(/^Readonly|Constructor$|Object$/, '') || it)) {
      const home = builtins[owner] ?? builtins.Intl[owner] ?? mdn.api[owner];
      const feature = (owner === receiver.getText() && home?.[`${name}_static`]) || home?.[name];
      if (feature) return yield [`${owner}.${name}`, feature];
    }
  }

  function* features(node) {
    if (ts.isIdentifier(node)) yield* builtIn(node);
    if (ts.isClassStaticBlockDeclaration(node)) yield ['a static block', classes.static.initialization_blocks];
    if (ts.isRegularExpressionLiteral(node) && /v\w*$/.test(node.text.split('/').pop())) yield ['the v flag', builtins.RegExp.unicodeSets];
    if (ts.isRegularExpressionLiteral(node) || ts.isStringLiteralLike(node) || ts.isTemplateLiteralToken(node)) {
      for (const [sign, name] of PATTERN_SYNTAX) if (sign.test(node.text)) yield [name, patterns[name]];
    }
  }

  return files.flatMap((file) => {
    const [source, uses] = [program.getSourceFile(file), []];
    const visit = (node) => {
      const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
      for (const [name, feature] of features(node)) uses.push({ line, name, feature });
      ts.forEachChild(node, visit);
    };
    visit(source);
    return findings(file, source.text, uses);
  });
}

/** Checks a style sheet. A property may come with its `-webkit-` twin, and a prefixed name is the author's own affair. */
export function checkStyles(file, text) {
  const { properties, selectors, types, 'at-rules': atRules } = mdn.css;
  const uses = [];
  css.walk(css.parse(text, { positions: true, parseCustomProperty: true }), function (node) {
    const use = (name, feature) => name.startsWith('-') || uses.push({ line: node.loc.start.line, name, feature });
    const property = this.declaration?.property ?? node.property;
    const twinned = this.block?.children.some((it) => it.property === `-webkit-${property}`);
    if (OPTIONAL_CSS.has(property ?? node.name) || twinned) return;
    if (node.type === 'Declaration') use(property, properties[property]);
    if (node.type === 'Identifier' && property) use(`${property}: ${node.name}`, properties[property]?.[node.name]);
    if (node.type === 'Function') use(`${node.name}()`, types[node.name] ?? types.color[node.name] ?? types.gradient[node.name]);
    if (node.type === 'Atrule') use(`@${node.name}`, atRules[node.name]);
    if (node.type === 'FeatureRange') use('a range in a media query', atRules.media.range_syntax);
    if (/^Pseudo/.test(node.type)) use(node.name, selectors[node.name]);
    if (node.type === 'NestingSelector' || (node.type === 'Raw' && node.value.includes('{'))) use('nesting', selectors.nesting);
    if (node.type === 'Dimension') {
      use(node.unit, node.unit.startsWith('cq') ? types.length.container_query_length_units : types.length[node.unit]);
    }
  });
  return findings(file, text, uses);
}
