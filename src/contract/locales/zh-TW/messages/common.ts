/** Each key is a message as the engine words it, with {0}, {1}… in place of its values, in their order. */
export const common: Record<string, string> = {
  'Lot {0} already exists, and its variety is {1}.': '批次 {0} 已存在，品種為 {1}。',
  'A lot needs a code.': '批次需要編號。',
};
