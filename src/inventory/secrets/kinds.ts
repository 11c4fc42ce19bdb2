import { once, unique } from '../../model/collections.js';
import { connectsWithRealPassword, hasRealPassword, isRandom, isRealJwt } from './plausibility.js';

export interface Kind {
  name: string;
  /** Every credential of the kind has this in it, however it is escaped. It must end in one of `CLUE_ENDS`. */
  clue: RegExp;
  /** Its clue has no rare character to end in, and is looked for in a pass of its own. */
  hasOwnPass?: true;
  /** The rule of secretlint's preset that finds it, and the id of that rule's message. */
  secretlint?: readonly [rule: string, message: string];
  /** For what the preset lacks. */
  pattern?: RegExp;
  /** Tells a credential from a placeholder of the same shape. Without it, the value has to look random. */
  isReal?: (value: string, textBefore: string) => boolean;
}

/** A whole word, and so no stretch of an image in base64. */
const token = ({ source }: RegExp): RegExp => new RegExp(`(?<![A-Za-z0-9+])(?:${source})(?![\\w+-])`, 'g');

const USER_IN_URL = /:\\*\/\\*\/[^/@ ]{3,520}@/;

/** Also between the strings of a list of lines. */
const LINE_END = String.raw`(?:[ \r"',+]{0,8}\n|",")`;
/** What a tool puts before a line: its number, a file's name, a diff's sign, a quote. */
const LINE_START = String.raw`(?:[^\n"]{0,200}?[ \t:"'>+→-])??`;
/** A checksum is as long. */
const KEY_LINE = '(?![0-9a-f]{64})[A-Za-z0-9+/]{64,76}';
const ED25519_KEY = 'MC4CAQAw[A-Za-z0-9+/]{56}';
/** In more than this much of a key, the word of a placeholder would turn up by chance. */
const KEY_SAMPLE = 128;

/** The preset misses a key with numbered lines, which is how Claude reads a file, and any short or encrypted one. */
const PRIVATE_KEY = new RegExp(
  `-----BEGIN [A-Z ]{0,12}PRIVATE KEY(?: BLOCK)?-----${LINE_END}(?:(?!-----)[^]){0,600}?(?<![A-Za-z0-9/])` +
    `(?:${ED25519_KEY}|${KEY_LINE}${LINE_END}${LINE_START}${KEY_LINE})`,
  'g',
);

const SETTING = String.raw`[A-Za-z][A-Za-z ]{1,40}=[^;\n"]{0,200}`;
const USUAL_SETTING =
  '(?:Server|Host|Data Source|Database|Initial Catalog|User ?(?:Id|name)?|Uid|Driver|DSN|Password|Pwd)';

/** As ADO.NET, ODBC and JDBC spell it: settings with semicolons between them. */
const CONNECTION_STRING = new RegExp(String.raw`\b${USUAL_SETTING} ?=[^;\n"]{1,200}(?:; ?${SETTING}){1,20}`, 'gi');

