import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign, verify } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import path from 'node:path';
import { LycoError, messageOf } from '@/contract/errors';
import type { KeyStanding } from '@/contract/signing';
import { sha256Of } from '../sha256';
import type { Store } from '../store/store';

/** A statement as it was signed, with its Ed25519 signature and the signer's public key (SPKI), both in base64. */
export interface Sealed {
  statement: string;
  signature: string;
  publicKey: string;
}

export interface StationKey {
  privateKey: KeyObject;
  publicKey: string;
}

/** Outside the database, so that no backup or copy of that can sign in this station's name. */
const keyFile = ({ dataDir }: Store) => path.join(dataDir, 'station-key.pem');

function readKey(store: Store): StationKey {
  try {
    const privateKey = createPrivateKey(readFileSync(keyFile(store)));
    const publicKey = createPublicKey(privateKey).export({ type: 'spki', format: 'der' }).toString('base64');
    return { privateKey, publicKey };
  } catch (error) {
    throw new LycoError(
      'bad-key',
      `The station’s key ${keyFile(store)} cannot be read: ${messageOf(error)}. Move it away, and Lyco makes a new one.`,
    );
  }
}

/** Made when first needed. The database's write lock keeps the app and the command line from making one each. */
export function stationKey(store: Store): StationKey {
  const open = store.db.transaction(() => {
    const file = keyFile(store);
    if (!existsSync(file)) {
      const pem = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
      writeFileSync(`${file}.partial`, pem, { mode: 0o600, flush: true });
      renameSync(`${file}.partial`, file);
    }
    const key = readKey(store);
    store.db
      .prepare('INSERT INTO known_keys (public_key, name, added_at) VALUES (?, ?, ?) ON CONFLICT DO NOTHING')
      .run(key.publicKey, hostname(), store.now());
    return key;
  });
  return open.immediate();
}

/** The first 128 bits of the key's SHA-256, in groups that a person can read out. */
export function fingerprintOf(publicKey: string): string {
  return sha256Of(Buffer.from(publicKey, 'base64'))
    .slice(0, 32)
    .replace(/.{4}(?!$)/g, '$&-');
}

export function seal({ privateKey, publicKey }: StationKey, content: object): Sealed {
  const statement = JSON.stringify(content);
  return { statement, signature: sign(null, Buffer.from(statement), privateKey).toString('base64'), publicKey };
}

export function keyObjectOf(publicKey: string): KeyObject {
  return createPublicKey({ key: Buffer.from(publicKey, 'base64'), type: 'spki', format: 'der' });
}

export function isGenuine({ statement, signature, publicKey }: Sealed): boolean {
  try {
    return verify(null, Buffer.from(statement), keyObjectOf(publicKey), Buffer.from(signature, 'base64'));
  } catch {
    // What is no key at all has signed nothing.
    return false;
  }
}

/** Lots must still open and verify while the key's file is damaged. Only signing needs it. */
function isOwn(store: Store, publicKey: string): boolean {
  try {
    return readKey(store).publicKey === publicKey;
  } catch {
    return false;
  }
}

export function standingOf(store: Store, publicKey: string, claimedName: string): KeyStanding {
  const nameOf = store.db.prepare<[string], string>('SELECT name FROM known_keys WHERE public_key = ?').pluck();
  const name = nameOf.get(publicKey);
  const standing = isOwn(store, publicKey) ? 'own' : name === undefined ? 'unknown' : 'known';
  return { fingerprint: fingerprintOf(publicKey), standing, name: name ?? claimedName };
}

/** Those that this station knows, and those that have signed anything that it holds. */
function keysSeen({ db }: Store): { publicKey: string; name: string }[] {
  const sql = `SELECT public_key AS publicKey, max(name) AS name FROM (
    SELECT public_key, name FROM known_keys
    UNION SELECT public_key, statement ->> 'station' FROM revisions
    UNION SELECT public_key, statement ->> 'station' FROM reopenings) GROUP BY 1 ORDER BY 2`;
  return db.prepare<[], { publicKey: string; name: string }>(sql).all();
}

export function listKeys(store: Store): KeyStanding[] {
  return keysSeen(store).map(({ publicKey, name }) => standingOf(store, publicKey, name));
}

function keyWith(store: Store, fingerprint: string): string {
  const digits = (text: string) => text.toLowerCase().replace(/[\s:-]/g, '');
  const key = keysSeen(store).find(({ publicKey }) => digits(fingerprintOf(publicKey)) === digits(fingerprint));
  if (key) return key.publicKey;
  throw new LycoError('not-found', `Nothing here was signed by a key with the fingerprint ${fingerprint}.`);
}

export function trustKey(store: Store, fingerprint: string, name: string, by: string): string {
  const publicKey = keyWith(store, fingerprint);
  store.db
    .prepare('INSERT OR REPLACE INTO known_keys (public_key, name, added_at, added_by) VALUES (?, ?, ?, ?)')
    .run(publicKey, name, store.now(), by);
  return fingerprintOf(publicKey);
}

export function forgetKey(store: Store, fingerprint: string): void {
  store.db.prepare('DELETE FROM known_keys WHERE public_key = ?').run(keyWith(store, fingerprint));
}
