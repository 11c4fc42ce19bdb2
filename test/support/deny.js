// Loaded with --import: as macOS's privacy layer does, answers EPERM to every call below $DENIED.
import { intercept, systemError } from '../executor/inject.js';

intercept(({ name, path, to = '' }) => {
  const isDenied = [path, to].some((it) => `${it}/`.startsWith(`${process.env.DENIED}/`));
  if (isDenied && name !== 'exists') throw systemError('EPERM', name);
});
