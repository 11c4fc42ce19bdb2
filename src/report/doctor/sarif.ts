import { toJson } from '../style.js';
import { type Format, fromCheckout } from './format.js';

const LEVELS = { info: 'note', warn: 'warning', error: 'error' };

/** In a SARIF message, square brackets make a link and braces a placeholder. */
const plain = (text: string): string => text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&');

export const sarif: Format = ({ checks, findings, policyFile }, audience) => {
  const uriOf = (file: string): string => {
    // The detour through bytes mends half a surrogate pair, which has no URI.
    const path = Buffer.from(fromCheckout(file, audience)).toString().split('/').map(encodeURIComponent).join('/');
    return path.startsWith('/') ? `file://${path}` : path;
  };
  // Code scanning drops a result without a place, so one about the store is put on the policy.
  const results = findings.map(
    ({ check, level, message, fix, file = policyFile ?? audience.usualPolicyFile, line }) => ({
      ruleId: check,
      ruleIndex: checks.findIndex(({ id }) => id === check),
      level: LEVELS[level],
      message: { text: plain(`${message} ${fix}`) },
      locations: [{ physicalLocation: { artifactLocation: { uri: uriOf(file) }, region: { startLine: line ?? 1 } } }],
    }),
  );
  const driver = {
    name: 'sessionctl',
    version: audience.version,
    rules: checks.map(({ id, summary }) => ({ id, shortDescription: { text: summary } })),
  };
  return `${toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [{ tool: { driver }, results }] }, 2)}\n`;
};
