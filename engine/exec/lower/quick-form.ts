// The inline source that computes an instruction while its operands are plain numbers.
import { isNative, SINGLE } from '../../expr/ieee';
import { fitsForm, numberForm, type NumberForm, unsignedForm, wrapForm } from '../../expr/number-form';
import { Op } from '../../expr/op';
import type { Instruction } from '../../ir/syntax';
import { isScalar, type Type } from '../../ir/types';
import { floatRelations } from '../ops/floats';
import { INTEGER_OPS, PREDICATES } from '../ops/integers';

const SIGNS: Record<string, string | undefined> = { add: '+', sub: '-', mul: '*', div: '/', rem: '%' };

const always = (value: string): NumberForm => ({ guard: 'true', value });

export function quickForm(each: Instruction, a: string, b: string): NumberForm | undefined {
  const { op, type, modifiers } = each;
  const source = each.operands[0].type;
  if (!isScalar(source) || !isScalar(type)) return undefined;
  if (source.kind === 'float' || type.kind === 'float') return floatForm(each, a, b);

  const integerOp = INTEGER_OPS.get(op);
  if (integerOp !== undefined) {
    const form = numberForm(integerOp, type.bits, a, b);
    const canOverflow = modifiers.includes('nsw') && integerOp <= Op.Mul && type.bits <= 32;
    return canOverflow ? { ...form, guard: fitsForm(type.bits, `${a}${SIGNS[op]}${b}`) } : form;
  }
  if (op === 'icmp') {
    const { comparison, swap, negate } = PREDICATES[modifiers.at(-1)!];
    const { value } = swap ? numberForm(comparison, source.bits, b, a) : numberForm(comparison, source.bits, a, b);
    return always(negate ? `(${value})^1` : value);
  }
  if (op === 'trunc' && type.bits <= 32) return always(wrapForm(type.bits, a));
  if (op === 'zext' && source.bits <= 32) return always(unsignedForm(source.bits, a));
  return op === 'sext' && source.bits > 1 ? always(a) : undefined;
}

function floatForm({ op, type, modifiers, operands }: Instruction, a: string, b: string): NumberForm | undefined {
  const source = operands[0].type;
  const isHeldAsNumber = (each: Type): boolean => each.kind !== 'float' || isNative(each.format);
  if (!isHeldAsNumber(source) || !isHeldAsNumber(type) || !isScalar(type)) return undefined;
  // A double holds more than twice a float's bits, so rounding twice gives what rounding once would.
  const rounded = (value: string): string =>
    type.kind === 'float' && type.format === SINGLE ? `Math.fround(${value})` : value;
  switch (op) {
    case 'fneg':
      return always(`-${a}`);
    case 'fpext':
    case 'fptrunc':
      return always(rounded(a));
    case 'sitofp':
    case 'uitofp':
      return { guard: op === 'uitofp' ? `${a}>=0` : String(source.size > 1), value: rounded(a) };
    case 'fptosi':
    case 'fptoui':
      return type.bits > 1
        ? { guard: fitsForm(Math.min(type.bits, 53) - 1, a), value: `Math.trunc(${a})+0` }
        : undefined;
    case 'fcmp': {
      const tests = {
        less: `${a}<${b}`,
        equal: `${a}===${b}`,
        greater: `${a}>${b}`,
        unordered: `!(${a}<=${b}||${a}>${b})`,
      };
      return always(`${['false', ...floatRelations(modifiers.at(-1)!).map((name) => tests[name])].join('||')}?1:0`);
    }
    default:
      return op[0] === 'f' && SIGNS[op.slice(1)] ? always(rounded(`${a}${SIGNS[op.slice(1)]}${b}`)) : undefined;
  }
}
