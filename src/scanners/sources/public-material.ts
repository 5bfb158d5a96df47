/** Tells a file that is named like a key from one that is a key. */
import { MAX_HELD_BYTES } from '../../domain/limits.js';
import type { GitContext } from '../../system/git/context.js';
import { formatOf } from './containers/format.js';
import { Chunker } from './read/chunker.js';
import { SourceReader } from './read/source-reader.js';
import { placeOf, type Source } from './scope/listing.js';

const PUBLIC_BLOCK =
  /-----BEGIN ([A-Z0-9 ]{0,20}(?:CERTIFICATE|CERTIFICATE REQUEST|PUBLIC KEY|PUBLIC KEY BLOCK|PARAMETERS|CRL|PKCS7))-----/;
const OTHER_BLOCK = new RegExp(`(?!${PUBLIC_BLOCK.source})-----BEGIN `);
const PUBLIC_LINE = /^\s*(?:$|#|(?:ssh|ecdsa|sk)-[\w@.-]+ AAAA)/;

/** Tools write a readable dump around certificates, so beside a public block only another kind of block counts. */
function isPublic(text: string): boolean {
  if (OTHER_BLOCK.test(text)) return false;
  return PUBLIC_BLOCK.test(text) || text.split('\n').every((line) => PUBLIC_LINE.test(line));
}

/** Binary content may be anything, unless it is a keystore that can be seen to hold no key. */
async function isTrustStore(reader: SourceReader, source: Source): Promise<boolean> {
  const file = await reader.readWhole(placeOf(source), MAX_HELD_BYTES);
  const format = file && formatOf(file);
  if (!file || (format !== 'der' && format !== 'jks')) return false;
  return (await import('./containers/keystores.js')).holdsOnlyCertificates(file);
}

/** Those of `sources` that hold more than certificates, public keys and comments. */
export async function withPrivateMaterial(git: GitContext, sources: readonly Source[]): Promise<Source[]> {
  const reader = new SourceReader(git);
  const holdsMore = async (source: Source): Promise<boolean> => {
    let allPublic = true;
    const chunker = new Chunker(({ bytes }) => {
      allPublic &&= isPublic(bytes.toString('latin1'));
      return allPublic;
    });
    const outcome = await reader.read(placeOf(source), chunker.push);
    return outcome === 'read' && (chunker.isBinary || !allPublic) && !(await isTrustStore(reader, source));
  };
  try {
    const answers = await Promise.all(sources.map(holdsMore));
    return sources.filter((_, index) => answers[index]);
  } finally {
    reader.close();
  }
}
