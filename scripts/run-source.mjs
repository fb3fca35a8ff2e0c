// Runs a TypeScript file that imports the engine. It is bundled first, because migrations and styles are imported as text.
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ROOT } from './prepare.mjs';

const [source] = process.argv.splice(2, 1);
const outfile = path.join(ROOT, 'out', 'scripts', `${path.parse(source).name}.mjs`);
await build({
  entryPoints: [source],
  outfile,
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
  loader: { '.sql': 'text', '.css': 'text', '.wasm': 'dataurl' },
  alias: {
    '@': path.join(ROOT, 'src'),
    'zxing-wasm/reader/zxing_reader.wasm?url&inline': path.join(
      ROOT,
      'node_modules/zxing-wasm/dist/reader/zxing_reader.wasm',
    ),
  },
  logLevel: 'error',
});
await import(pathToFileURL(outfile).href);
