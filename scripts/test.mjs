// Packages the extension, and runs the tests that the arguments select, or all of them.
import { mkdirSync } from 'node:fs';
import { run } from './tools.mjs';

mkdirSync('test-results', { recursive: true });
run('npm', ['run', '--silent', 'package', '--', '--out', 'test-results/forklight.vsix'], {
  stdio: ['ignore', 'ignore', 'inherit'],
});
run('npx', ['vitest', 'run', ...process.argv.slice(2)]);
