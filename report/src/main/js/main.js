import { h, render } from 'preact';
import { App } from 'sonde/app.js';

const root = /** @type {HTMLElement} */ (document.getElementById('app'));
const documents = JSON.parse(document.getElementById('documents')?.textContent ?? '[]');
root.replaceChildren();
render(h(App, { documents }), root);
