// <ctype.h>, in the C locale.
import { add, ite, resize } from '../expr/build';
import { any, within } from '../expr/compare';
import type { Int } from '../expr/term';
import type { Call, Model } from '../exec/call';
import { Pointer } from '../memory/value';
import { libraryObject } from './objects';
import { code } from './text';

/** Each class as pairs of first and last characters, in the order of glibc's table of flags. */
const CLASSES = {
  upper: 'AZ',
  lower: 'az',
  alpha: 'AZaz',
  digit: '09',
  xdigit: '09AFaf',
  space: '\t\r  ',
  print: ' ~',
  graph: '!~',
  blank: '\t\t  ',
  cntrl: '\0\x1f\x7f\x7f',
  punct: '!/:@[`{~',
  alnum: '09AZaz',
};

export type CharacterClass = keyof typeof CLASSES;

export function isInClass(name: CharacterClass, width: number, character: Int): Int {
  const pairs = CLASSES[name].match(/../gs)!;
  return any(pairs.map((pair) => within(width, character, code(pair[0]), code(pair[1]))));
}

export function toLower(width: number, character: Int): Int {
  return ite(width, isInClass('upper', width, character), add(width, character, 32), character);
}

export function toUpper(width: number, character: Int): Int {
  return ite(width, isInClass('lower', width, character), add(width, character, -32), character);
}

export const CLASS_NAMES = Object.keys(CLASSES) as CharacterClass[];

/** glibc's macros index tables from -128 to 255, through a pointer that a function gives the address of. */
function table(name: string, size: number, entry: (character: number) => Int): Model {
  return (call: Call) => {
    const entries = libraryObject(call, `the ${name} table`, 384 * size, (contents) => {
      for (let i = 0; i < 384; i++) contents.set(i * size, size, entry(i - 128));
    });
    const bytes = call.width / 8;
    return libraryObject(call, `the ${name} pointer`, bytes, (contents) =>
      contents.set(0, bytes, new Pointer(entries.object, 128 * size)),
    );
  };
}

/** The flags are in big-endian order. */
function flagsOf(character: number): Int {
  const flags = CLASS_NAMES.reduce((sum, name, bit) => sum | (Number(isInClass(name, 32, character)) << (bit ^ 8)), 0);
  return resize(flags, 32, 16, true);
}

export const ctypeModels: Record<string, Model> = {
  ...Object.fromEntries(
    CLASS_NAMES.map((name) => [`is${name}`, (call: Call) => resize(isInClass(name, 32, call.int(0)), 1, 32, false)]),
  ),
  isascii: (call) => resize(within(32, call.int(0), 0, 127), 1, 32, false),
  tolower: (call) => toLower(32, call.int(0)),
  toupper: (call) => toUpper(32, call.int(0)),
  __ctype_b_loc: table('ctype', 2, flagsOf),
  __ctype_tolower_loc: table('tolower', 4, (character) => toLower(32, character)),
  __ctype_toupper_loc: table('toupper', 4, (character) => toUpper(32, character)),
};
