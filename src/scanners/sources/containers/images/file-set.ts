import type { Bytes } from '../bytes.js';
import type { Container } from '../container.js';

export interface StoredFile {
  readonly name: string;
  readonly size: number;
  readonly bytes: Bytes;
  /** What a symbolic link points to. */
  readonly link?: string | undefined;
  readonly isFolder?: boolean;
}

export async function readFileSet(container: Container, files: AsyncIterable<StoredFile>): Promise<void> {
  for await (const { name, size, bytes } of files) {
    if (size > 0) await container.member(name, bytes);
    else container.budget.countMember();
  }
}
