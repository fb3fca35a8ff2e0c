export const setup: Record<string, string> = {};
