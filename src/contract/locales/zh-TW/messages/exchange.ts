export const exchange: Record<string, string> = {};
