// What wasm-bindgen makes of crates/hologres-web, as far as worker.js uses it.

declare function wasm_bindgen(options: { module_or_path: string }): Promise<unknown>;

declare namespace wasm_bindgen {
  class Checker {
    constructor(ids: string[], texts: string[]);
    answer(...fields: (string | boolean)[]): string;
  }
}

declare function importScripts(address: string): void;
