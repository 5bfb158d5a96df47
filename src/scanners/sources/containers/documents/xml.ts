/** Streams the XML of a document's part through a reader that turns it into lines of text. */
import { StringDecoder } from 'node:string_decoder';
import { Parser } from 'htmlparser2';
import type { ZipEntry } from '../archives/zip-entry.js';

export type Attributes = Readonly<Record<string, string | undefined>>;

/** Elements' and attributes' names come without their prefixes, which differ from one program to the next. */
export interface XmlReader {
  open?(name: string, attributes: Attributes): void;
  text?(text: string): void;
  close?(name: string): void;
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Pauses after each piece, so that the caller can pass on what the reader has made of it. */
export async function* stepThrough(entry: ZipEntry, reader: XmlReader): AsyncGenerator<void> {
  const parser = new Parser(
    {
      onopentag: (name, attributes) =>
        reader.open?.(
          localName(name),
          Object.fromEntries(Object.entries(attributes).map(([key, value]) => [localName(key), value])),
        ),
      ontext: (text) => reader.text?.(text),
      onclosetag: (name) => reader.close?.(localName(name)),
    },
    { xmlMode: true },
  );
  const decoder = new StringDecoder();
  const bytes = entry.open();
  try {
    for await (const piece of bytes) yield parser.write(decoder.write(piece));
    yield parser.end();
  } finally {
    await bytes.close();
  }
}

export async function readXml(entry: ZipEntry | undefined, reader: XmlReader): Promise<void> {
  if (entry) for await (const _ of stepThrough(entry, reader));
}
