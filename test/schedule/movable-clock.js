// Loaded before the CLI with --import: its clock is off by the milliseconds in ~/clock, which may change while it runs.
import { readFileSync } from 'node:fs';

const RealDate = Date;
const now = () => RealDate.now() + Number(readFileSync(`${process.env.HOME}/clock`, 'utf8'));

globalThis.Date = class extends RealDate {
  constructor(...args) {
    super(...(args.length > 0 ? args : [now()]));
  }

  static now = now;

  static [Symbol.hasInstance](value) {
    return value instanceof RealDate;
  }
};
