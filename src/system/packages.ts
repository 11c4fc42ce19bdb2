import { createRequire } from 'node:module';

/** Loads a package when it is first needed, which for most runs is never. */
export const load = (name: string): unknown => createRequire(import.meta.url)(name);
