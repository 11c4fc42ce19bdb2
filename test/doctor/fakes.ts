// Credentials of the right shape that open nothing. They are put together here so that no scanner finds one in the source.
import { createHash } from 'node:crypto';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
const CAPITALS = `${LETTERS.slice(0, 26)}234567`;
const HEX = '0123456789abcdef';

export function noise(length, alphabet = `${LETTERS}0123456789`, seed = '') {
  const bytes = createHash('shake256', { outputLength: length }).update(`${seed}${length}`).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

export const join = (...pieces) => pieces.join('');
export const url = (scheme, password = `${noise(14)}7`, host = 'db.corp.internal') =>
  join(scheme, ':', '//', 'deploy:', password, '@', host, '/app');

export function pem(label = 'RSA ', body = `MII${noise(1597)}`) {
  const fence = (word) => join('-----', word, ' ', label, 'PRIVATE', ' KEY-----');
  return [fence('BEGIN'), ...body.match(/.{1,64}/g), fence('END')].join('\n');
}

export const jwt = (claims, signature = noise(43)) =>
  [
    ...[{ alg: 'HS256' }, claims].map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')),
    signature,
  ].join('.');

export const connection = (password = `${noise(9)}!${noise(4)}7`, server = 'tcp:db.corp.internal,1433') =>
  join('Server=', server, ';User Id=deploy;', 'Pass', 'word=', password, ';Encrypt=True');

export const FAKES = {
  '1Password service account token': join('ops', '_', btoa(JSON.stringify({ secretKey: noise(105) }))),
  'Anthropic API key': join('sk-', 'ant-', 'api03-', noise(93), 'AA'),
  'Anthropic sign-in or admin token': join('sk-', 'ant-', 'oat01-', noise(93), 'AA'),
  'AWS access key id': join('AK', 'IA', noise(16, CAPITALS)),
  'AWS secret access key': join('aws_secret', '_access_key = ', noise(40)),
  'Azure storage key': join('Account', 'Key=', noise(86), '=='),
  'GitHub token': join('gh', 'p_', noise(36)),
  'GitLab token': join('gl', 'pat-', noise(20)),
  'Google API key': join('AI', 'zaSy', noise(33)),
  'Google OAuth client secret': join('GOC', 'SPX-', noise(28)),
  'Hugging Face token': join('h', 'f_', noise(34, LETTERS)),
  'Linear API key': join('lin', '_api_', noise(40)),
  'MongoDB password': url('mongodb+srv'),
  'MySQL password': url('mysql'),
  'npm token': join('np', 'm_', noise(36)),
  'OpenAI API key': join('sk-', 'proj-', noise(74), 'T3Bl', 'bkFJ', noise(74)),
  'OpenRouter API key': join('sk-', 'or-', 'v1-', noise(64, HEX)),
  'password in a connection string': connection(),
  'password in a URL': url('https'),
  'PostgreSQL password': url('postgres'),
  'private key': pem(),
  'PyPI token': join('py', 'pi-', 'AgEIcHlwaS5vcmc', noise(120)),
  'Redis or AMQP password': url('rediss'),
  'SendGrid API key': join('S', 'G.', noise(22), '.', noise(43)),
  'Shopify token': join('shp', 'at_', noise(32, HEX)),
  'signed JWT': jwt({ role: 'service_role', ref: noise(20), iat: 1.7e9, exp: 2e9 }),
  'Slack token': join('xo', 'xb-', noise(12, '0123456789'), '-', noise(13, '0123456789'), '-', noise(24)),
  'Slack webhook': join(
    'https://hooks.',
    'slack.com/services/T',
    noise(8, CAPITALS),
    '/B',
    noise(10, CAPITALS),
    '/',
    noise(24),
  ),
  'Stripe live key': join('sk', '_live_', noise(99)),
  'Stripe webhook secret': join('wh', 'sec_', noise(32)),
  'Supabase access token or secret key': join('sb', 'p_', noise(40, HEX)),
  'Telegram bot token': join(noise(10, '123456789'), ':', 'AA', noise(33)),
};

export const TOKEN = FAKES['GitHub token'];
