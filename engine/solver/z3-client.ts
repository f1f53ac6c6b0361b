// Z3 runs in a thread of its own and is waited for here. That keeps the solver's interface synchronous, loads
// Z3 only on first need, and lets a query that overruns, or exhausts Z3's fixed heap, end with its thread.
import type * as threads from 'node:worker_threads';
import { asset } from '../assets';
import type { Patience } from './query';

/** What the Z3 thread starts with. It counts its messages in `signal`: one when ready, then one a reply. */
export interface Z3Channel {
  port: threads.MessagePort;
  signal: Int32Array;
}

const START_TIME = 30_000;
const POLL_TIME = 20;
const QUERIES_PER_THREAD = 5000;

let current: (Z3Channel & { worker: threads.Worker; asked: number }) | undefined;

/** Z3's output for an SMT-LIB script, or nothing if it gave none in time. */
export function askZ3(script: string, patience: Patience): string | undefined {
  if (patience.shouldStop()) return undefined;
  const { MessageChannel, receiveMessageOnPort, Worker } = process.getBuiltinModule('node:worker_threads');
  if (!current) {
    const { port1, port2 } = new MessageChannel();
    const workerData: Z3Channel = { port: port2, signal: new Int32Array(new SharedArrayBuffer(4)) };
    const worker = new Worker(asset('dist', 'z3-worker.js'), { workerData, transferList: [port2] });
    // A thread that dies gives no reply, which is reported as an undecided query.
    worker.on('error', () => undefined).unref();
    current = { worker, port: port1, signal: workerData.signal, asked: 0 };
  }
  const { worker, port, signal } = current;
  const waitFor = (count: number, time: number): boolean => {
    const deadline = performance.now() + time;
    while (Atomics.wait(signal, 0, count - 1, POLL_TIME) === 'timed-out') {
      if (performance.now() > deadline || patience.shouldStop()) return false;
    }
    return true;
  };

  port.postMessage(script);
  const answered = waitFor(1, START_TIME) && waitFor(++current.asked + 1, patience.queryTime);
  const reply = answered ? (receiveMessageOnPort(port)?.message as string | undefined) : undefined;
  if (reply === undefined || current.asked >= QUERIES_PER_THREAD) {
    void worker.terminate();
    current = undefined;
  }
  return reply;
}
