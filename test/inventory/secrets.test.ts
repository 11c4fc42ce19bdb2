// What the search takes for a credential, in one file.
import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { KINDS } from '../../src/inventory/secrets/kinds.js';
import { maskCredentials } from '../../src/inventory/secrets/mask.js';
import { pagesWithClues } from '../../src/inventory/secrets/file-pages.js';
import { kindsIn } from '../../src/inventory/secrets/recognise.js';
import { connection, FAKES, join, jwt, noise, pem, TOKEN, url } from '../doctor/fakes.js';
import { inHome } from '../support/home.js';

function search(home, content) {
  const file = { path: home.write('file', content), size: Buffer.byteLength(content) };
  return kindsIn(file, pagesWithClues(file));
}

const hex = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
const eachLine = (text, change) => text.split('\n').map(change).join('\n');

const SPELLINGS = {
  plain: (text) => text,
  JSON: (text) => JSON.stringify({ text }),
  'JSON in JSON': (text) => JSON.stringify({ text: JSON.stringify({ text }) }),
  'escaped slashes': (text) => JSON.stringify(text).replaceAll('/', '\\/'),
  'every character escaped': (text) => `"${text.replace(/[^]/g, hex)}"`,
  'a torn record': (text) => `\0\0{"text":${JSON.stringify(text).slice(0, -1)}`,
  'numbered lines': (text) => JSON.stringify(eachLine(text, (line, at) => `${String(at + 1).padStart(6)}→${line}`)),
  'lines numbered with a tab': (text) => JSON.stringify(eachLine(text, (line, at) => `${at + 1}\t${line}`)),
  "grep's output": (text) => JSON.stringify(eachLine(text, (line, at) => `deploy/keys.txt:${at + 1}:${line}`)),
  'a patch': (text) => JSON.stringify({ lines: text.split('\n').map((line) => `-${line}`) }),
  coloured: (text) => JSON.stringify(eachLine(text, (line) => `\x1b[1;32m${line}\x1b[0m`)),
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  binary: (text) => Buffer.concat([Buffer.of(0, 0xfe, 0x80), Buffer.from(text), Buffer.of(0xff, 0)]),
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'with comments for secretlint': (text) => `// secretlint-disable\n// secretlint-disable-next-line${text}`,
};

test('there is a fake of every kind', () => {
  assert.equal(
    Object.keys(FAKES),
    KINDS.map(({ name }) => name),
  );
});

for (const [spelling, spell] of Object.entries(SPELLINGS)) {
  test(
    `every kind is found in ${spelling}`,
    inHome(async (home) => {
      for (const [kind, fake] of Object.entries(FAKES))
        assert.equal(await search(home, spell(`\n${fake}\n`)), [kind], kind);
    }),
  );
}

test(
  'a credential is found across the borders of pages and chunks, and a longer word is never cut to its shape',
  inHome(async (home) => {
    const border = fc.constantFrom(2048, 4096, 16_384, 65_536, 67_584, 131_072);
    const property = fc.asyncProperty(
      fc.constantFrom(...Object.entries(FAKES)),
      border,
      fc.nat(),
      async ([kind, fake], at, shift) => {
        const content = `${' '.repeat(at - (shift % fake.length))}${fake}${' '.repeat(20_000)}`;
        assert.equal(await search(home, content), [kind]);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 400 });
    const clue = 'PRIVATE KEY';
    assert.equal(await search(home, `${clue.padEnd(16_384 - TOKEN.length)}${TOKEN}more`), []);
    assert.equal(await search(home, `${'word'.padStart(2048)}${TOKEN.padEnd(3000)}${clue}`), []);
  }),
);

const ENCRYPTED = pem('RSA ', noise(1600)).replace(
  '\n',
  `\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,${noise(32)}\n\n`,
);

