export const bench: Record<string, string> = {};
