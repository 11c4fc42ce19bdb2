// A typed pattern as a regular expression, with the letters that any match of it must have.
import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { attempt } from '../../model/errors.js';
import { eachGroup, type Requirement } from './letter-filter.js';

export interface Pattern {
  regex: RegExp;
  requirement: Requirement;
}

/** Throws a SyntaxError for a bad pattern. */
export function compilePattern(typed: string): Pattern {
  const source = typed.normalize('NFC');
  // Unicode mode refuses needless escapes such as `\-`, so it is only for the patterns that need it.
  const needsUnicode = /\\[pPu]\{|[\u{10000}-\u{10FFFF}]/u.test(source);
  const regex = (needsUnicode ? attempt(() => new RegExp(source, 'imu')) : undefined) ?? new RegExp(source, 'im');
  const requirement: Requirement = { groups: [], choices: [] };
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
  const requirement: Requirement = { groups: [], choices: [] };
  let literal = '';
  const endLiteral = (): void => {
    eachGroup(literal, (group) => requirement.groups.push(group));
    literal = '';
  };
  for (const element of elements) {
    if (element.type === 'Character') literal += String.fromCodePoint(element.value);
    else {
      endLiteral();
      addNeeds(element, requirement);
    }
  }
  endLiteral();
  return requirement;
}
