/** The disk is not as the plan expected. The action is skipped whole, which is no failure. */
export class Conflict extends Error {}

/** What is at the path is somebody else's. */
export class InTheWay extends Conflict {
  constructor(path: string) {
    super(`${path} is in the way`);
  }
}
