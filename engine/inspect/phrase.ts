// C expressions as text, with brackets only where they are needed.
import type { CType } from '../ir/c-types';

export interface Phrase {
  text: string;
  /** Higher binds tighter. */
  precedence: number;
  type: CType | undefined;
}

export const POSTFIX = 15;
export const PREFIX = 14;
const CONDITIONAL = 3;

const LEVELS = ['||', '&&', '|', '^', '&', '== !=', '< <= > >=', '<< >>', '+ -', '* / %'].map((level) =>
  level.split(' '),
);

export function atom(text: string, type?: CType): Phrase {
  return { text, precedence: text[0] === '-' ? PREFIX : POSTFIX, type };
}

export function bracketed(phrase: Phrase, least: number): string {
  return phrase.precedence < least ? `(${phrase.text})` : phrase.text;
}

export function prefix(operator: string, operand: Phrase, type?: CType): Phrase {
  return { text: operator + bracketed(operand, PREFIX), precedence: PREFIX, type };
}

export function postfix(operand: Phrase, suffix: string, type?: CType): Phrase {
  return { text: bracketed(operand, POSTFIX) + suffix, precedence: POSTFIX, type };
}

export function infix(left: Phrase, operator: string, right: Phrase, type?: CType): Phrase {
  const precedence = LEVELS.findIndex((level) => level.includes(operator)) + CONDITIONAL + 1;
  // Few readers know how the bitwise operators rank, so their operands always get brackets.
  const isBitwise = ['|', '^', '&', '<<', '>>'].includes(operator);
  const least = (side: Phrase, needed: number): number =>
    isBitwise && side.precedence !== precedence ? PREFIX : needed;
  const isAssociative = operator === '&&' || operator === '||';
  const text = `${bracketed(left, least(left, precedence))} ${operator} ${bracketed(right, least(right, precedence + (isAssociative ? 0 : 1)))}`;
  return { text, precedence, type };
}

export function conditional(test: Phrase, a: Phrase, b: Phrase): Phrase {
  const text = `${bracketed(test, CONDITIONAL + 1)} ? ${bracketed(a, CONDITIONAL + 1)} : ${b.text}`;
  return { text, precedence: CONDITIONAL, type: a.type ?? b.type };
}
