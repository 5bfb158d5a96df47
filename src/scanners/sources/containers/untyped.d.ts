/** The parts that we use of libraries which ship no types. */

declare module 'unbzip2-stream/lib/bit_iterator.js' {
  export default function bitIterator(next: () => Buffer | undefined): { readonly bytesRead: number };
}

declare module 'unbzip2-stream/lib/bzip2.js' {
  const bzip2: {
    /** Returns the block size, in units of 100,000 bytes. */
    header(bits: object): number;
    /** Decodes one block. Returns the stream's checksum so far, or null at its end. */
    decompress(bits: object, add: (byte: number) => void, work: Int32Array, size: number, sum: number): number | null;
  };
  export default bzip2;
}

declare module 'sql.js/dist/sql-wasm-inline.js' {
  export type SqlValue = string | number | Uint8Array | null;
  export interface Database {
    prepare(sql: string): { step(): boolean; get(): SqlValue[]; free(): void };
    close(): void;
  }
  export default function initSqlJs(): Promise<{ Database: new (file: Uint8Array) => Database }>;
}
