// Builds small tables of stacks for the tests, without the packed form.

/**
 * Each row is `{ stack: 'a;b:12', value }`, outermost frame first and with an optional line, and may have a bucket, a
 * thread and a use case. Names that begin with `java.` are the JDK's, with `spring.` a framework's and with `jsoup.` a library's;
 * names without a dot are native.
 */
export function table(rows) {
  const root = { children: new Map() };
  const leaves = rows.map(({ stack }) =>
    stack.split(';').reduce((node, frame) => {
      if (!node.children.has(frame)) {
        node.children.set(frame, { children: new Map() });
      }
      return node.children.get(frame);
    }, root),
  );
  const names = [];
  const tree = { parent: [], end: [], method: [], line: [], type: [], outermost: [] };
  (function number(node, frame, parent, path) {
    const [name, line = 0] = frame.split(':');
    if (name && !names.includes(name)) {
      names.push(name);
    }
    node.number = tree.parent.push(parent) - 1;
    tree.method.push(names.indexOf(name));
    tree.line.push(Number(line));
    tree.type.push(0);
    tree.outermost.push(path.includes(name) ? 0 : 1);
    node.children.forEach((child, text) => number(child, text, node.number, [...path, name]));
    tree.end[node.number] = tree.parent.length;
  })(root, '', 0, []);
  const column = (key, absent) => rows.map((row) => row[key] ?? absent);
  const bucket = column('bucket', 0);
  return {
    stacks: { ...tree, frameTypes: ['java'], methods: names.map(describe), buckets: Math.max(...bucket) + 1 },
    series: {
      node: leaves.map((leaf) => leaf.number),
      bucket,
      thread: column('thread', 0),
      useCase: column('useCase', 0),
      count: column('count', 1),
      value: column('value'),
    },
    index: (name) => names.indexOf(name),
    /** Turns costs by method, as an array or a map, into an object by name, without the zeros. */
    named: (costs) =>
      Object.fromEntries([...costs.entries()].filter(([, cost]) => cost).map(([i, cost]) => [names[i], cost])),
  };
}

function describe(name) {
  const words = name.split('.');
  const known = { java: 'jdk', spring: 'framework', jsoup: 'library' };
  const origin = words.length === 1 ? 'native' : (known[words[0]] ?? 'application');
  const claim = { application: 2, library: 2, framework: 1 }[origin] ?? 0;
  return { name, label: words.slice(-2).join('.'), origin, claim, group: words[0] };
}
