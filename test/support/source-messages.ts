import { readdirSync, readFileSync } from 'node:fs';
import { parseSync } from 'vite';

// biome-ignore lint/suspicious/noExplicitAny: any node of a syntax tree
type Node = any;

/** The wordings that an expression can have, with {0}, {1}… in place of its values. */
function templatesOf(node: Node): string[] {
  if (node?.type === 'Literal' && typeof node.value === 'string') return [node.value];
  if (node?.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(templatesOf);
  if (node?.type !== 'TemplateLiteral') return [];
  return [node.quasis.map(({ value }: Node, i: number) => (i ? `{${i - 1}}` : '') + value.cooked).join('')];
}

function collect(node: Node, found: Set<string>): void {
  if (!node || typeof node !== 'object') return;
  const isSentence = (text: string) => /^(\{\d\}|[A-Z]).* [a-z]{2}.*\.$/s.test(text) && !/SELECT|INSERT/.test(text);
  for (const template of node.type === 'ConditionalExpression' ? [] : templatesOf(node))
    if (isSentence(template)) found.add(template);
  for (const child of Object.values(node)) collect(child, found);
}

/** Every whole English sentence in the source files of these folders, with the file that holds it. */
export function sentencesIn(folders: string[]): { file: string; sentence: string }[] {
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name}`),
  );
  return files
    .filter((file) => file.endsWith('.ts') && !/\.test\.ts$|locales/.test(file))
    .flatMap((file) => {
      const found = new Set<string>();
      collect(parseSync(file, readFileSync(file, 'utf8')).program, found);
      return [...found].map((sentence) => ({ file, sentence }));
    });
}
