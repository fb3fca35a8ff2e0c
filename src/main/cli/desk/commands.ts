import type { Command } from 'commander';

export function addDeskCommands(_program: Command): void {}
