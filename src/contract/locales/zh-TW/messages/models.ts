export const models: Record<string, string> = {};
