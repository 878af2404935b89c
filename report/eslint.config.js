import js from '@eslint/js';
import globals from 'globals';

const MARKUP = /^(innerHTML|outerHTML|insertAdjacentHTML|dangerouslySetInnerHTML)$/;

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: 'error',
      'prefer-const': 'error',
      'no-eval': 'error',
      'no-console': 'error',
      'no-restricted-globals': ['error', 'fetch', 'XMLHttpRequest', 'WebSocket'],
      'no-restricted-syntax': [
        'error',
        { selector: `Identifier[name=${MARKUP}]`, message: 'Names and source text come from strangers, and stay text.' },
      ],
    },
  },
  {
    files: ['src/main/js/{data,parts,views}/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['toFixed', 'toPrecision'].map((property) => ({ property, message: 'Use format.js.' })),
      ],
    },
  },
  { files: ['src/test/js/**'], languageOptions: { globals: globals.node } },
];
