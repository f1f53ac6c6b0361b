// The printf family's formats. Reading one checks its arguments. Turning it into bytes can fork, on how many
// digits a number has, so that happens only when the program or a person looks at them.
import { add, binary, ite, resize, subtract } from '../expr/build';
import { equal, less } from '../expr/compare';
import { type Concrete, wrap } from '../expr/concrete';
import { decode, DOUBLE, EXTENDED, type FloatFormat, QUAD } from '../expr/ieee';
import { Op } from '../expr/op';
import type { Int } from '../expr/term';
import { bitsOf } from '../exec/bits';
import type { Call } from '../exec/call';
import { ArgumentCursor } from '../exec/variadic';
import type { FloatType, ScalarType } from '../ir/types';
import { isInt, toInt, type Value } from '../memory/value';
import { errorText, getErrno } from './errno';
import { floatText } from './float-text';
import { checkArgument } from './format-check';
import { bytesOfText, code, exactBytes, narrowed, readText, type Text, wideUnit } from './text';

/** The arguments after a format, given in the call or as a `va_list`. */
export interface Arguments {
  /** The index of the argument that came last. */
  index: number;
  /** The part of the format that is being served, such as `%d`. */
  directive: string;
  /** The next one, or the one at a place such as `2$`. */
  next(type: ScalarType, place?: string): Value;
}

export function argumentsAfter(call: Call, format: number, isList: boolean): Arguments {
  const cursor = isList ? new ArgumentCursor(call, call.args[format + 1]) : undefined;
  const taken: Value[] = [];
  return {
    index: isList ? format + 1 : format,
    directive: '',
    next(type: ScalarType, place = ''): Value {
      if (!cursor) {
        this.index = place ? format + parseInt(place) : this.index + 1;
        checkArgument(call, this.index, type, this.directive);
        return call.scalar(this.index);
      }
      const index = place ? parseInt(place) - 1 : taken.length;
      // The way to an argument in a list depends on the types of those before it.
      if (index > taken.length) call.cut('a format numbers the arguments of a va_list out of order');
      return (taken[index] ??= cursor.next(type));
    },
  };
}

/** The width of the integer that a length modifier such as `ll` names. */
export function integerBits(call: Call, modifier: string): number {
  const long = call.state.machine.image.layout.long.bits;
  return { '': 32, hh: 8, h: 16, l: long, z: call.width, t: call.width }[modifier] ?? 64;
}

export function longDouble(call: Call): FloatType {
  const { layout } = call.state.machine.image;
  if (/msvc|^(arm|thumb)/.test(layout.triple)) return layout.float(DOUBLE);
  return layout.float(/^(x86_64|i\d86)/.test(layout.triple) ? EXTENDED : QUAD);
}

/** A format's bytes in order: each plain byte, and the text after each `%` as far as `pattern` matches. */
export function* directives(call: Call, argument: number, pattern: RegExp, unit = 1): Generator<Int | RegExpExecArray> {
  const bytes = exactBytes(call, readText(call, argument, undefined, undefined, unit));
  for (let i = 0; i < bytes.length;) {
    if (!call.decide(equal(unit * 8, bytes[i++], code('%')))) {
      yield bytes[i - 1];
      continue;
    }
    let match: RegExpExecArray | null = null;
    for (let text = ''; !match && i < bytes.length;) {
      text += String.fromCharCode(Number(call.concretize(bytes[i++])) & 255);
      match = pattern.exec(text);
    }
    if (match) yield match;
  }
}

interface Field {
  flags: string;
  width: number;
  precision: number | undefined;
  conversion: string;
}

export type Piece =
  | { kind: 'bytes'; bytes: readonly Int[] }
  | { kind: 'text'; field: Field; text: Pick<Text, 'bytes' | 'ends'> }
  | { kind: 'integer'; field: Field; bits: number; value: Int }
  | { kind: 'float'; field: Field; format: FloatFormat; value: Int };

