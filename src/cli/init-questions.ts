// The questions of `init`, each with the numbers that bear on it.
import { AGENT_TITLES, type AgentName } from '../model/agents.js';
import type { Census } from '../model/census.js';
import { UserError } from '../model/errors.js';
import { count } from '../model/units.js';
import {
  type Answers,
  daysIn,
  HEADLESS_DAYS,
  ORPHAN_DAYS,
  PACK_DAYS,
  RECENT,
  RECENT_DAYS,
} from '../policy/proposal.js';
import { parseDuration } from '../policy/quantities.js';
import { censusSentences } from '../report/init.js';
import { showPath } from '../report/style.js';
import type { Terminal } from './terminal.js';

interface Questions {
  ask: <T>(fact: string, question: string, parse: (answer: string) => T) => Promise<T>;
  yesOrNo: (fact: string, question: string, usual: boolean) => Promise<boolean>;
}

function questionsOn(terminal: Terminal): Questions {
  const ask = <T>(fact: string, question: string, parse: (answer: string) => T): Promise<T> => {
    terminal.warn(['', fact]);
    return terminal.askUntilValid(() => terminal.askOrQuit(`${question} `), parse);
  };
  const yesOrNo = (fact: string, question: string, usual: boolean): Promise<boolean> =>
    ask(fact, `${question} ${usual ? '[Y/n]' : '[y/N]'}`, (answer) => {
      if (!/^(?:y|yes|n|no|)$/i.test(answer)) throw new UserError('Answer y or n.');
      return answer === '' ? usual : /^y/i.test(answer);
    });
  return { ask, yesOrNo };
}

export function offerProfile(
  { name, path, sessions }: { name: string; path: string; sessions: number },
  terminal: Terminal,
): Promise<boolean> {
  const fact = `${showPath(path, terminal.style)} has ${count(sessions, 'session')}, which no rule would see.`;
  return questionsOn(terminal).yesOrNo(fact, `Put it under the policy, as the profile "${name}"?`, true);
}

export function offerAgent(
  { agent, path, sessions }: { agent: AgentName; path: string; sessions: number },
  terminal: Terminal,
): Promise<boolean> {
  const fact = `${AGENT_TITLES[agent]} has ${count(sessions, 'conversation')} in ${showPath(path, terminal.style)}.`;
  return questionsOn(terminal).yesOrNo(fact, 'Put them under the same policy?', false);
}

export async function interview(census: Census, terminal: Terminal): Promise<Answers> {
  const facts = censusSentences(census);
  const { ask, yesOrNo } = questionsOn(terminal);

  return {
    keepRecent: await yesOrNo(
      facts.all,
      `Keep each project's newest ${RECENT} conversations in Claude Code for ${RECENT_DAYS} days?`,
      true,
    ),
    keepNamed: await yesOrNo(facts.named, 'Always keep named sessions?', true),
    packOld: await yesOrNo(
      facts.expiring,
      `Pack all other sessions at ${PACK_DAYS} days, to keep them small and searchable?`,
      true,
    ),
    pruneOrphans: await yesOrNo(
      facts.orphaned,
      `Prune those at ${ORPHAN_DAYS} days, once the project has been gone a month?`,
      false,
    ),
    pruneHeadless:
      census.headless.count > 0 && (await yesOrNo(facts.headless, `Prune those after ${HEADLESS_DAYS} days?`, false)),
    maxDays: await ask(facts.ages, 'Prune the rest at what age, such as 180d? [never]', (answer) =>
      /^(?:never|no?|)$/i.test(answer) ? undefined : daysIn(parseDuration(answer)),
    ),
  };
}
