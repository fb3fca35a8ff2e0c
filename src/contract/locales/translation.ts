/** The same keys as the English text, so that the type checker finds what is not translated. */
export type Translation<English> = {
  [Key in keyof English]: English[Key] extends string ? string : Translation<English[Key]>;
};
