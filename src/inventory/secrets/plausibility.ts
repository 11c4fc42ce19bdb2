// Manuals and tests are full of made-up credentials, and a false alarm can prune a session.

const PLACEHOLDER = /example|placeholder|redacted|changeme|dummy|sample|x{6}|your[_-]|[_-]here$/i;
const WORDS_FOR_PASSWORD = /pass|pwd|p[a@4][s$5]{2}w|s[e3]cr[e3]t|token|test|admin|hunter2|sesame/i;
const LOGIN = /:\/\/([^\s"'`/:@]*):([^\s"'`/@]+)@([^\s"'`/]+)/;
const TEMPLATE = /[<>{}[\]()]|\*\*|\.\.\.|^[$%#][A-Za-z_]\w*%?$/;
const THIS_MACHINE = /^(?:localhost|127\.|0\.0\.0\.0|\[::1\])/;

/** Whether a generator could have made it: its end, past any prefix, is not words, repeats or counting. */
export function isRandom(value: string): boolean {
  const tail = value.slice(-24);
  const codes = Buffer.from(tail.toLowerCase(), 'latin1');
  const foreseeable = codes.filter((code, at) => code === codes[at - 1] || code - 1 === codes[at - 1]).length;
  const isWords = /^[a-z_-]+$|^[A-Z_-]+$/.test(tail) && /[_-]/.test(tail);
  return !PLACEHOLDER.test(value) && !isWords && foreseeable < codes.length * 0.6;
}

/** Whether a URL has a password that somebody might rely on. */
export function hasRealPassword(url: string): boolean {
  const [, user = '', password = '', host = ''] = LOGIN.exec(url) ?? [];
  const sorts = [/[a-z]/, /[A-Z]/, /\d/].filter((sort) => sort.test(password.replace(/%[0-9A-F]{2}/gi, '')));
  return (
    password.length >= 8 &&
    sorts.length >= 2 &&
    password !== user &&
    !THIS_MACHINE.test(host) &&
    !TEMPLATE.test(password) &&
    !WORDS_FOR_PASSWORD.test(password) &&
    isRandom(password)
  );
}
