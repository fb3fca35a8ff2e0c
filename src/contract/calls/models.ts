export const MODELS_CALLS = {};

export type ModelsResults = Record<never, never>;

export type ModelsErrorCode = never;
