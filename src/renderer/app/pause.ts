export const pause = (ms: number) => new Promise((resume) => setTimeout(resume, ms));
