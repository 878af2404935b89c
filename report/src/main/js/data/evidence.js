// Where a page shows the evidence of a problem.
import { toMillisecond } from 'sonde/format.js';

/** @typedef {{ startSeconds: number, endSeconds: number }} Stretch */
/** @typedef {{ kind: string, title: string, content: any }} Document */

/**
 * What a problem's links depend on.
 * @typedef {object} Traceable
 * @property {string} kind
 * @property {string} useCase
 * @property {{ method: string }} [at]
 * @property {string} [statement]
 * @property {string[]} evidence
 * @property {string} document the title of its file's documents
 * @property {{ event?: string } & Partial<Stretch>} source
 */

/**
 * The range that shows a stretch with some normal time on either side.
 * @param {Stretch} stretch
 */
export function around({ startSeconds, endSeconds }) {
  const margin = Math.max(1, (endSeconds - startSeconds) / 2);
  return { from: toMillisecond(Math.max(0, startSeconds - margin)), until: toMillisecond(endSeconds + margin) };
}

/**
 * The views that show a problem, the most telling first, each as a label and the parameters of its URL.
 * @param {Traceable} problem
 * @param {Document[]} documents
 * @returns {[string, import('sonde/route.js').Changes][]}
 */
export function evidenceLinks({ kind, useCase, at, statement, evidence, document, source }, documents) {
  const [profile, layers, patterns] = ['profile', 'layers', 'patterns'].map((wanted) =>
    documents.findIndex((one) => one.kind === wanted && one.title === document),
  );
  const { event = null, startSeconds, endSeconds } = source;
  const stretch = startSeconds === undefined || endSeconds === undefined ? undefined : { startSeconds, endSeconds };
  /** @type {ReturnType<typeof evidenceLinks>} */
  const links = [];
  if (kind === 'pattern' && patterns >= 0) {
    /** @type {{ form: string }[]} */
    const mined = documents[patterns].content.patterns;
    const pattern = mined.findIndex(({ form }) => evidence.includes(form)) + 1;
    links.push([pattern ? 'The pattern' : 'All patterns', { doc: patterns, pattern: pattern || null }]);
  }
  if (stretch && layers >= 0) {
    /** @type {Stretch[]} */
    const phenomena = documents[layers].content.explanation?.phenomena ?? [];
    const index = phenomena.findIndex((one) => one.startSeconds === startSeconds && one.endSeconds === endSeconds);
    links.push(['The stretch, by layer', { doc: layers, phenomenon: index < 0 ? null : index, ...around(stretch) }]);
  }
  if (profile >= 0) {
    /** @type {{ slow?: unknown[], time: { useCase: string }[] }} */
    const { slow, time } = documents[profile].content;
    const selected = {
      doc: profile,
      event,
      // A pause is paid for by one use case, and its garbage may be another's.
      useCase: kind === 'gc-pressure' ? null : useCase,
      ...(stretch && { from: toMillisecond(stretch.startSeconds), until: toMillisecond(stretch.endSeconds) }),
    };
    if (kind === 'tail' && slow) {
      links.push(['The slow executions', { ...selected, tab: 'slow' }]);
    }
    if (statement) {
      links.push(['Statements and calls', { ...selected, tab: 'run', statement }]);
    }
    links.push(['The flame graph', { ...selected, tab: 'flame', show: at?.method ?? null }]);
    if (!statement && !stretch && time.some((one) => one.useCase === useCase)) {
      links.push(['Where the time went', { ...selected, useCase, tab: 'run' }]);
    }
  }
  if (!stretch && layers >= 0 && ['gc-pressure', 'cpu-starved', 'warm-up'].includes(kind)) {
    links.push(['The metrics over time', { doc: layers }]);
  }
  return links;
}
