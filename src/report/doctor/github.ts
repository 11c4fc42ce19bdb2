import { clean } from '../style.js';
import { type Format, fromCheckout, tally } from './format.js';

const COMMANDS = { info: 'notice', warn: 'warning', error: 'error' };

const data = (text: string): string => clean(text).replaceAll('%', '%25');
const property = (text: string): string => data(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** Workflow commands, which GitHub Actions shows as annotations. */
export const github: Format = (diagnosis, audience) => {
  const commands = diagnosis.findings.map(({ check, level, message, fix, file, line }) => {
    const place =
      file === undefined
        ? ''
        : `file=${property(fromCheckout(file, audience))},${line === undefined ? '' : `line=${line},`}`;
    return `::${COMMANDS[level]} ${place}title=${check}::${data(`${message} ${fix}`)}`;
  });
  return `${[...commands, tally(diagnosis)].join('\n')}\n`;
};