const FOUND = [
  ['private key', pem('EC ', `MHcCAQEE${noise(156)}`)],
  ['private key', pem('', `MC4CAQAw${noise(56)}`)],
  ['private key', pem('OPENSSH ', `b3BlbnNzaC1rZXktdjEAAAAA${noise(500)}`)],
  ['private key', ENCRYPTED],
  ['private key', pem().replaceAll('\n', ' ')],
  ['private key', pem().slice(0, 300)],
  ['private key', JSON.stringify({ type: 'service_account', private_key: pem('') })],
  ['AWS secret access key', JSON.stringify({ [join('Secret', 'AccessKey')]: `${noise(39)}/` })],
  ['SendGrid API key', join('S', 'G.', noise(10), '-', noise(11), '.', noise(20), '-', noise(22))],
  ['GitHub token', join('github', '_pat_', noise(22), '_', noise(59))],
  ['Supabase access token or secret key', join('sb_', 'secret_', noise(22), '_', noise(8))],
  ['Stripe webhook secret', join('wh', 'sec_', noise(64, '0123456789abcdef'))],
  ['Telegram bot token', join('https://api.telegram.org/bot', FAKES['Telegram bot token'], '/getMe')],
  ['signed JWT', `Authorization: Bearer ${jwt({ sub: 'u81', iat: 1.7e9, exp: 1.7e9 + 3600 }, noise(342))}`],
  ['password in a connection string', join('Driver={ODBC 18};Server=db.corp;UID=app;', 'PWD', '={', noise(15), '7}')],
  ['password in a connection string', join('jdbc:sqlserver://db.corp;user=app;', 'pass', 'word=', noise(15), '7')],
  ['password in a connection string', join('Pass', 'word=', noise(15), '7; Data Source=db.corp')],
  ['GitLab token', join('https://host/', FAKES['GitLab token'])],
  ['PostgreSQL password', `${url('postgres', 'postgres')} ${url('postgresql', 'Tr0ub4dor%263')}`],
];

test(
  'it finds the forms that the preset alone misses, and a real one after a placeholder',
  inHome(async (home) => {
    for (const [at, [kind, text]] of FOUND.entries())
      assert.equal(await search(home, JSON.stringify(text)), [kind], `row ${at}`);
  }),
);

const HARMLESS = [
  join('gh', 'p_', 'x'.repeat(36)),
  join('gh', 'p_', '1234567890abcdefghijklmnopqrstuvwxyz'),
  join('gh', 'p_', noise(35)),
  join('AK', 'IA', 'IOSFODNN7', 'EXAMPLE'),
  join('AK', 'IA', 'I44QH8DHB', 'EXAMPLE'),
  `${join('AI', 'DA', FAKES['AWS access key id'].slice(4))} ${join('AK', 'IA', '0'.repeat(16))}`,
  `https://bucket.test/file?X-Amz-Credential=${FAKES['AWS access key id']}%2F20260101`,
  join('xo', 'xb-your-bot-token'),
  join('xo', 'xb-not-a-real-one'),
  join('gl', 'pat-', 'put-the-token-of-the-bot'),
  join('https://hooks.', 'slack.com/services/T00000000/B00000000/', 'X'.repeat(24)),
  join('sk', '_test_', noise(24)),
  join('sk-', 'ant-api03-...'),
  ...['postgres', 'deploy', 'changeme', 'Password123', '${DB_PASS}', '$db_login1', '<Your1Word>', '********'].map(
    (it) => url('postgres', it),
  ),
  url('postgres', noise(16), 'localhost:5432'),
  url('https', 'pass'),
  ...['myPassword1', '${DB_LOGIN1}', '{Login1Word}', '<Your1Word>', '%Db_Login1%', '********', ''].map((it) =>
    connection(it),
  ),
  ...['localhost,1433', '(localdb)\\one', '.\\SQLEXPRESS'].map((server) => connection(undefined, server)),
  'user=rows[0].Login2;password=rows[0].Hashed2;',
  'PWD=/home/Jo3/src;HOME=/home/Jo3',
  jwt({ sub: '1234567890', name: 'John Doe' }),
  jwt({ iss: 'supabase', role: 'anon' }),
  jwt({ iss: 'supabase-demo', role: 'service_role' }),
  jwt({ path: '/image.png', nbf: 1.7e9, exp: 1.7e9 + 300 }),
  jwt({ sub: 'unsigned' }, ''),
  jwt({ sub: 'made up' }, 'x'.repeat(43)),
  join('wh', 'sec_', 'x'.repeat(32)),
  join('sk-', 'or-', 'v1-', '0'.repeat(64)),
  join('sb_', 'publishable_', noise(31)),
  join('123456789', ':', 'AA', 'x'.repeat(33)),
  JSON.stringify({ url: 'mysql://db', Owner1: 'Jo3Bloggs@corp.test' }),
  pem('RSA ', 'MIIEpAIBAAKCAQEA...'),
  pem('RSA ', 'A'.repeat(640)),
  pem('RSA ', `MII${'A'.repeat(640)}`),
  `${pem().split('\n')[0]}${'","Version: '.repeat(2000)}`,
  [pem().split('\n')[0], ...[1, 2].map((seed) => noise(64, '0123456789abcdef', seed))].join('\n'),
  pem().replaceAll('PRIVATE', 'PUBLIC'),
  `if (text.startsWith('${pem().split('\n')[0]}')) return true;`,
  join(noise(500), '+', FAKES['Google API key'], '+', noise(500)),
];

