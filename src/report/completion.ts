// Completion scripts, made from the commands' own definitions.
import { shellQuote } from '../model/paths.js';

export interface FlagShape {
  long: string;
  short: string | undefined;
  description: string;
  takesValue: boolean;
  choices: readonly string[];
}

export interface CommandShape {
  name: string;
  summary: string;
  /** Its subcommands, or the choices of its argument. */
  words: readonly string[];
  flags: readonly FlagShape[];
}

export type Shell = 'bash' | 'zsh' | 'fish';

const spellings = ({ long, short }: FlagShape): string[] => (short === undefined ? [long] : [long, short]);

function bash(commands: readonly CommandShape[]): string[] {
  return [
    '_sessionctl() {',
    '  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} command= flags= words= at',
    '  for ((at = 1; at < COMP_CWORD; at++)); do',
    '    [[ -z $command && ${COMP_WORDS[at]} != -* && ${COMP_WORDS[at-1]} != --policy ]] && command=${COMP_WORDS[at]}',
    '  done',
    '  case $command in',
    `    '') flags='--help --version --policy' words='${commands.map(({ name }) => name).join(' ')}' ;;`,
    ...commands.map(
      ({ name, flags, words }) =>
        `    ${name}) flags='${['--help', ...flags.flatMap(spellings)].join(' ')}' words='${words.join(' ')}' ;;`,
    ),
    '  esac',
    '  case "$command $previous" in',
    "    *' --policy') words= ;;",
    ...commands.flatMap(({ name, flags }) =>
      flags.flatMap(({ long, choices }) =>
        choices.length > 0 ? `    '${name} ${long}') words='${choices.join(' ')}' ;;` : [],
      ),
    ),
    '  esac',
    '  [[ $current == -* ]] && words=$flags',
    '  COMPREPLY=($(compgen -W "$words" -- "$current"))',
    '}',
    'complete -o default -F _sessionctl sessionctl',
  ];
}

function zsh(commands: readonly CommandShape[]): string[] {
  const specsOf = (flag: FlagShape): string[] => {
    const value = flag.takesValue ? `:value:${flag.choices.length > 0 ? `(${flag.choices.join(' ')})` : '_files'}` : '';
    return spellings(flag).map((spelling) =>
      shellQuote(`*${spelling}[${flag.description.replace(/[[\]:\\]/g, '\\$&')}]${value}`),
    );
  };
  return [
    '#compdef sessionctl',
    '_sessionctl() {',
    '  local state line',
    `  local -a known=(${commands.map(({ name, summary }) => shellQuote(`${name}:${summary}`)).join(' ')})`,
    "  _arguments -C '--policy[the policy to use]:file:_files' '1:command:->command' '*::argument:->arguments'",
    '  case $state:$line[1] in',
    "    command:*) _describe 'command' known ;;",
    ...commands.map(
      ({ name, flags, words }) =>
        `    arguments:${name}) _arguments ${flags.flatMap(specsOf).join(' ')} ${words.length > 0 ? `'1:word:(${words.join(' ')})'` : "'*:file:_files'"} ;;`,
    ),
    '  esac',
    '}',
    'if [[ $funcstack[1] == _sessionctl ]]; then _sessionctl "$@"; else compdef _sessionctl sessionctl; fi',
  ];
}

function fish(commands: readonly CommandShape[]): string[] {
  const quoted = (text: string): string => `'${text.replace(/['\\]/g, '\\$&')}'`;
  return commands.flatMap(({ name, summary, words, flags }) => {
    const within = `complete -c sessionctl -n '__fish_seen_subcommand_from ${name}'`;
    return [
      `complete -c sessionctl -n __fish_use_subcommand -f -a ${name} -d ${quoted(summary)}`,
      ...(words.length > 0 ? [`${within} -f -a '${words.join(' ')}'`] : []),
      ...flags.map(({ long, short, description, takesValue, choices }) => {
        const value = choices.length > 0 ? ` -x -a '${choices.join(' ')}'` : takesValue ? ' -r' : '';
        return `${within} -l ${long.slice(2)}${short === undefined ? '' : ` -s ${short.slice(1)}`}${value} -d ${quoted(description)}`;
      }),
    ];
  });
}

export const COMPLETION_SCRIPTS: Record<Shell, typeof bash> = { bash, zsh, fish };
