// Times a warm language server from a Find Bugs request to its first diagnostic, on a 100-line file.
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { startServer } from '../test/support/lsp-client.mjs';
import { ROOT } from './tools.mjs';

const RUNS = 21;
const path = resolve(process.argv[2] ?? join(ROOT, 'examples', 'settings.c'));

const server = await startServer({ maxTime: 1 });
const uri = await server.open(path, readFileSync(path, 'utf8'));
const times = [];
for (let run = 0; run <= RUNS; run++) {
  const began = performance.now();
  server.onPublish = ({ diagnostics }) => diagnostics.length > 0 && (times[run] ??= performance.now() - began);
  const { message } = await server.check(uri);
  if (times[run] === undefined) throw new Error(`No diagnostic to time: ${message}`);
}
server.stop();

const [cold, ...warm] = times.map(Math.round);
warm.sort((a, b) => a - b);
console.log(
  `Request to first diagnostic: ${warm[RUNS >> 1]} ms median and ${warm.at(-1)} ms worst of ${RUNS} warm runs, ${cold} ms cold.`,
);
