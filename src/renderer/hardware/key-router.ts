import { characterOf } from '@/core/hardware/physical-keys';

/** A scanner presses keys closer together than a person does. */
const LONGEST_GAP_MS = 55;
const SHORTEST_SCAN = 2;
/** Some scanners send no Enter, and then only a longer burst is sure to be a scan. */
const SHORTEST_UNENDED_SCAN = 5;
const ENDINGS = ['Enter', 'NumpadEnter', 'Tab'];

/** Gives the action of a key, if it has one. */
type Shortcuts = (event: KeyboardEvent) => (() => void) | undefined;

const shortcuts = new Set<Shortcuts>();
const scanListeners: ((code: string) => void)[] = [];
let learner: ((event: KeyboardEvent) => void) | undefined;
let burst: { event: KeyboardEvent; character: string }[] = [];
let timer: ReturnType<typeof setTimeout> | undefined;

function closest(event: Event, selector: string): boolean {
  return event.target instanceof Element && !!event.target.closest(selector);
}

const isInText = (event: Event) => closest(event, 'input, textarea');
const isInList = (event: Event) => closest(event, '[role=listbox], [role=menu]');

function actionOf(event: KeyboardEvent): (() => void) | undefined {
  if (isInText(event) || isInList(event) || event.altKey) return undefined;
  return [...shortcuts].map((find) => find(event)).find(Boolean);
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** In any text field but the one for a lot's code, a scan is only text. */
function endBurst(isEnded: boolean): void {
  const keys = burst;
  burst = [];
  clearTimeout(timer);
  if (keys.length < (isEnded ? SHORTEST_SCAN : SHORTEST_UNENDED_SCAN)) {
    for (const { event } of keys) actionOf(event)?.();
  } else if (!isInText(keys[0].event) || (isEnded && closest(keys[0].event, '[data-takes-scans]'))) {
    scanListeners.at(-1)?.(keys.map(({ character }) => character).join(''));
  }
}

/** The first key of a scan looks like a shortcut, so every printing key waits to see whether more follow. */
function extendBurst(event: KeyboardEvent, character: string): void {
  burst.push({ event, character });
  clearTimeout(timer);
  timer = setTimeout(() => endBurst(false), LONGEST_GAP_MS + 15);
  if (!isInText(event) && !isInList(event)) swallow(event);
}

function onKey(event: KeyboardEvent): void {
  const { code, key, shiftKey } = event;
  if (['Shift', 'Control', 'Alt', 'Meta', 'CapsLock'].includes(key)) return;
  if (learner) {
    swallow(event);
    learner(event);
    return;
  }
  if (burst.length && event.timeStamp - burst[burst.length - 1].event.timeStamp > LONGEST_GAP_MS) endBurst(false);
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  const character = isPlain
    ? characterOf({ code, key, shiftKey, capsLock: event.getModifierState('CapsLock') })
    : undefined;
  if (ENDINGS.includes(code) && burst.length >= SHORTEST_SCAN) {
    swallow(event);
    endBurst(true);
  } else if (character && !event.repeat && (character !== ' ' || burst.length)) extendBurst(event, character);
  else {
    endBurst(false);
    const action = actionOf(event);
    if (action) swallow(event);
    if (!event.repeat || key.startsWith('Arrow')) action?.();
  }
}

addEventListener('keydown', onKey, true);

export function addShortcuts(find: Shortcuts): () => void {
  shortcuts.add(find);
  return () => shortcuts.delete(find);
}

/** The listener that was added last takes the scan. */
export function listenForScans(listener: (code: string) => void): () => void {
  scanListeners.push(listener);
  return () => scanListeners.splice(scanListeners.indexOf(listener), 1);
}

/** Sends every key to `take`, and nowhere else, until the function that it gives is called. */
export function divertKeys(take: (event: KeyboardEvent) => void): () => void {
  learner = take;
  return () => {
    learner = undefined;
  };
}
