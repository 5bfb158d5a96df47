import { resolve } from 'node:path';

const NAMESPACE = 'lazy';

/**
 * esbuild makes a chunk for each set of entries that share a module, and every `import()` is an entry. That would cut
 * what a hook loads into dozens of files. Here each lazy module of ours also imports `entry`, so all that `entry`
 * needs is shared by the same entries, and stays together.
 */
export const startUpChunk = (entry) => ({
  name: 'start-up-chunk',
  setup(build) {
    const source = resolve('src');
    build.onResolve({ filter: /^\..*\.js$/ }, ({ kind, path, resolveDir }) => {
      const isOurs = kind === 'dynamic-import' && resolveDir.startsWith(source);
      return isOurs ? { path: `.${resolve(resolveDir, path).slice(source.length)}`, namespace: NAMESPACE } : undefined;
    });
    build.onLoad({ filter: /./, namespace: NAMESPACE }, ({ path }) => ({
      contents: `import ${JSON.stringify(resolve(entry))}; export * from ${JSON.stringify(path)};`,
      resolveDir: source,
    }));
  },
});
