import { Option } from 'commander';

export const qaOption = () => new Option('--qa <name>', 'the QA person who does this, and whose PIN is asked for');
