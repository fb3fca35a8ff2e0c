export const upkeep: Record<string, string> = {};
