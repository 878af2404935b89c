// Quantities as people read them.

/** @param {number} value about three significant digits */
export function number(value) {
  const size = Math.abs(value);
  return value.toLocaleString('en-US', { maximumFractionDigits: size >= 100 ? 0 : size >= 10 ? 1 : 2 });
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

/** @param {number} fraction */
export function signedPercent(fraction) {
  return `${fraction < 0 ? '−' : '+'}${Math.abs(100 * fraction).toFixed(1)}%`;
}

/** @param {number | null} [fraction] absent or null for a rise from nothing */
export function change(fraction) {
  return typeof fraction !== 'number' ? 'new' : fraction >= 9 ? `×${number(fraction + 1)}` : signedPercent(fraction);
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function plural(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * A Java method's name without its package.
 * @param {string} name
 */
export function shortName(name) {
  return name.replace(/^(?:[a-z_][\w$]*\.)+(?=[^.]+\.[^.]+$)/, '');
}

/**
 * @param {string} method
 * @param {string} url
 */
export function request(method, url) {
  return `${method} ${url.replace(/^\w+:\/\/[^/]*/, '')}`;
}

/** @param {{ file: string, line: number }} place */
export function fileLine({ file, line }) {
  return file && line > 0 ? `${file}:${line}` : file;
}

/**
 * The application's line behind a finding, or nothing if there is none.
 * @param {{ method: string, file: string, line: number }} [place]
 */
export function yourCode(place) {
  const line = place?.line ? ` (${place.file ? `${place.file}:` : 'line '}${place.line})` : '';
  return place && `your code: ${shortName(place.method)}${line}`;
}
