// Terms as C expressions over the names of the inputs.
import { not } from '../expr/build';
import type { FloatOperation } from '../expr/float';
import { Op } from '../expr/op';
import type { Int, Term } from '../expr/term';
import { bytesOf } from '../expr/walk';
import type { Input } from '../exec/input';
import { cInteger, type CType, isSignedType, isText } from '../ir/c-types';
import { floatLiteral, scalarLiteral } from './literals';
import { partAt } from './members';
import { atom, conditional, infix, type Phrase, postfix, prefix } from './phrase';

export const OPERATORS: Partial<Record<Op, string>> = {
  [Op.Add]: '+',
  [Op.Sub]: '-',
  [Op.Mul]: '*',
  [Op.UDiv]: '/',
  [Op.SDiv]: '/',
  [Op.URem]: '%',
  [Op.SRem]: '%',
  [Op.And]: '&',
  [Op.Or]: '|',
  [Op.Xor]: '^',
  [Op.Shl]: '<<',
  [Op.LShr]: '>>',
  [Op.AShr]: '>>',
};
const FLOAT_OPERATORS: Record<string, string | undefined> = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  less: '<',
  equal: '==',
};
const MIRRORED: Record<string, string> = { '<': '>', '>=': '<=' };
const INTEGER_NAMES: Record<number, string | undefined> = {
  8: 'char',
  16: 'short',
  32: 'int',
  64: 'long long',
  128: '__int128',
};
/** Past this many terms, the rest of an expression is left out. */
const MOST_TERMS = 40;

export function integerType(bits: number, isSigned: boolean): CType {
  const name = INTEGER_NAMES[bits] ?? `_BitInt(${bits})`;
  return cInteger(
    isSigned ? (bits === 8 ? 'signed char' : name) : `unsigned ${name}`.replace(/ int$/, ''),
    bits / 8,
    isSigned,
  );
}

export class TermPhrases {
  private readonly owners = new Map<number, { input: Input; offset: number }>();
  private budget = 0;

  constructor(inputs: Iterable<Input>) {
    for (const input of inputs) {
      input.bytes.forEach((byte, offset) => typeof byte === 'object' && this.owners.set(byte.n, { input, offset }));
    }
  }

  /** The input that a variable is a byte of. */
  inputOf(variable: number): Input | undefined {
    return this.owners.get(variable)?.input;
  }

  text(value: Int, width: number, type?: CType): string {
    this.budget = MOST_TERMS;
    return this.phrase(value, width, type).text;
  }

  private phrase(value: Int, width: number, like?: CType): Phrase {
    if (typeof value !== 'object') return atom(scalarLiteral(like, width, value));
    if (this.budget-- <= 0) return atom('…');
    const named = this.input(value) ?? this.stringLength(value);
    if (named) return named;
    const { op, a, b, c, n } = value;
    switch (op) {
      case Op.Unset:
        return atom('<unset>');
      case Op.Not:
        return this.negation(a as Term);
      case Op.Eq:
      case Op.Ult:
      case Op.Slt:
        return this.comparison(value, true);
      case Op.Ite:
        if (b === 1 && c === 0) return this.phrase(a, 1);
        return b === 0 && c === 1
          ? this.phrase(not(a), 1)
          : conditional(this.phrase(a, 1), this.phrase(b, width, like), this.phrase(c, width, like));
      case Op.ZExt:
      case Op.SExt:
        return this.as(a, n, op === Op.SExt);
      case Op.Extract: {
        const whole = this.phrase(a, (a as Term).width);
        const type = integerType(width, isSignedType(like));
        return prefix(`(${type.name})`, n === 0 ? whole : infix(whole, '>>', atom(String(n))), type);
      }
      case Op.Concat:
        return infix(infix(this.as(a, width - n, false), '<<', atom(String(n))), '|', this.as(b, n, false));
      case Op.Lookup:
        return postfix(atom(value.data!.name), `[${this.as(a, n, false).text}]`);
      case Op.Float:
        return this.float(value.data as FloatOperation, a, b);
      default:
        return this.arithmetic(value);
    }
  }

  /** A phrase whose C type has the given signedness. */
  private as(value: Int, width: number, isSigned: boolean): Phrase {
    const type = integerType(width, isSigned);
    const phrase = this.phrase(value, width, type);
    const isSame = typeof value !== 'object' || value.low >= 0 || isSignedType(phrase.type) === isSigned;
    return isSame ? phrase : prefix(`(${type.name})`, phrase, type);
  }

