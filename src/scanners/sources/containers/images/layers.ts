/** Once all of an image's files are read, its manifests say which are layers, in what order, and what made each. */
import { posix } from 'node:path';
import * as z from 'zod';
import { groupBy } from '../../../../domain/collections.js';
import type { Inventory, Note } from '../container.js';
import { instructionsOf, isImageConfig } from './config.js';
import { markOwned } from './stock.js';

export interface ImageParts {
  /** The files that may be manifests or configurations, parsed. */
  readonly metadata: Map<string, unknown>;
  /** `docker save` stores a repeated layer as a symbolic link. */
  readonly links: Map<string, string>;
  readonly names: ReadonlySet<string>;
}

interface Image {
  readonly config: string;
  readonly layers: readonly string[];
}

export const descriptorSchema = z.object({
  digest: z.string().regex(/^sha256:[0-9a-f]{64}$/),
  size: z.number(),
  mediaType: z.string().optional(),
});
export const manifestSchema = z.object({ config: descriptorSchema, layers: z.array(descriptorSchema) });
const savedSchema = z.array(z.object({ Config: z.string(), Layers: z.array(z.string()) }));
const SHORT_DIGEST = 12;

function imagesIn({ metadata, links }: ImageParts): Image[] {
  return [...metadata].flatMap(([name, value]) => {
    const beside = (path: string): string => posix.join(posix.dirname(name), path);
    const followed = (path: string): string => posix.join(path, links.has(path) ? `../${links.get(path)}` : '');
    const saved = savedSchema.safeParse(value).data;
    if (saved) return saved.map((it) => ({ config: beside(it.Config), layers: it.Layers.map(beside).map(followed) }));
    const manifest = manifestSchema.safeParse(value).data;
    const blob = ({ digest }: { digest: string }): string => beside(digest.slice('sha256:'.length));
    return manifest ? [{ config: blob(manifest.config), layers: manifest.layers.map(blob) }] : [];
  });
}

/** A layer deletes a path with a file `.wh.NAME` beside it, or empties a folder with `.wh..wh..opq` in it. */
function hides({ names }: Inventory, path: string): boolean {
  const parts = path.split('/');
  return (
    names.has(path) ||
    parts.some((part, at) => [part, '.wh..opq'].some((it) => names.has([...parts.slice(0, at), `.wh.${it}`].join('/'))))
  );
}

/** Renames the notes that lie in layers. Returns false if a layer is missing. */
export function describeImages(notes: readonly Note[], level: number, parts: ImageParts): boolean {
  const images = imagesIn(parts).filter(({ config }) => parts.metadata.has(config));
  const byFile = groupBy(notes, ({ trail }) => trail[level]);
  for (const { config, layers } of images) {
    const settings = parts.metadata.get(config);
    const instructions = isImageConfig(settings) ? instructionsOf(settings) : [];
    const inventories = layers.map(
      (name) => byFile.get(name)?.find(({ trail, inventory }) => inventory && trail.length === level + 1)?.inventory,
    );
    for (const [index, name] of layers.entries()) {
      // A layer that images share keeps what the first says of it.
      const inLayer = byFile.get(name)?.filter(({ layer, inventory }) => !layer && !inventory) ?? [];
      for (const inventory of inventories) if (inventory) markOwned(inLayer, inventory);
      const digest = /[0-9a-f]{64}/.exec(name)?.[0].slice(0, SHORT_DIGEST);
      for (const note of inLayer) {
        const path = note.trail[level + 1];
        const isDeleted = path !== undefined && inventories.slice(index + 1).some((it) => it && hides(it, path));
        note.trail = note.trail.with(level, `layer ${index + 1}${digest ? ` (${digest})` : ''}`);
        note.layer = { addedBy: instructions[index], isDeleted };
        note.isOwn = level === 0 && path === undefined;
      }
    }
  }
  return images.every(({ layers }) => layers.every((name) => parts.names.has(name)));
}
