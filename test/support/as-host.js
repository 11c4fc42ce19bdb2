// Loaded before the CLI with --import: gives this machine the name in TEST_HOST.
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';

os.hostname = () => process.env.TEST_HOST;
syncBuiltinESMExports();
