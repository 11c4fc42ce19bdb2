// Completion scripts, made from the commands' own definitions.
import { shellQuote } from '../model/paths.js';

/** What is offered for a value: these words, the names of the profiles, or files. */
export type Candidates = readonly string[] | 'profiles' | 'files';

export interface FlagShape {
  long: string;
  short: string | undefined;
  description: string;
  /** Undefined for a flag that needs no value. */
  value: Candidates | undefined;
}

export interface CommandShape {
  name: string;
  summary: string;
  /** For its subcommand or its arguments. */
  operand: Candidates;
  flags: readonly FlagShape[];
}

export type Shell = 'bash' | 'zsh' | 'fish';

const LIST_PROFILES = 'sessionctl completion --profiles 2>/dev/null';
const POLICY_HELP = 'the policy to use';

const spellings = ({ long, short }: FlagShape): string[] => (short === undefined ? [long] : [long, short]);

function bash(commands: readonly CommandShape[]): string[] {
  const offer = (candidates: Candidates): string => {
    if (candidates === 'profiles') return `words=$(${LIST_PROFILES})`;
    return `words='${candidates === 'files' ? '' : candidates.join(' ')}'`;
  };
  const casesOf = ({ name, flags, operand }: CommandShape): string[] => [
    ...flags.flatMap((flag) => {
      const patterns = spellings(flag).map((spelling) => `'${name} ${spelling} '*`);
      return flag.value ? `    ${patterns.join(' | ')}) ${offer(flag.value)} ;;` : [];
    }),
    `    '${name} '*' -') ${offer(['--help', ...flags.flatMap(spellings)])} ;;`,
    `    '${name} '*) ${offer(operand)} ;;`,
  ];
  return [
    '_sessionctl() {',
    '  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} command= words= word at',
    '  for ((at = 1; at < COMP_CWORD; at++)); do',
    '    [[ -z $command && ${COMP_WORDS[at]} != -* && ${COMP_WORDS[at-1]} != --policy ]] && command=${COMP_WORDS[at]}',
    '  done',
    '  case "$command $previous ${current:0:1}" in',
    "    *' --policy '*) ;;",
    `    ' '*' -') ${offer(['--help', '--version', '--policy'])} ;;`,
    `    ' '*) ${offer(commands.map(({ name }) => name))} ;;`,
    ...commands.flatMap(casesOf),
    '  esac',
    '  COMPREPLY=()',
    '  for word in $words; do [[ $word == "$current"* ]] && COMPREPLY+=("$word"); done',
    '}',
    'complete -o default -F _sessionctl sessionctl',
  ];
}

function zsh(commands: readonly CommandShape[]): string[] {
  const offer = (candidates: Candidates): string => {
    if (candidates === 'profiles') return '_sessionctl_profiles';
    return candidates === 'files' ? '_files' : `(${candidates.join(' ')})`;
  };
  const specsOf = (flag: FlagShape): string[] => {
    const rest = `[${flag.description.replace(/[[\]:\\]/g, '\\$&')}]${flag.value ? `:value:${offer(flag.value)}` : ''}`;
    return spellings(flag).map((spelling) => `*${spelling}${rest}`);
  };
  const caseOf = ({ name, flags, operand }: CommandShape): string => {
    const specs = [...flags.flatMap(specsOf), `*:argument:${offer(operand)}`];
    return `    arguments:${name}) _arguments ${specs.map(shellQuote).join(' ')} ;;`;
  };
  return [
    '#compdef sessionctl',
    `_sessionctl_profiles() { compadd -- \${(f)"$(${LIST_PROFILES})"} }`,
    '_sessionctl() {',
    '  local curcontext=$curcontext state state_descr line',
    '  local -A opt_args',
    `  local -a known=(${commands.map(({ name, summary }) => shellQuote(`${name}:${summary}`)).join(' ')})`,
    `  _arguments -C '--policy[${POLICY_HELP}]:file:_files' '1:command:->command' '*::argument:->arguments' && return`,
    '  case $state:$line[1] in',
    "    command:*) _describe 'command' known ;;",
    ...commands.map(caseOf),
    '  esac',
    '}',
    'if [[ $funcstack[1] == _sessionctl ]]; then _sessionctl "$@"; else compdef _sessionctl sessionctl; fi',
  ];
}

function fish(commands: readonly CommandShape[]): string[] {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const offer = (candidates: Candidates): string => {
    if (candidates === 'files') return '-F';
    return `-f -a '${candidates === 'profiles' ? `(${LIST_PROFILES})` : candidates.join(' ')}'`;
  };
  const linesOf = ({ name, summary, operand, flags }: CommandShape): string[] => {
    const within = `complete -c sessionctl -n '__sessionctl_in ${name}'`;
    return [
      `complete -c sessionctl -n __sessionctl_in -f -a ${name} -d ${quoted(summary)}`,
      `${within} ${offer(operand)}`,
      ...flags.map(({ long, short, description, value }) => {
        const names = `-l ${long.slice(2)}${short === undefined ? '' : ` -s ${short.slice(1)}`}`;
        return `${within} ${names}${value ? ` -r ${offer(value)}` : ''} -d ${quoted(description)}`;
      }),
    ];
  };
  return [
    'function __sessionctl_in --argument-names wanted',
    '  argparse --stop-nonopt policy= -- (commandline -opc)[2..-1] 2>/dev/null; or return 1',
    '  test "$argv[1]" = "$wanted"',
    'end',
    `complete -c sessionctl -l policy -r -F -d ${quoted(POLICY_HELP)}`,
    ...commands.flatMap(linesOf),
  ];
}

export const COMPLETION_SCRIPTS: Record<Shell, typeof bash> = { bash, zsh, fish };
