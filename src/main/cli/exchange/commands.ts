import type { Command } from 'commander';

export function addExchangeCommands(_program: Command): void {}
