/** A picture that cannot calibrate. The message says why, and what to do. */
export class Refusal extends Error {}
