/** The disk is not as the plan expected. The action is skipped whole, which is no failure. */
export class Conflict extends Error {}
