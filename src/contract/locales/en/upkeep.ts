export const upkeep = {
  pin: {
    needed: 'This needs a QA PIN',
    pin: 'PIN',
    confirm: 'Confirm',
    rubOut: 'Delete the last digit',
    cancelled: 'No PIN was given, so nothing was changed.',
  },
} as const;
