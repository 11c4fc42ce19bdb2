// Loaded before the CLI with --import: sends it a signal at the Nth call that changes something under its home.
import { intercept, isKillPoint } from './inject.js';

const { at, signal = 'SIGKILL', matching = '', disks } = JSON.parse(process.env.FAULT);
let calls = 0;

intercept((call) => {
  if (!isKillPoint(call, process.env.HOME) || !`${call.name} ${call.path}`.match(matching) || calls++ !== at) return;
  if (signal === 'SIGKILL') call.tear();
  process.kill(process.pid, signal);
}, disks);
