// Shell commands to copy or save. Long ones are shown in part, since they can hold megabytes.
import { h } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { amount } from 'sonde/format.js';

const MAX_LINES = 30;
const MAX_COLUMNS = 600;

/** @param {{ label: string, text: string, file: string }} props */
export function Command({ label, text, file }) {
  const [outcome, setOutcome] = useState('Copy');
  const shown = useMemo(() => shortened(text), [text]);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied');
    } catch {
      setOutcome('The browser refuses to copy');
    }
  }
  function save() {
    const href = URL.createObjectURL(new Blob([`${text}\n`], { type: 'text/x-shellscript' }));
    Object.assign(document.createElement('a'), { href, download: file }).click();
    URL.revokeObjectURL(href);
  }
  return h(
    'div',
    { class: 'command' },
    h(
      'div',
      { class: 'command-head' },
      h('span', null, label),
      h('button', { onClick: copy }, outcome),
      shown !== text && [
        h('button', { onClick: save }, `Save as ${file}`),
        h('span', null, `Shortened here. Copy and Save give all ${amount(text.length, 'bytes')}.`),
      ],
    ),
    // A selection of the shortened text would be a broken command.
    h('pre', { tabIndex: 0, class: shown === text ? '' : 'shortened' }, shown),
  );
}

/** @param {string} text */
function shortened(text) {
  return text
    .split('\n', MAX_LINES + 1)
    .map((line, i) => (i === MAX_LINES ? '…' : line.length > MAX_COLUMNS ? `${line.slice(0, MAX_COLUMNS)}…` : line))
    .join('\n');
}
