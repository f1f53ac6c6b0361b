import type { Range } from 'vscode-languageserver';
import type { Place } from '../../engine/findings/finding';

const BRACKETED = String.raw`\[(?:[^\][]|\[[^\][]*\])*\]|\((?:[^()]|\([^()]*\))*\)`;
const OPERAND = String.raw`(?:[\w.]|->|'(?:\\.|[^'])'|${BRACKETED})+`;
const OPERAND_AFTER = new RegExp(String.raw`^[-+*/%<>=!&|^~]*\s*[*&!-]*${OPERAND}|^[-+]{2}|^\S`);
const OPERAND_BEFORE = new RegExp(String.raw`\*?${OPERAND}\s*$`);
const REACH = 120;

/** Clang gives one column, often that of an operator. The range is the expression around it. */
export function rangeAt({ line, column }: Place, text: string): Range {
  const at = column - 1;
  const [before, after] = [text.slice(Math.max(at - REACH, 0), at), text.slice(at, at + REACH)];
  const isInside = /(\.|->)$/.test(before) || (/^[-+*/%<>=!&|^]/.test(after) && !/\b(return|else)\s*$/.test(before));
  const start = at - (isInside ? (OPERAND_BEFORE.exec(before)?.[0].length ?? 0) : 0);
  const end = at + (OPERAND_AFTER.exec(after)?.[0].length ?? 0);
  return { start: { line: line - 1, character: start }, end: { line: line - 1, character: end } };
}
