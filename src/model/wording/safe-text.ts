// Users' text, made harmless for a terminal or a file.

// Control characters, and those that reorder or break a line.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu;

/** Users' text as one harmless line. */
export function clean(text: string): string {
  return text.replace(UNSAFE, (character) => (/\s/.test(character) ? ' ' : '\uFFFD'));
}

/** Users' text with its line breaks and tabs, and otherwise harmless. */
export function cleanLines(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNSAFE, (character) => (character === '\n' || character === '\t' ? character : '\uFFFD'));
}

/** JSON that is as harmless on a terminal as in a file. */
export function toJson(value: unknown, indent?: number): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value, null, indent).replace(UNSAFE, (character) =>
    character === '\n' ? character : escape(character),
  );
}
