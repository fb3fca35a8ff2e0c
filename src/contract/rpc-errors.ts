import { type Failure, failureOf, LycoError } from './errors';

/** A birpc message. `e` is what the call threw. */
type Message = { e?: unknown };

/** An error loses its class and code in JSON and in a structured clone, so it crosses as plain data. */
export function withPlainError(message: Message): Message {
  return message.e ? { ...message, e: failureOf(message.e) } : message;
}

export function withRevivedError(message: { e?: Failure }): Message {
  return message.e ? { ...message, e: new LycoError(message.e.code, message.e.message) } : message;
}

export const JSON_MESSAGES = {
  serialize: (message: Message) => JSON.stringify(withPlainError(message)),
  deserialize: (text: string) => withRevivedError(JSON.parse(text)),
};
