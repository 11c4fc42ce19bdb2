export { importMemory } from './import-memory.js';
export { handOffMemory, planMemoryMerges } from './merge-memory.js';
export { relinkMemory } from './relink-memory.js';
export { planHistorySweeps } from './sweep-history.js';
export { planTakeover } from './takeover.js';
