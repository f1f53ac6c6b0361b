import { Op } from './op';

/** JavaScript source for an operation on plain numbers. `value` is exact wherever `guard` holds. */
export interface NumberForm {
  guard: string;
  value: string;
}

const SAFE = Number.MAX_SAFE_INTEGER;

/** Source that tests whether a number is exact and fits a signed integer of this width. */
export function fitsForm(width: number, value: string): string {
  if (width === 32) return `(${value})===((${value})|0)`;
  const limit = width > 53 ? SAFE : 2 ** (width - 1) - 1;
  return `${value}<=${limit}&&${value}>=${width > 53 ? -limit : -limit - 1}`;
}

/** Source that cuts a number down to at most 32 bits, in canonical form. */
export function wrapForm(width: number, value: string): string {
  if (width === 1) return `(${value})&1`;
  return width === 32 ? `(${value})|0` : `(${value})<<${32 - width}>>${32 - width}`;
}

/** Source that reads a canonical value of at most 32 bits as unsigned. */
export function unsignedForm(width: number, value: string): string {
  return width === 32 ? `(${value}>>>0)` : `(${value}&${2 ** width - 1})`;
}

/**
 * The one definition of integer operations on numbers. Constant folding and the executor's generated
 * code are both built from it. Guards exclude every operand on which C would fault.
 */
export function numberForm(op: Op, width: number, a: string, b: string): NumberForm {
  const always = (value: string): NumberForm => ({ guard: 'true', value });
  if (op === Op.Eq) return always(`${a}===${b}?1:0`);
  if (op === Op.Slt) return always(width === 1 ? `${a}>${b}?1:0` : `${a}<${b}?1:0`);
  if (op === Op.Ult) {
    return always(width <= 32 ? `${a}>>>0<${b}>>>0?1:0` : `(${a}<0===${b}<0?${a}<${b}:${b}<0)?1:0`);
  }
  return width <= 32 ? narrowForm(op, width, a, b) : wideForm(op, width, a, b);
}

function narrowForm(op: Op, width: number, a: string, b: string): NumberForm {
  const form = (guard: string, value: string): NumberForm => ({ guard, value: wrapForm(width, value) });
  const [ua, ub] = [unsignedForm(width, a), unsignedForm(width, b)];
  const count = `${b}>>>0<${width}`;
  const divisor = width === 1 ? 'false' : `(${b}>0||${b}< -1)`;
  switch (op) {
    case Op.Add:
      return form('true', `${a}+${b}`);
    case Op.Sub:
      return form('true', `${a}-${b}`);
    case Op.Mul:
      return form('true', `Math.imul(${a},${b})`);
    case Op.UDiv:
      return form(`${b}!==0`, `${ua}/${ub}`);
    case Op.URem:
      return form(`${b}!==0`, `${ua}%${ub}`);
    case Op.SDiv:
      return form(divisor, `${a}/${b}`);
    case Op.SRem:
      return form(divisor, `${a}%${b}`);
    case Op.Shl:
      return form(count, `${a}<<${b}`);
    case Op.LShr:
      return form(count, `${ua}>>>${b}`);
    case Op.AShr:
      return form(count, `${a}>>${b}`);
    default:
      return { guard: 'true', value: bitwiseForm(op, a, b) };
  }
}

function wideForm(op: Op, width: number, a: string, b: string): NumberForm {
  // Adding zero turns -0 into 0, which keeps values canonical.
  const exact = (value: string, guard = 'true'): NumberForm => ({
    guard: `${guard}&&${fitsForm(width, value)}`,
    value: `${value}+0`,
  });
  const count = `${b}>=0&&${b}<${Math.min(width, 64)}`;
  switch (op) {
    case Op.Add:
      return exact(`${a}+${b}`);
    case Op.Sub:
      return exact(`${a}-${b}`);
    case Op.Mul:
      return exact(`${a}*${b}`);
    case Op.UDiv:
      return { guard: `${a}>=0&&${b}>0`, value: `Math.floor(${a}/${b})` };
    case Op.URem:
      return { guard: `${a}>=0&&${b}>0`, value: `${a}%${b}` };
    case Op.SDiv:
      return { guard: `(${b}>0||${b}< -1)`, value: `Math.trunc(${a}/${b})+0` };
    case Op.SRem:
      return { guard: `(${b}>0||${b}< -1)`, value: `${a}%${b}+0` };
    case Op.Shl:
      return exact(`${a}*2**${b}`, count);
    case Op.LShr:
      return { guard: `${a}>=0&&${count}`, value: `Math.floor(${a}/2**${b})` };
    case Op.AShr:
      return { guard: count, value: `Math.floor(${a}/2**${b})` };
    default:
      return { guard: `${fitsForm(32, a)}&&${fitsForm(32, b)}`, value: bitwiseForm(op, a, b) };
  }
}

function bitwiseForm(op: Op, a: string, b: string): string {
  return `${a}${op === Op.And ? '&' : op === Op.Or ? '|' : '^'}${b}`;
}
