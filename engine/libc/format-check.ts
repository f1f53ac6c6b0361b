// Whether the arguments of a printf or scanf call are what its format says.
import type { Call } from '../exec/call';
import type { Wording } from '../exec/fault';
import { partsAt } from '../inspect/members';
import { isCharacter } from '../ir/c-types';
import { isScalar, type ScalarType, type Type } from '../ir/types';
import { Pointer, type Value } from '../memory/value';

const FLOAT_NAMES: Record<number, string | undefined> = { 32: 'a float', 64: 'a double' };

function nameOf(type: Type): string {
  if (type.kind === 'int') return `${type.bits === 8 ? 'an' : 'a'} ${type.bits}-bit integer`;
  if (type.kind === 'float') return FLOAT_NAMES[type.bits] ?? 'a long double';
  return type.kind === 'pointer' ? 'a pointer' : 'a struct';
}

function mismatch(call: Call, directive: string, rest: (words: Wording) => string): void {
  call.require(0, {
    kind: 'format-mismatch',
    terms: [],
    describe: (_, words) => `${directive} in the format${words.callee ? ` of ${words.callee}` : ''} ${rest(words)}`,
  });
}

/** Pointers and integers of one width are passed alike, so either serves for the other. So do signed and unsigned. */
function isPassedAlike(given: Type, wanted: ScalarType): boolean {
  return isScalar(given) && given.bits === wanted.bits && (given.kind === 'float') === (wanted.kind === 'float');
}

/** Checks that the call has an argument at `index`, of the type that the directive takes. */
export function checkArgument(call: Call, index: number, wanted: ScalarType, directive: string): void {
  const { operands, copied } = call.site.instruction;
  if (index >= call.args.length) return mismatch(call, directive, () => 'has no argument');
  // A model that another one calls does not have its arguments at the site.
  if (operands.length !== call.args.length + 1) return;
  const given = copied[index] ?? operands[index + 1].type;
  // Some targets pass a long double through a pointer.
  if (isPassedAlike(given, wanted) || (wanted.bits > 64 && given.kind === 'pointer')) return;
  const name = directive.endsWith('p') ? 'a pointer' : nameOf(wanted);
  mismatch(
    call,
    directive,
    (words) => `takes ${name}, but ${words.operand(index + 1) ?? 'its argument'} is ${nameOf(given)}`,
  );
}

/** Checks that scanf stores a number into a variable of its type, where the variable's type is known. */
export function checkTarget(call: Call, index: number, target: Value, stored: ScalarType, directive: string): void {
  if (!(target instanceof Pointer) || typeof target.offset !== 'number') return;
  const whole = target.object.origin.describe().type;
  const parts = whole ? partsAt(whole, target.offset) : [];
  const held = parts.at(-1)?.type;
  if (held?.kind !== 'int' && held?.kind !== 'float') return;
  // An array of bytes may hold anything.
  if (isCharacter(held) && parts.at(-2)?.type.kind === 'array') return;
  if (held.kind === stored.kind && held.size === stored.size) return;
  mismatch(
    call,
    directive,
    (words) => `stores ${nameOf(stored)}, but ${words.operand(index + 1) ?? 'its argument'} points to ${held.name}`,
  );
}