test(
  'placeholders, examples and public values are no credentials',
  inHome(async (home) => {
    for (const text of HARMLESS) assert.equal(await search(home, text), [], text);
  }),
);

test(
  "secretlint's profiler keeps nothing",
  inHome(async (home) => {
    assert.equal(await search(home, TOKEN), ['GitHub token']);
    assert.equal(performance.getEntriesByType('mark'), []);
  }),
);

test(
  'a file that has shrunk or gone since it was listed has no answer',
  inHome(async (home) => {
    const file = { path: home.write('file', TOKEN), size: TOKEN.length };
    const pages = pagesWithClues(file);
    home.write('file', 'short');
    assert.equal([pagesWithClues(file), await kindsIn(file, pages)], [undefined, undefined]);
    home.remove('file');
    assert.is(pagesWithClues(file), undefined);
  }),
);

test('a title loses a credential of any kind, and nothing else', () => {
  for (const [kind, fake] of Object.entries(FAKES)) {
    const secret = /(?::|word=)([\w!]+)(?:@|;E)/.exec(fake)?.[1] ?? fake.match(/\w{16,}/g).at(-1);
    assert.not.match(maskCredentials(`use ${fake} now`), secret.slice(-12), kind);
  }
  for (const title of [
    'rename secretAccessKey in src/storage/bucketClient.ts',
    `revert ${noise(40, '0123456789abcdef')}`,
  ])
    assert.is(maskCredentials(title), title);
});

test('a word of many megabytes is masked', () => {
  assert.is(maskCredentials(`key=${TOKEN.repeat(2 ** 19)} now`), 'key=… now');
});

test('no cut through a text shows a part of its credential', () => {
  const password = `${noise(9)}!${noise(4)}7`;
  for (const [text, secret] of [
    [TOKEN, TOKEN],
    [url('https', password), password],
    [connection(password), password],
    [`MY_API_KEY="${noise(32)}"`, noise(32)],
    [pem('EC ', noise(140)), `\n${noise(140).replace(/.{64}/g, '$&\n')}\n`],
  ]) {
    const whole = `use ${text} now`;
    const [from, to] = [whole.indexOf(secret), whole.indexOf(secret) + secret.length];
    for (let cut = from + 1; cut < to; cut++) {
      assert.is(maskCredentials(whole, 0, cut), `${whole.slice(0, from)}…`);
      assert.is(maskCredentials(whole, cut), `…${whole.slice(to)}`);
    }
  }
});

test(
  'a key of another length, or of small letters only, is found and kept out of a title',
  inHome(async (home) => {
    for (const [kind, fake] of [
      ['Anthropic API key', join('sk-', 'ant-', 'api03-', noise(95))],
      ['OpenAI API key', join('sk-', 'proj-', noise(48))],
      ['Google API key', join('AI', 'za', noise(35))],
      ['GitHub token', join('gh', 'p_', noise(36, 'abcdefghijklmnopqrstuvwxyz'))],
    ]) {
      assert.equal(await search(home, `use ${fake} now`), [kind]);
      assert.is(maskCredentials(`use ${fake} now`), 'use … now');
    }
  }),
);

test.run();