export const PLAIN_FIELD: Field = { flags: '', width: 0, precision: undefined, conversion: 's' };
const DIRECTIVE =
  /^(\d+\$|)([-+ #0']*)(\*\d+\$|\*|\d*)(?:\.(\*\d+\$|\*|\d*))?(hh|ll|[hlLjztq]|)([^-+ #'*$.\dhlLjztq])$/s;
const WIDEST_FIELD = 1 << 16;

/** A wide format has a `unit` above 1, and its pieces may then hold wide characters in place of bytes. */
export function readFormat(call: Call, argument: number, args: Arguments, unit = 1): Piece[] {
  const { layout } = call.state.machine.image;
  const integer = (bits: number, place: string): Int => {
    const given = args.next(layout.int(Math.max(bits, 32)), place);
    const value = call.defined(isInt(given) ? given : toInt(call.width, given), 'argument', args.index);
    return typeof value === 'object'
      ? resize(value, value.width, bits, true)
      : wrap(bits, typeof value === 'number' ? Math.trunc(value) || 0 : value);
  };
  const amount = (text: string): number =>
    text[0] === '*' ? Number(call.concretize(integer(32, text.slice(1)))) : Number(text);

  const pieces: Piece[] = [];
  for (const directive of directives(call, argument, DIRECTIVE, unit)) {
    if (!Array.isArray(directive)) {
      pieces.push({ kind: 'bytes', bytes: [directive] });
      continue;
    }
    const [, place, flags, widthText, precisionText, modifier, conversion] = directive as (
      string | undefined
    )[] as string[];
    args.directive = `%${directive[0]}`;
    const width = amount(widthText);
    const limit =
      conversion === 's' && precisionText === '*' ? resize(integer(32, ''), 32, call.width, true) : undefined;
    const given =
      limit === undefined && (precisionText as string | undefined) !== undefined ? amount(precisionText) : -1;
    if (Math.abs(width) > WIDEST_FIELD || (given > WIDEST_FIELD && conversion !== 's'))
      call.cut('a printf field is very wide');
    const precision = given < 0 ? undefined : given;
    const field = { flags: width < 0 ? `${flags}-` : flags, width: Math.abs(width), precision, conversion };

    // Microsoft's wide formats take wide text unless they say otherwise.
    const isWide = modifier === 'l' || (unit > 1 && modifier !== 'h' && layout.triple.includes('msvc'));
    const fitted = (character: Int): Int => (isWide && unit === 1 ? narrowed(character) : character);
    const size = isWide ? wideUnit(call) : 1;
    if (conversion === 's') {
      const pointer = args.next(layout.pointer, place);
      const { bytes, ends } = readText(call, args.index, limit ?? precision, pointer, size);
      pieces.push({ kind: 'text', field, text: { bytes: bytes.map(fitted), ends } });
    } else if (conversion === 'c')
      pieces.push({ kind: 'text', field, text: { bytes: [fitted(integer(size * 8, place))], ends: [0] } });
    else if ('diuoxXp'.includes(conversion)) {
      const bits = conversion === 'p' ? call.width : integerBits(call, modifier);
      pieces.push({ kind: 'integer', field, bits, value: integer(bits, place) });
    } else if ('fFeEgGaA'.includes(conversion)) {
      const type = modifier === 'L' ? longDouble(call) : layout.float(DOUBLE);
      const value = call.defined(bitsOf(type, args.next(type, place)), 'argument', args.index);
      pieces.push({ kind: 'float', field, format: type.format, value });
    } else if (conversion === 'n') {
      const count = render(pieces, forking(call)).length;
      const type = layout.int(integerBits(call, modifier));
      call.store(args.next(layout.pointer, place), type, wrap(type.bits, count), args.index);
    } else if (conversion === 'm')
      pieces.push({
        kind: 'text',
        field,
        text: { bytes: bytesOfText(errorText(call, getErrno(call)).slice(0, precision)), ends: [] },
      });
    else {
      // These take an argument on some platforms, and skipping it would misread those after it.
      if ('bBCSIw'.includes(conversion)) call.cut(`Forklight has no model of %${conversion} in a printf format`);
      pieces.push({ kind: 'bytes', bytes: bytesOfText(conversion === '%' ? '%' : `%${directive[0]}`) });
    }
  }
  return pieces;
}

/** Settles what the bytes depend on: by forking, or by one example. */
export interface Chooser {
  decide(condition: Int): boolean;
  fix(value: Int): Concrete;
}

export function forking(call: Call): Chooser {
  return {
    decide: (condition) => call.decide(condition),
    fix: (value) => call.fix(value, 'a float was fixed at one value to print it'),
  };
}

export function render(pieces: readonly Piece[], chooser: Chooser): Int[] {
  return pieces.flatMap((piece) => {
    if (piece.kind === 'bytes') return piece.bytes;
    const { field } = piece;
    if (piece.kind === 'integer') return renderInteger(field, piece.bits, piece.value, chooser);
    if (piece.kind === 'text') {
      const length = piece.text.ends.findIndex((end) => chooser.decide(end));
      return pad(field, '', length < 0 ? piece.text.bytes : piece.text.bytes.slice(0, length), false);
    }
    const value = decode(piece.format, chooser.fix(piece.value));
    const lower = floatText(
      value,
      field.conversion.toLowerCase(),
      field.precision,
      field.flags.includes('#'),
      piece.format,
    );
    const text = field.conversion < 'a' ? lower.toUpperCase() : lower;
    const prefix = /^0x/i.exec(text)?.[0] ?? '';
    return pad(
      field,
      signOf(field, value.negative) + prefix,
      bytesOfText(text.slice(prefix.length)),
      value.kind === 'finite',
    );
  });
}

function signOf({ flags }: Field, isNegative: boolean): string {
  return isNegative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
}

function pad({ flags, width }: Field, prefix: string, body: Int[], allowsZeros: boolean): Int[] {
  const padding = (character: string): Int[] =>
    bytesOfText(character.repeat(Math.max(width - prefix.length - body.length, 0)));
  if (flags.includes('-')) return [...bytesOfText(prefix), ...body, ...padding(' ')];
  if (allowsZeros && flags.includes('0')) return [...bytesOfText(prefix), ...padding('0'), ...body];
  return [...padding(' '), ...bytesOfText(prefix), ...body];
}

function renderInteger(field: Field, bits: number, value: Int, chooser: Chooser): Int[] {
  const { conversion, precision, flags } = field;
  const isSigned = conversion === 'd' || conversion === 'i';
  const isNegative = isSigned && chooser.decide(less(bits, value, 0, true));
  const size = isNegative ? subtract(bits, 0, value) : value;
  const base = conversion === 'o' ? 8 : 'xXp'.includes(conversion) ? 16 : 10;
  const isAlternate = flags.includes('#') || conversion === 'p';

  const digits: Int[] = [];
  const least = isAlternate || precision === 0 ? 0 : 1;
  for (let unit = 1n; unit >> BigInt(bits) === 0n; unit *= BigInt(base)) {
    if (digits.length >= least && chooser.decide(less(bits, size, wrap(bits, unit), false))) break;
    const digit = resize(binary(Op.URem, bits, binary(Op.UDiv, bits, size, wrap(bits, unit)), base), bits, 8, false);
    const letters = code(conversion === 'X' ? 'A' : 'a') - 10;
    digits.unshift(ite(8, less(8, digit, 10, true), add(8, digit, code('0')), add(8, digit, letters)));
  }
  if (conversion === 'p' && digits.length === 0) return pad(field, '', bytesOfText('(nil)'), false);
  const prefix = isSigned
    ? signOf(field, isNegative)
    : isAlternate && base === 16 && digits.length > 0
      ? `0${conversion === 'X' ? 'X' : 'x'}`
      : '';
  const count = Math.max(precision ?? 1, isAlternate && base === 8 ? digits.length + 1 : 0);
  while (digits.length < count) digits.unshift(code('0'));
  return pad(field, prefix, digits, precision === undefined);
}
