// A typed pattern as a regular expression, with the letters that any match of it must have.
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { attempt, errorMessage, UserError } from '../../model/errors.js';
import { fold } from './fold.js';
import type { Needle, TranscriptIndex } from './transcript-index.js';

/** What a text must contain to match a pattern: all of the needles, and of each choice one alternative. */
interface Requirement {
  needles: Needle[];
  choices: Requirement[][];
}

export interface Pattern {
  regex: RegExp;
  requirement: Requirement;
}

export function mayMeet(index: TranscriptIndex, { needles, choices }: Requirement): boolean {
  return (
    needles.every((needle) => index.entriesWith(needle)) &&
    choices.every((alternatives) => alternatives.some((alternative) => mayMeet(index, alternative)))
  );
}

function regexOf(source: string): RegExp {
  // Unicode mode refuses needless escapes such as `\-`, so it is only for the patterns that need it.
  const needsUnicode = /\\[pPu]\{|[\u{10000}-\u{10FFFF}]/u.test(source);
  try {
    return (needsUnicode ? attempt(() => new RegExp(source, 'imu')) : undefined) ?? new RegExp(source, 'im');
  } catch (error) {
    throw new UserError(errorMessage(error));
  }
}

export function compilePattern(typed: string): Pattern {
  const source = typed.normalize('NFC');
  const regex = regexOf(source);
  const requirement: Requirement = { needles: [], choices: [] };
  // A pattern that the parser does not know requires nothing, and so is tried on every session.
  attempt(() => addNeeds(new RegExpParser().parsePattern(source, 0, source.length, regex), requirement));
  return { regex, requirement };
}

/** Classes, assertions, back-references and optional parts add nothing, which is always safe. */
function addNeeds(node: AST.Pattern | AST.Element, requirement: Requirement): void {
  if (node.type === 'Quantifier' && node.min > 0) addNeeds(node.element, requirement);
  else if (node.type === 'Pattern' || node.type === 'Group' || node.type === 'CapturingGroup')
    requirement.choices.push(node.alternatives.map(requirementOf));
}

function requirementOf({ elements }: AST.Alternative): Requirement {
  const requirement: Requirement = { needles: [], choices: [] };
  let literal = '';
  const endLiteral = (): void => {
    if (literal !== '') requirement.needles.push({ text: fold(literal), startsWord: false, isSpeech: true });
    literal = '';
  };
  for (const element of elements) {
    // Half a surrogate pair does not fold as the whole pair does.
    if (element.type === 'Character' && (element.value < 0xd800 || element.value > 0xdfff))
      literal += String.fromCodePoint(element.value);
    else {
      endLiteral();
      addNeeds(element, requirement);
    }
  }
  endLiteral();
  return requirement;
}
