// The entry point of the thread that holds Z3.
import { workerData } from 'node:worker_threads';
import { init } from 'z3-solver';
import type { Z3Channel } from './z3-client';

interface Emscripten {
  _malloc(size: number): number;
  _free(pointer: number): void;
  HEAPU32: Uint32Array;
  ccall(name: string, returns: 'string', types: string[], values: unknown[]): string;
}

const { port, signal } = workerData as Z3Channel;

function announce(): void {
  Atomics.add(signal, 0, 1);
  Atomics.notify(signal, 0);
}

async function serve(): Promise<void> {
  const { Z3, em } = await init({ print: () => undefined, printErr: () => undefined });
  const module = em as Emscripten;
  // Terms give every NaN and every out-of-range conversion a value of their own, so Z3 need not leave them open.
  Z3.global_param_set('rewriter.hi_fp_unspecified', 'true');
  const context = Z3.mk_context(Z3.mk_config());

  // The library's own wrapper hands the call to yet another thread, and copies the script to a small stack.
  const run = (script: string): string => {
    const text = Buffer.from(`(push)${script}(pop)\0`);
    const pointer = module._malloc(text.length);
    new Uint8Array(module.HEAPU32.buffer).set(text, pointer);
    const reply = module.ccall('Z3_eval_smtlib2_string', 'string', ['number', 'number'], [context, pointer]);
    module._free(pointer);
    return reply;
  };

  port.on('message', (script: string) => {
    try {
      port.postMessage(run(script));
    } finally {
      announce();
    }
  });
  announce();
}

void serve();
