export interface TestResult {
  name: string;
  file: string;
  line: number;
  passed: boolean;
  /** What was expected and what came out, for each session that differs. */
  failures: string[];
}

/** `sessionctl test --json` */
export interface TestOutput {
  tests: TestResult[];
  passed: number;
  failed: number;
}
