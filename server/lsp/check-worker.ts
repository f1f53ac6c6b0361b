// The entry point of a thread that runs checks, so that the server never waits for the engine.
import { parentPort } from 'node:worker_threads';
import { check } from '../../engine/check';
import { InputError, messageOf } from '../../engine/support/errors';
import type { Job, Report } from './workers';

const report = (message: Report): void => parentPort!.postMessage(message);

parentPort!.on('message', ({ compiled, options, cancelled }: Job) => {
  try {
    const result = check(compiled, options, {
      found: (finding) => report({ kind: 'found', finding }),
      progress: (paths) => report({ kind: 'progress', paths }),
      isCancelled: () => Atomics.load(cancelled, 0) !== 0,
    });
    report({ kind: 'done', result });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    report({ kind: 'refused', message: messageOf(error) });
  }
});