  private arithmetic({ op, width, a, b }: Term): Phrase {
    if (width === 1)
      return infix(this.phrase(a, 1), op === Op.And ? '&&' : op === Op.Or ? '||' : '!=', this.phrase(b, 1));
    const isUnsigned = op === Op.UDiv || op === Op.URem || op === Op.LShr;
    const isSigned = op === Op.SDiv || op === Op.SRem || op === Op.AShr;
    const left = isUnsigned || isSigned ? this.as(a, width, isSigned) : this.phrase(a, width);
    // Narrow types are promoted, and a sum is no longer a character or an enumerator.
    const type = left.type && left.type.size * 8 === width ? integerType(width, isSignedType(left.type)) : undefined;
    if (op === Op.Sub && a === 0) return prefix('-', this.phrase(b, width), type);
    if (op === Op.Xor && b === -1) return prefix('~', left, type);
    if (op === Op.Add && typeof b !== 'object' && b < 0) return infix(left, '-', atom(String(-b)), type);
    return infix(left, OPERATORS[op]!, this.phrase(b, width, isUnsigned ? integerType(width, false) : undefined), type);
  }

  private negation(term: Term): Phrase {
    if (term.op === Op.Eq || term.op === Op.Ult || term.op === Op.Slt) return this.comparison(term, false);
    if (term.op !== Op.And && term.op !== Op.Or) return prefix('!', this.phrase(term, 1));
    return infix(this.phrase(not(term.a), 1), term.op === Op.And ? '||' : '&&', this.phrase(not(term.b), 1));
  }

  private comparison({ op, a, b, n }: Term, holds: boolean): Phrase {
    const side = (value: Int): Phrase => (op === Op.Eq ? this.phrase(value, n) : this.as(value, n, op === Op.Slt));
    const operator = op === Op.Eq ? (holds ? '==' : '!=') : holds ? '<' : '>=';
    const [first, second, written] = typeof a === 'object' ? [a, b, operator] : [b, a, MIRRORED[operator]];
    const left = side(first);
    if (typeof second === 'object') return infix(left, written, side(second));
    const link = this.inputOf((first as Term).variable);
    if (link?.role === 'link' && op === Op.Eq) return atom(holds ? link.name.replace('!=', '==') : link.name);
    return infix(left, written, this.phrase(second, n, left.type ?? integerType(n, op !== Op.Ult)));
  }

  private float({ name, format, other }: FloatOperation, a: Int, b: Int): Phrase {
    const operand = (value: Int): Phrase =>
      typeof value === 'object' ? this.phrase(value, format.bits) : atom(floatLiteral(format, value));
    const operator = FLOAT_OPERATORS[name];
    if (operator) return infix(operand(a), operator, operand(b));
    if (name === 'convert') return operand(a);
    if (name === 'toInteger') return prefix(`(${integerType(other as number, true).name})`, operand(a));
    if (name === 'fromSigned' || name === 'fromUnsigned')
      return prefix(`(${format.name})`, this.as(a, other as number, name === 'fromSigned'));
    return atom(name === 'rem' ? `fmod(${operand(a).text}, ${operand(b).text})` : `${name}(${operand(a).text})`);
  }

  /** The name of a term that is just some bytes of one input. */
  private input(term: Term): Phrase | undefined {
    const bytes = bytesOf(term);
    const owner = bytes && this.owners.get(bytes[0]);
    if (!owner || bytes.some((variable, i) => variable !== bytes[0] + i || this.inputOf(variable) !== owner.input))
      return undefined;
    const { input, offset } = owner;
    const name = input.name.includes(' ') && input.role !== 'link' ? `(${input.name})` : input.name;
    if (bytes.length === input.openBytes) return atom(name, integerType(term.width, false));
    const part = partAt(input.type, offset, bytes.length);
    const whole = name[0] === '*' ? prefix('*', atom(name.slice(1))) : atom(name);
    if (part) return part.path ? postfix(whole, part.path, part.type) : { ...whole, type: input.type };
    const type = integerType(term.width, false);
    const start = input.type.kind === 'array' ? name : `&${name}`;
    if (bytes.length === 1) return atom(`((unsigned char *)${start})[${offset}]`, type);
    return prefix(
      `*(${type.name} *)`,
      offset === 0 ? atom(start) : infix(atom(`(char *)${start}`), '+', atom(String(offset))),
      type,
    );
  }

  /** Recognises the chain of choices that `strlen` makes of an input string. */
  private stringLength(term: Term): Phrase | undefined {
    const testedByte = (link: Int): number => {
      const test = typeof link === 'object' && link.op === Op.Ite ? (link.a as Term) : undefined;
      return test?.op === Op.Eq && test.b === 0 && (test.a as Term).op === Op.Variable ? test.variable : NaN;
    };
    const first = testedByte(term);
    const owner = this.owners.get(first);
    if (!owner || typeof term.b !== 'number') return undefined;
    const { type, name, bytes } = owner.input;
    let [rest, count]: [Int, number] = [term, 0];
    while (testedByte(rest) === first + count && (rest as Term).b === term.b + count)
      [rest, count] = [(rest as Term).c, count + 1];
    if (
      rest !== term.b + count ||
      owner.offset + count < bytes.length - 1 ||
      type.kind !== 'array' ||
      !isText(type.element)
    )
      return undefined;
    const length = atom(`strlen(${name})`, integerType(term.width, false));
    const shift = term.b - owner.offset;
    return shift === 0 ? length : infix(length, shift < 0 ? '-' : '+', atom(String(Math.abs(shift))), length.type);
  }
}
