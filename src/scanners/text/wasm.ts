/** Loads one of our own WebAssembly modules. Each imports its memory, and exports one function, `find`. */

export interface Pass {
  /** Two views of the module's memory. */
  readonly bytes: Uint8Array;
  readonly words: Int32Array;
  readonly find: (...numbers: number[]) => number;
}

/** The part of the global that is used here. TypeScript declares it only for browsers. */
declare const WebAssembly: {
  Memory: new (size: { initial: number }) => { buffer: ArrayBuffer };
  Module: new (code: Buffer) => object;
  Instance: new (module: object, imports: object) => { exports: Pick<Pass, 'find'> };
};

const PAGE_BYTES = 65_536;
const compiled = new Map<string, object>();

/** `code` is base64. `layout` has the addresses that the module imports. */
export function loadPass(code: string, memoryBytes: number, layout: Readonly<Record<string, number>> = {}): Pass {
  const module = compiled.get(code) ?? new WebAssembly.Module(Buffer.from(code, 'base64'));
  compiled.set(code, module);
  const memory = new WebAssembly.Memory({ initial: Math.ceil(memoryBytes / PAGE_BYTES) });
  const { find } = new WebAssembly.Instance(module, { layout: { memory, ...layout } }).exports;
  return { bytes: new Uint8Array(memory.buffer), words: new Int32Array(memory.buffer), find };
}
