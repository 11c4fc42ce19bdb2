const { readFileSync, writeSync } = require('node:fs');
const { isMainThread } = require('node:worker_threads');

// On Linux, maxRSS starts from that of the parent, which has just generated a store.
function peakKilobytes() {
  if (process.platform !== 'linux') return process.resourceUsage().maxRSS;
  return /VmHWM:\s+(\d+)/.exec(readFileSync('/proc/self/status', 'latin1'))[1];
}

if (isMainThread) process.on('exit', () => writeSync(3, String(peakKilobytes())));
