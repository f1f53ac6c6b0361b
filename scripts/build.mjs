// Bundles each entry point into dist/.
import { copyFileSync } from 'node:fs';
import { build } from 'esbuild';

await build({
  entryPoints: {
    cli: 'server/cli/main.ts',
    extension: 'extension/extension.ts',
    lsp: 'server/lsp/main.ts',
    'check-worker': 'server/lsp/check-worker.ts',
    dap: 'server/dap/main.ts',
    'z3-worker': 'engine/solver/z3-worker.ts',
  },
  // Z3's loader is also the script of its threads, so it stays a file of its own.
  external: ['vscode', './z3-built'],
  bundle: true,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  outdir: 'dist',
  logLevel: 'warning',
});
for (const file of ['z3-built.js', 'z3-built.wasm']) {
  copyFileSync(`node_modules/z3-solver/build/${file}`, `dist/${file}`);
}
