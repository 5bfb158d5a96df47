/** A repository's refs, in one form for the remote and for its mirror. */
export interface Refs {
  /** `ID NAME` for each ref, sorted. */
  readonly lines: readonly string[];
  /** The default branch's commit. */
  readonly head: string | undefined;
  /** What to fetch to get that commit. */
  readonly headName: string | undefined;
}

/** `output` has `ID<tab>NAME` on each line, as `git ls-remote` prints it. */
export function parseRefs(output: string): Refs {
  const pairs = [...output.matchAll(/^([0-9a-f]+)\t(HEAD|refs\/[^^\s]+)$/gm)];
  const ids = new Map(pairs.map(([, id = '', name = '']) => [name, id]));
  const branches = [...ids.keys()].filter((name) => name.startsWith('refs/heads/'));
  // A bare repository's HEAD often names a branch that was never pushed.
  const headName = ['HEAD', 'refs/heads/main', 'refs/heads/master', ...(branches.length === 1 ? branches : [])].find(
    (name) => ids.has(name),
  );
  const lines = [...ids].flatMap(([name, id]) => (name === 'HEAD' ? [] : `${id} ${name}`));
  return { lines: lines.sort(), head: headName && ids.get(headName), headName };
}
