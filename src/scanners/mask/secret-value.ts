/** A raw value that can be passed around above the scanners, but not read, printed or serialised there. */
let read: (value: SecretValue) => string;

export class SecretValue {
  readonly #raw: string;

  constructor(raw: string) {
    this.#raw = raw;
  }

  static {
    read = (value) => value.#raw;
  }
}

/** Only modules in `src/scanners` may import this one; a test enforces that. */
export function reveal(value: SecretValue): string {
  return read(value);
}
