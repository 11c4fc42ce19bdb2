export interface Amount {
  count: number;
  bytes: number;
}

/** What a store holds, by the things that a first policy asks about. */
export interface Census {
  all: Amount;
  projects: number;
  named: Amount;
  orphaned: Amount;
  headless: Amount;
  traces: Amount;
  olderThan(age: number): Amount;
}
