// Bundles each entry point into dist/.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const { metafile } = await build({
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
  metafile: true,
  logLevel: 'warning',
});
for (const file of ['z3-built.js', 'z3-built.wasm']) {
  copyFileSync(`node_modules/z3-solver/build/${file}`, `dist/${file}`);
}

// The licences of the bundled packages ask to be passed on with them.
const packages = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
);
const notices = [...packages].sort().flatMap((folder) => {
  const licences = readdirSync(folder).filter((name) => /^licen[sc]e/i.test(name));
  return licences.map(
    (name) => `${folder.split('node_modules/').at(-1)}\n\n${readFileSync(`${folder}/${name}`, 'utf8')}`,
  );
});
writeFileSync('dist/licences.txt', notices.join('\n\n'));
