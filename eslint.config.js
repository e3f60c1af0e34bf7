import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    files: ['assets/**/*.js', 'site/**/*.js'],
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: ['error', 'smart'],
      // Names stay text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ['assets/**/*.js'],
    ignores: ['assets/js/client/transport.js'],
    // The pages reach the service through client.js alone.
    rules: { 'no-restricted-globals': ['error', 'fetch', 'EventSource', 'XMLHttpRequest', 'WebSocket'] },
  },
  { files: ['tests/**/*.js', 'benches/**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
