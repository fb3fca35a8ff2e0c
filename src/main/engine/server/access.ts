import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { sha256Of } from '../sha256';

export const LOOPBACK = '127.0.0.1';

export const SECURITY_HEADERS = {
  'Content-Security-Policy':
    "default-src 'self'; img-src 'self' blob:; media-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'Referrer-Policy': 'no-referrer',
  'X-Content-Type-Options': 'nosniff',
  'Cross-Origin-Resource-Policy': 'same-origin',
};

export function newSecret(): string {
  return randomBytes(24).toString('base64url');
}

/**
 * Gives the address within the station, or nothing for a stranger. The secret is the first part of every path and
 * not a cookie, because a browser sends 127.0.0.1's cookies to every port of it.
 */
export function admit({ url = '', headers, socket }: IncomingMessage, secret: string): URL | undefined {
  const host = `${LOOPBACK}:${socket.localPort}`;
  const origin = `http://${host}`;
  const [, offered = '', rest] = /^\/([\w-]+)(\/.*)$/.exec(url) ?? [];
  const knowsSecret = timingSafeEqual(Buffer.from(sha256Of(offered)), Buffer.from(sha256Of(secret)));
  const isOwnPage = headers.host === host && (headers.origin ?? origin) === origin;
  return knowsSecret && isOwnPage ? new URL(origin + rest) : undefined;
}
