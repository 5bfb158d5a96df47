/** The reader of each format. Each is loaded, with its library, when the first such file is met. */
import type { Reader } from './container.js';
import type { Format } from './format.js';

const LOADERS: Readonly<Record<Format, () => Promise<Reader>>> = {
  zip: async () => (await import('./archives/zip.js')).readZip,
  'script-with-zip': async () => (await import('./archives/zip.js')).readScriptWithZip,
  tar: async () => (await import('./archives/tar.js')).readTar,
  ar: async () => (await import('./archives/ar.js')).readAr,
  gzip: async () => (await import('./compression/deflate.js')).readGzip,
  bzip2: async () => (await import('./compression/bzip2.js')).readBzip2,
  xz: async () => (await import('./compression/xz.js')).readXz,
  zstd: async () => (await import('./compression/zstd.js')).readZstd,
  pdf: async () => (await import('./documents/pdf.js')).readPdf,
  sqlite: async () => (await import('./documents/sqlite.js')).readSqlite,
  jks: async () => (await import('./keystores.js')).readKeystore,
  der: async () => (await import('./keystores.js')).readKeystore,
  class: async () => (await import('./compiled.js')).readClass,
  pyc: async () => (await import('./compiled.js')).readPyc,
  executable: async () => (await import('./compiled.js')).readExecutable,
  windows: async () => (await import('./compiled.js')).readWindowsFile,
  compound: async () => (await import('./compiled.js')).readCompoundFile,
  unsupported: async () => async (container) => container.skip('unsupported'),
};

const loaded = new Map<Format, Promise<Reader>>();

export function readerOf(format: Format): Promise<Reader> {
  if (!loaded.has(format)) loaded.set(format, LOADERS[format]());
  return loaded.get(format) as Promise<Reader>;
}
