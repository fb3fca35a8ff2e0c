import { createInterface } from 'node:readline';
import { Writable } from 'node:stream';
import { LycoError } from '@/contract/errors';
import { credentialsSchema } from '@/contract/pins';
import { validate } from '@/contract/validate';
import { checkPin, pinState } from '../../engine/store/pins';
import { readSettings } from '../../engine/store/settings';
import type { Store } from '../../engine/store/store';

/** One line for each prompt: unseen from a terminal, or else from standard input. Never from arguments, which others can list. */
export async function askSecrets(prompts: string[]): Promise<string[]> {
  const terminal = Boolean(process.stdin.isTTY);
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: nowhere, terminal });
  const lines = reader[Symbol.asyncIterator]();
  const answers: string[] = [];
  for (const prompt of prompts) {
    if (terminal) process.stderr.write(`${prompt}: `);
    const { value, done } = await lines.next();
    if (terminal) process.stderr.write('\n');
    if (done) throw new LycoError('pin-needed', `${prompt} is needed. Type it when asked, or pipe it in.`);
    answers.push(value);
  }
  reader.close();
  return answers;
}

/** Whose PIN to ask for, or nothing while nobody has one. */
export function pinHolder(store: Store, named?: string): string | undefined {
  const { holders } = pinState(store);
  if (!holders.length) return undefined;
  const name = named ?? (holders.length > 1 ? undefined : holders[0]);
  if (name) return name;
  throw new LycoError('pin-needed', `This needs a QA person’s PIN. Say whose with --qa NAME: ${holders.join(', ')}.`);
}

/** The command line's `requireQa`. `named` is the value of `qaOption`. */
export async function askQa(store: Store, named?: string): Promise<string | null> {
  const name = pinHolder(store, named);
  if (name === undefined) return named ?? readSettings(store).qaPerson;
  const [pin] = await askSecrets([`The PIN of ${name}`]);
  return checkPin(store, validate(credentialsSchema, { name, pin }));
}
