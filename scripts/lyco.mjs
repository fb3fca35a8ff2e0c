import { createRequire } from 'node:module';
import { prepare } from './prepare.mjs';

prepare();
// npm moves to the checkout, but the user's paths are relative to where they typed the command.
process.chdir(process.env.INIT_CWD ?? '.');
createRequire(import.meta.url)('../out/main/lyco.js');
