// Runs every benchmark, or the one that is named, with any further arguments. docs/performance.md has the methods.
import { prepare, run } from './prepare.mjs';

const NAMES = ['speed', 'window', 'folder', 'shift', 'desk', 'export'];
const [name, ...rest] = process.argv.slice(2);
if (name && !NAMES.includes(name)) {
  console.error(`There is no benchmark "${name}". There are: ${NAMES.join(', ')}.`);
  process.exit(2);
}

prepare();
for (const each of name ? [name] : NAMES) {
  console.log(`\n${each}`);
  const command = `node scripts/run-source.mjs test/benchmarks/${each}.mts`;
  run([command, ...rest.map((argument) => JSON.stringify(argument))].join(' '));
}
