export interface KeyStroke {
  code: string;
  key: string;
  shiftKey: boolean;
  capsLock: boolean;
}

const DIGITS_SHIFTED = ')!@#$%^&*(';
const SYMBOLS = new Map(
  Object.entries({
    Space: '  ',
    Minus: '-_',
    Equal: '=+',
    BracketLeft: '[{',
    BracketRight: ']}',
    Backslash: '\\|',
    Semicolon: ';:',
    Quote: '\'"',
    Comma: ',<',
    Period: '.>',
    Slash: '/?',
    Backquote: '`~',
    NumpadSubtract: '--',
    NumpadAdd: '++',
    NumpadDecimal: '..',
    NumpadDivide: '//',
    NumpadMultiply: '**',
  }),
);

/** What a key gives on a US keyboard, without and with Shift. */
function charactersOf(code: string): string | undefined {
  const [, kind, name] = /^(Key|Digit|Numpad)([A-Z\d])$/.exec(code) ?? [];
  if (kind === 'Key') return name.toLowerCase() + name;
  if (kind) return name + (kind === 'Digit' ? DIGITS_SHIFTED[Number(name)] : name);
  return SYMBOLS.get(code);
}

/**
 * The character that a barcode scanner meant. It presses keys as on a US keyboard, and Caps Lock, another layout or
 * an input method would turn them into something else.
 */
export function characterOf({ code, key, shiftKey, capsLock }: KeyStroke): string | undefined {
  const characters = charactersOf(code);
  if (!characters) return undefined;
  return !capsLock && !shiftKey && key === characters[1] ? key : characters[Number(shiftKey)];
}
