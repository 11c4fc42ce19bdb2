// Manuals and tests are full of made-up credentials, and a false alarm can prune a session.
import { isRecord } from '../../model/collections.js';
import { attempt } from '../../model/errors.js';

const PLACEHOLDER = /example|placeholder|redacted|changeme|dummy|sample|x{6}|your[_-]|[_-]here$/i;
const WORDS_FOR_PASSWORD = /pass|pwd|p[a@4][s$5]{2}w|s[e3]cr[e3]t|token|test|admin|hunter2|sesame/i;
const LOGIN = /:\/\/([^\s"'`/:@]*):([^\s"'`/@]+)@([^\s"'`/]+)/;
const TEMPLATE = /[<>{}[\]()]|\*\*|\.\.\.|^[$%#][A-Za-z_]\w*%?$/;
const THIS_MACHINE = /^(?:localhost|127\.|0\.0\.0\.0|\[::1\])/;
const LOCAL_SERVER = /^(?:tcp:)?(?:localhost|127\.|\(local|\.(?:[\\,]|$))/i;
/** The subject of the token that nearly every manual copies from jwt.io. */
const SAMPLE_SUBJECT = '1234567890';
/** Links to images and downloads carry tokens that last a few minutes. */
const SHORTEST_JWT_SECONDS = 15 * 60;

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
  return !THIS_MACHINE.test(host) && isRealPassword(password, user);
}

/** The same for `Server=…;User Id=…;Password=…`. */
export function connectsWithRealPassword(settings: string): boolean {
  const valueOf = (names: string): string =>
    new RegExp(`(?:^|; ?)(?:${names}) ?= ?'?([^;\\s'\`]*)`, 'i').exec(settings)?.[1] ?? '';
  const [server, user] = [valueOf('Server|Host|Data Source|DSN'), valueOf('User ?(?:Id|name)?|Uid')];
  // ODBC quotes a value with braces. Elsewhere they are a template's.
  const written = valueOf('Password|Pwd');
  const password = valueOf('Driver|DSN') === '' ? written : written.replace(/^\{(.*)\}$/, '$1');
  return server + user !== '' && !LOCAL_SERVER.test(server) && isRealPassword(password, user);
}

export function isRealJwt(jwt: string): boolean {
  const [header, claims] = jwt
    .split('.', 2)
    .map((part) => attempt((): unknown => JSON.parse(Buffer.from(part, 'base64url').toString())));
  if (!isRecord(header) || !isRecord(claims) || typeof header.alg !== 'string') return false;
  const isBrief = Number(claims.exp) - Number(claims.iat ?? claims.nbf) <= SHORTEST_JWT_SECONDS;
  // Supabase's "anon" key is made to be published, and its demo keys come with every local installation.
  const isPublic = claims.role === 'anon' || claims.iss === 'supabase-demo' || claims.sub === SAMPLE_SUBJECT;
  return !isBrief && !isPublic && isRandom(jwt.slice(jwt.lastIndexOf('.') + 1));
}

function isRealPassword(password: string, user: string): boolean {
  const sorts = [/[a-z]/, /[A-Z]/, /\d/].filter((sort) => sort.test(password.replace(/%[0-9A-F]{2}/gi, '')));
  return (
    password.length >= 8 &&
    sorts.length >= 2 &&
    password !== user &&
    !TEMPLATE.test(password) &&
    !WORDS_FOR_PASSWORD.test(password) &&
    isRandom(password)
  );
}
