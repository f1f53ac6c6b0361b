// Finds the bug in the example. Finding it is a success here, though `check` exits with 1.
import { attempt } from './tools.mjs';

const args = ['check', 'examples/greeting.c'];
console.log(`\n$ forklight ${args.join(' ')}`);
process.exitCode = attempt(process.execPath, ['dist/cli.js', ...args]) === 1 ? 0 : 1;
