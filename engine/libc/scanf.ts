// The scanf family.
import { and, not, resize } from '../expr/build';
import { any, atMost, equal } from '../expr/compare';
import { wrap } from '../expr/concrete';
import { DOUBLE, SINGLE } from '../expr/ieee';
import type { Int } from '../expr/term';
import type { Call, Model } from '../exec/call';
import type { ScalarType } from '../ir/types';
import type { Value } from '../memory/value';
import { isInClass } from './ctype';
import { type Arguments, argumentsAfter, directives, integerBits, longDouble } from './format';
import { checkTarget } from './format-check';
import { scanFloat, scanInteger, Scanner } from './numbers';
import { descriptorOf, InputStream, STDIN } from './streams';
import { ByteReader, code, writeBytes } from './text';

const DIRECTIVE = /^(\*?)(\d*)(hh|ll|[hlLjztq]|)([^*\dhlLjztq[]|\[(?:\^.|[^^])[^\]]*\])$/s;
const BASES: Record<string, number | undefined> = { d: 10, u: 10, i: 0, o: 8, x: 16, X: 16, p: 16 };
const EOF = -1;

/** Tests a byte against a set such as `[^a-z_]`. */
function scanSet(text: string): (byte: Int) => Int {
  const isNegated = text[1] === '^';
  const ranges = text.slice(isNegated ? 2 : 1, -1).match(/.-.|./gs)!;
  return (byte) => {
    const bound = (character: string): Int => wrap(8, code(character));
    const isListed = any(
      ranges.map((range) => and(atMost(8, bound(range), byte, false), atMost(8, byte, bound(range.at(-1)!), false))),
    );
    return isNegated ? not(isListed) : isListed;
  };
}

/** Reads one field. Returns what stores it, or nothing if the input does not match. */
function scanField(scanner: Scanner, args: Arguments, modifier: string, conversion: string): (() => void) | undefined {
  const { call } = scanner;
  const { layout } = call.state.machine.image;
  const storing = (type: ScalarType, value: Value | undefined): (() => void) | undefined =>
    value === undefined
      ? undefined
      : (): void => {
          const target = args.next(layout.pointer);
          call.store(target, type, value, args.index);
          checkTarget(call, args.index, target, type, args.directive);
        };

  const base = BASES[conversion];
  if (base !== undefined || conversion === 'n') {
    const bits = conversion === 'p' ? call.width : integerBits(call, modifier);
    const value =
      base === undefined ? scanner.position : scanInteger(scanner, base, 64, 'di'.includes(conversion))?.value;
    return storing(layout.int(bits), value === undefined ? undefined : resize(value, 64, bits, true));
  }
  if ('aAeEfFgG'.includes(conversion)) {
    const type = modifier === 'L' ? longDouble(call) : layout.float(modifier === 'l' ? DOUBLE : SINGLE);
    return storing(type, scanFloat(scanner, type));
  }
  if (modifier !== '' || !/^[cs[]/.test(conversion))
    call.cut(`Forklight has no model of %${modifier}${conversion} in a scanf format`);
  const isWord = (byte: Int): Int => not(isInClass('space', 8, byte));
  const bytes = scanner.takeWhile(
    conversion === 'c' ? (): Int => 1 : conversion[0] === '[' ? scanSet(conversion) : isWord,
  );
  if (bytes.length === 0) return undefined;
  if (conversion !== 'c') bytes.push(0);
  return () => {
    const target = args.next(layout.pointer);
    writeBytes(call, args.index, bytes, bytes.length, target);
  };
}

function scan(scanner: Scanner, format: number, isList: boolean): number {
  const { call } = scanner;
  const args = argumentsAfter(call, format, isList);
  let stored = 0;
  const failure = (): number => (stored === 0 && scanner.peek() === undefined ? EOF : stored);
  for (const directive of directives(call, format, DIRECTIVE)) {
    if (!Array.isArray(directive)) {
      if (call.decide(isInClass('space', 8, directive))) scanner.skipSpace();
      else if (scanner.take((byte) => equal(8, byte, directive)) === undefined) return failure();
      continue;
    }
    const [text, skip, width, modifier, conversion] = directive;
    args.directive = `%${text}`;
    if (!/^[cn[]/.test(conversion)) scanner.skipSpace();
    if (conversion !== 'n' && scanner.peek() === undefined) return failure();
    if (conversion === '%') {
      if (!scanner.takeWord('%')) return stored;
      continue;
    }
    scanner.end = scanner.position + (Number(width) || (conversion === 'c' ? 1 : Infinity));
    const store = scanField(scanner, args, modifier, conversion);
    scanner.end = Infinity;
    if (!store) return stored;
    if (skip) continue;
    store();
    if (conversion !== 'n') stored++;
  }
  return stored;
}

function scanStream(call: Call, descriptor: number, format: number, isList: boolean): number {
  const stream = new InputStream(call, descriptor);
  const scanner = new Scanner(call, (index) => stream.peek(index));
  const result = scan(scanner, format, isList);
  stream.consume(scanner.position);
  return result;
}

function scanString(call: Call, isList: boolean): number {
  const reader = new ByteReader(call, 0, true);
  const byteAt = (index: number): Int | undefined => {
    const byte = reader.at(index)!;
    return call.decide(equal(8, byte, 0)) ? undefined : byte;
  };
  return scan(new Scanner(call, byteAt), 1, isList);
}

export const scanfModels: Record<string, Model> = {
  scanf: (call) => scanStream(call, STDIN, 0, false),
  vscanf: (call) => scanStream(call, STDIN, 0, true),
  fscanf: (call) => scanStream(call, descriptorOf(call, 0), 1, false),
  vfscanf: (call) => scanStream(call, descriptorOf(call, 0), 1, true),
  sscanf: (call) => scanString(call, false),
  vsscanf: (call) => scanString(call, true),
};
