// Loaded before the CLI with --import: makes it take this machine for a Mac whose host name came from DHCP.
import childProcess from 'node:child_process';
import os from 'node:os';

Object.defineProperty(process, 'platform', { value: 'darwin' });
os.hostname = () => process.env.DHCP_NAME ?? 'dhcp-17.example.org';

const { spawnSync } = childProcess;
childProcess.spawnSync = (program, ...rest) =>
  program === '/sbin/mount' ? { stdout: '/dev/disk3s1 on / (apfs, local)\n' } : spawnSync(program, ...rest);
