// Quantities as people read them. No other module rounds a number for display, which the linter checks.
import { brief } from 'sonde/data/statement.js';

/** @param {number} value about three significant digits */
export function number(value) {
  const size = Math.abs(value);
  return (value === 0 ? 0 : value).toLocaleString(
    'en-US',
    size >= 100 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 3 },
  );
}

/** @param {number} value a moment of a recording, which keeps its milliseconds however late it is */
export function seconds(value) {
  return `${value.toLocaleString('en-US', { maximumFractionDigits: 3 })}\u00a0s`;
}

/** @param {number} value seconds, for a URL or a field */
export function toMillisecond(value) {
  return Math.round(1e3 * value) / 1e3;
}

/** @param {number} value a score or a correlation */
export function coefficient(value) {
  return value.toFixed(2);
}

/**
 * @param {number} value
 * @param {[number, string][]} steps each unit's size, smallest first
 */
function scaled(value, steps) {
  const [size, unit] = steps.findLast(([step]) => Math.abs(value) >= step) ?? steps[0];
  return `${number(value / size)}\u00a0${unit}`;
}

/**
 * @param {number} value
 * @param {string} unit
 * @returns {string}
 */
export function amount(value, unit) {
  if (unit.endsWith('/s')) {
    return `${amount(value, unit.slice(0, -2))}/s`;
  }
  switch (unit) {
    case 'ms':
      return amount(value * 1e6, 'nanoseconds');
    case 'nanoseconds':
      return value === 0
        ? '0\u00a0ms'
        : scaled(value, [
            [1, 'ns'],
            [1e3, 'µs'],
            [1e6, 'ms'],
            [1e9, 's'],
          ]);
    case 'bytes':
      return scaled(value, [
        [1, 'B'],
        [1e3, 'KB'],
        [1e6, 'MB'],
        [1e9, 'GB'],
        [1e12, 'TB'],
      ]);
    case 'count':
      return number(value);
    default:
      return `${number(value)}\u00a0${unit}`;
  }
}

/** @param {number} fraction */
export function percent(fraction) {
  const size = Math.abs(fraction);
  return size > 0 && size < 0.0005 ? '<0.1%' : `${(100 * (fraction || 0)).toFixed(size >= 0.9995 ? 0 : 1)}%`;
}

/**
 * @param {number} fraction
 * @param {number} decimals
 */
function signed(fraction, decimals) {
  return `${fraction < 0 ? '−' : '+'}${Math.abs(100 * fraction).toFixed(decimals)}%`;
}

/** @param {number} fraction as `diff` prints it */
export function signedPercent(fraction) {
  return signed(fraction, 1);
}

/** @param {number | null} [fraction] as `explain` prints it; absent or null for a rise from nothing */
export function change(fraction) {
  if (typeof fraction !== 'number') {
    return 'new';
  }
  return fraction >= 9 ? `×${number(fraction + 1)}` : signed(fraction, Math.abs(fraction) < 0.1 ? 1 : 0);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * A Java method's name without its package, or a statement's verb and tables.
 * @param {string} name
 */
export function shortName(name) {
  return brief(name).replace(/^(?:[a-z_][\w$]*\.)+(?=[^.]+\.[^.]+$)/, '');
}

/**
 * @param {string} method
 * @param {string} url
 */
export function request(method, url) {
  return `${method} ${url.replace(/^\w+:\/\/[^/]*/, '')}`;
}

/** @param {{ file?: string, line?: number }} place */
export function fileLine({ file = '', line = 0 }) {
  return line > 0 ? `${file ? `${file}:` : 'line '}${line}` : file;
}
