export const exchange = { exchange: { title: 'Data' } } as const;
