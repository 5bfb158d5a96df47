/** Turns byte offsets into lines and columns. It only moves forward, so a file costs one pass however many hits it has. */
export class LineCursor {
  line = 1;
  /** In characters. */
  column = 1;
  #text = '';
  #at = 0;
  #nextNewline = -1;

  /** Continues in the next chunk, where `at` is the offset that the cursor has reached. */
  enter(text: string, at: number): void {
    this.#text = text;
    this.#at = at;
    this.#nextNewline = text.indexOf('\n', at);
  }

  advanceTo(offset: number): void {
    while (this.#nextNewline >= 0 && this.#nextNewline < offset) {
      this.line++;
      this.column = 1;
      this.#at = this.#nextNewline + 1;
      this.#nextNewline = this.#text.indexOf('\n', this.#at);
    }
    for (; this.#at < offset; this.#at++) {
      const continuesCharacter = (this.#text.charCodeAt(this.#at) & 0xc0) === 0x80;
      if (!continuesCharacter) this.column++;
    }
  }
}
