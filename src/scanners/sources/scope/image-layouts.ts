/** An OCI layout is a folder, but one image: its layers mean something only together. */
import type { FilePlace } from '../place.js';
import { pathOf, placeOf, type Source } from './listing.js';

const MARKER = 'oci-layout';

/** Makes the blobs of each layout on the disk parts of its `index.json`. Those that `staysApart` names are also read alone. */
export function joinImageLayouts(
  sources: readonly Source[],
  staysApart: (source: Source) => boolean,
): readonly Source[] {
  const folders = sources
    .filter((source) => source.kind === 'file' && `/${pathOf(source)}`.endsWith(`/${MARKER}`))
    .map((source) => pathOf(source).slice(0, -MARKER.length));
  return folders.reduce((rest, folder) => {
    const index = rest.find((source) => source.kind === 'file' && pathOf(source) === `${folder}index.json`);
    if (index?.kind !== 'file') return rest;
    const blobs = new Set(
      rest.filter((source) => source.kind === 'file' && pathOf(source).startsWith(`${folder}blobs/`)),
    );
    const parts = [index, ...blobs].map((source) => placeOf(source) as FilePlace);
    const image: Source = { ...index, parts, ...(folder === '' && { isTarget: true }) };
    return [image, ...rest.filter((source) => staysApart(source) || (source !== index && !blobs.has(source)))];
  }, sources);
}
