/** What stands in the place of a rule's name where a pin decides. */
export const PIN_RULE = 'sessionctl pin';

export interface Pins {
  folder: string;
  /** A pin covers every copy of its session, and may come before the first. */
  ids: ReadonlySet<string>;
}

export function isPinned(id: string, { pins }: { pins?: Pins }): boolean {
  return pins?.ids.has(id) === true;
}