export const KINDS: readonly Kind[] = [
  { name: '1Password service account token', clue: /ops_(?=ey)/, secretlint: ['1password', 'OPS_TOKEN'] },
  {
    name: 'Anthropic API key',
    clue: /sk-ant-/,
    secretlint: ['anthropic', 'ANTHROPIC_API_KEY'],
    // The rule knows one version, of one length and ending.
    pattern: token(/sk-ant-api\d\d-[\w-]{80,200}/),
  },
  {
    name: 'Anthropic sign-in or admin token',
    clue: /sk-ant-/,
    pattern: token(/sk-ant-(?:oat|ort|admin)\d\d-[\w-]{80,200}/),
  },
  {
    name: 'AWS access key id',
    clue: /AK(?=IA[A-Z0-9]{4})/,
    secretlint: ['aws', 'AWSAccessKeyID'],
    // The rule also reports the ids of users and roles. A signed link shows a key's id to all, by design.
    isReal: (id, before) =>
      id.startsWith('AKIA') && isRandom(id) && !/(?:Credential|AWSAccessKeyId)(?:=|%3D)$/i.test(before),
  },
  {
    name: 'AWS secret access key',
    clue: /(?:ECRET|ecret)_?(?:ACCESS|[Aa]ccess)_?[Kk]/,
    secretlint: ['aws', 'AWSSecretAccessKey'],
    // The rule misses the one key in 32 that ends in a sign.
    pattern:
      /(?<=(?:SECRET_ACCESS_KEY|secret_access_key|[Ss]ecretAccessKey)["']? ?[:=] ?["']?)[A-Za-z0-9+/]{39}[+/](?![\w+/])/g,
  },
  { name: 'Azure storage key', clue: /AccountK/, pattern: /AccountKey=(?!Eby8vdM02x|C2y6yDjf5)[A-Za-z0-9+/]{86}==/g },
  { name: 'GitHub token', clue: /gh[pousr]_|github_pat_/, secretlint: ['github', 'GITHUB_TOKEN'] },
  { name: 'GitLab token', clue: /glpat-/, pattern: token(/glpat-[\w-]{20,300}/) },
  { name: 'Google API key', clue: /AIz(?=a)/, pattern: token(/AIza[\w-]{35}/) },
  { name: 'Google OAuth client secret', clue: /GOCSPX-/, pattern: token(/GOCSPX-[\w-]{28}/) },
  { name: 'Hugging Face token', clue: /hf_(?=[A-Za-z]{12})/, pattern: token(/hf_[A-Za-z]{34}/) },
  { name: 'Linear API key', clue: /lin_api_/, secretlint: ['linear', 'LINEAR_API_TOKEN'] },
  {
    name: 'MongoDB password',
    clue: USER_IN_URL,
    secretlint: ['database-connection-string', 'MongoDBConnection'],
    isReal: hasRealPassword,
  },
  {
    name: 'MySQL password',
    clue: USER_IN_URL,
    secretlint: ['database-connection-string', 'MySQLConnection'],
    isReal: hasRealPassword,
  },
  { name: 'npm token', clue: /npm_(?=[A-Za-z0-9]{12})/, secretlint: ['npm', 'NPM_ACCESS_TOKEN'] },
  {
    name: 'OpenAI API key',
    clue: /T3BlbkFJ|sk-(?=proj-|svcacct-)/,
    secretlint: ['openai', 'OPENAI_TOKEN'],
    // The rule knows only two lengths.
    pattern: token(/sk-(?:proj|svcacct)-[\w-]{48,250}/),
  },
  { name: 'OpenRouter API key', clue: /sk-or-/, pattern: token(/sk-or-v1-[0-9a-f]{64}/) },
  {
    name: 'password in a connection string',
    clue: /(?:password|pwd) ?=(?:(?=[^;\s]{1,200};)|(?<=; ?\w{3,8} ?=))/i,
    hasOwnPass: true,
    pattern: CONNECTION_STRING,
    isReal: connectsWithRealPassword,
  },
  { name: 'password in a URL', clue: USER_IN_URL, secretlint: ['basicauth', 'BasicAuth'], isReal: hasRealPassword },
  {
    name: 'PostgreSQL password',
    clue: USER_IN_URL,
    secretlint: ['database-connection-string', 'PostgreSQLConnection'],
    isReal: hasRealPassword,
  },
  {
    name: 'private key',
    clue: /PRIVATE K/,
    secretlint: ['privatekey', 'PrivateKey'],
    pattern: PRIVATE_KEY,
    isReal: (key) => isRandom(key.replace(/\s*-----END.*/, '').slice(-KEY_SAMPLE)),
  },
  { name: 'PyPI token', clue: /pypi-(?=AgE)/, pattern: token(/pypi-AgE[\w-]{70,1000}/) },
  {
    name: 'Redis or AMQP password',
    clue: USER_IN_URL,
    pattern: /\b(?:redis|amqp)s?:\/\/[^\s/@]{3,300}@[\w.[\]:-]{1,100}/g,
    isReal: hasRealPassword,
  },
  {
    name: 'SendGrid API key',
    clue: /SG(?=\.\w)/,
    secretlint: ['sendgrid', 'SENDGRID_KEY'],
    pattern: token(/SG\.\w[\w-]{21}\.[\w-]{43}/),
  },
  { name: 'Shopify token', clue: /shp(?:pa|ca|at|ss)_/, secretlint: ['shopify', 'SHOPIFY_KEY'] },
  {
    name: 'signed JWT',
    clue: /\.eyJ/,
    pattern: token(/ey[\w-]{14,1500}\.eyJ[\w-]{8,8000}\.[\w-]{43,1400}/),
    isReal: isRealJwt,
  },
  {
    name: 'Slack token',
    clue: /xox[bpaor]-|xapp-/,
    secretlint: ['slack', 'SLACK_TOKEN'],
    // The rule takes any words with dashes between them.
    isReal: (value) => /-\d{8,}-.*[A-Za-z0-9]{20}/.test(value) && isRandom(value),
  },
  {
    name: 'Slack webhook',
    clue: /hooks\.slack/,
    secretlint: ['slack', 'IncomingWebhook'],
    isReal: (url) => /\/\w{20,}$/.test(url) && isRandom(url),
  },
  { name: 'Stripe live key', clue: /k_live_/, pattern: token(/[sr]k_live_[A-Za-z0-9]{24,247}/) },
  { name: 'Stripe webhook secret', clue: /whsec_/, pattern: token(/whsec_[A-Za-z0-9]{32,64}/) },
  {
    name: 'Supabase access token or secret key',
    clue: /sbp_|sb_secret_/,
    pattern: token(/sbp_(?:oauth_|v0_)?[0-9a-f]{40}|sb_secret_[\w-]{28,64}/),
  },
  // In the address of Telegram's API, the token follows "bot" directly.
  {
    name: 'Telegram bot token',
    clue: /:AA(?<=\d{8}:AA)/,
    hasOwnPass: true,
    pattern: token(/(?:bot)?\d{8,12}:AA[\w-]{32,33}/),
  },
];

/** Rare characters. Skipping from one to the next, and looking back, is five times as fast as trying each clue. */
const CLUE_ENDS = '[-_@GJKkz]';

/** Only text near a clue is looked at closely. */
export const cluePasses = once((): RegExp[] => {
  const shared = unique(KINDS.flatMap(({ clue, hasOwnPass }) => (hasOwnPass ? [] : clue.source)));
  const own = KINDS.flatMap(({ clue, hasOwnPass }) => (hasOwnPass ? new RegExp(clue, `${clue.flags}g`) : []));
  return [new RegExp(`${CLUE_ENDS}(?<=${shared.join('|')})`, 'g'), ...own];
});

export function hasClue(text: string): boolean {
  return cluePasses().some((pass) => text.search(pass) >= 0);
}
