// Picks, among the inputs that cause a fault, one that is easy to read: short, small and printable.
import { joinBytes, or, subtract } from '../expr/build';
import { atMost, equal, within } from '../expr/compare';
import { unsigned, wrap } from '../expr/concrete';
import { type Assignment, evaluate } from '../expr/evaluate';
import type { Int } from '../expr/term';
import type { Fault } from '../exec/fault';
import type { Input } from '../exec/input';
import type { State } from '../exec/state';
import { countOf } from '../inputs/sizes';
import { type CType, isSignedType, isText } from '../ir/c-types';
import { isInClass } from '../libc/ctype';
import type { Constraints } from '../solver/constraints';
import { quickRungs } from '../solver/ladder';
import { Solver } from '../solver/solver';
import { toArray } from '../support/list';
import { exampleBytes, isString } from './witness';

/** Any witness is right, so a nicer one is worth only a moment. */
const TIME_ALLOWED = 120;
const MOST_NUMBERS = 16;

export function shrink(state: State, fault: Fault): Assignment {
  const inputs = toArray(state.inputs);
  const shrinker = new Shrinker(state.constraints.fork());
  for (const input of inputs) if (input.openBytes) shrinker.minimize(countOf(input, 32), false);
  for (const input of inputs) if (isString(input)) shrinker.shorten(input);
  if ('access' in fault) shrinker.stayNear(fault, state.machine.image.layout.pointer.bits);
  for (const input of inputs)
    if (input.role === 'link' || input.role === 'event') shrinker.prefer(equal(8, input.bytes[0], 0));
  for (const input of inputs) if (!input.openBytes) shrinker.simplify(input);
  return shrinker.model;
}

class Shrinker {
  readonly model: Assignment;
  private readonly deadline = performance.now() + TIME_ALLOWED;
  private readonly solver: Solver;

  constructor(private readonly constraints: Constraints) {
    const patience = { queryTime: TIME_ALLOWED / 2, shouldStop: (): boolean => performance.now() > this.deadline };
    this.solver = new Solver(patience, quickRungs(patience));
    this.model = constraints.model();
  }

  /** Adds the condition if the fault allows it. */
  prefer(condition: Int): boolean {
    if (typeof condition !== 'object') return condition !== 0;
    if (performance.now() > this.deadline) return false;
    const { whenTrue } = this.solver.split(this.constraints, condition);
    if (whenTrue) this.constraints.adopt(whenTrue);
    return whenTrue !== undefined;
  }

  minimize(value: Int, isSigned: boolean): void {
    if (typeof value !== 'object' || this.prefer(equal(value.width, value, 0))) return;
    const { width } = value;
    const isNegative = isSigned && !this.prefer(atMost(width, 0, value, true));
    const size = isNegative ? subtract(width, 0, value) : value;
    const current = (): bigint => BigInt(unsigned(width, evaluate(size, this.model)));
    const tryAtMost = (bound: bigint): boolean => this.prefer(atMost(width, size, wrap(width, bound), false));
    // Most answers are small, so the search grows from below before it halves.
    let low = 1n;
    for (let bound = 1n; bound < current() && !tryAtMost(bound); bound *= 16n) low = bound + 1n;
    while (low < current() && performance.now() < this.deadline) {
      const middle = (low + current() - 1n) / 2n;
      if (!tryAtMost(middle)) low = middle + 1n;
    }
    tryAtMost(current());
  }

  shorten({ bytes }: Input): void {
    bytes.some((byte) => this.prefer(equal(8, byte, 0)));
  }

  /** An access just outside its object is easier to follow, and a sanitizer is sure to see it. */
  stayNear({ access: { pointer, size } }: Extract<Fault, { access: unknown }>, width: number): void {
    const { object, offset } = pointer;
    if (typeof offset !== 'object') return;
    const excess = subtract(width, offset, object.size);
    const before = subtract(width, 0, size);
    if (this.prefer(equal(width, excess, 0)) || this.prefer(equal(width, offset, before))) return;
    this.prefer(or(within(width, excess, -64, 64), within(width, offset, -64, 0)));
  }

  simplify(input: Input): void {
    const { type, role } = input;
    const bytes = input.bytes.slice(0, exampleBytes(input, this.model)?.length ?? 0);
    if (type.kind === 'array' && isText(type.element))
      for (const byte of bytes) this.makeReadable(byte, role === 'value');
    else this.simplifyNumbers(type, bytes);
  }

  private makeReadable(byte: Int, prefersZero: boolean): void {
    const isZero = equal(8, byte, 0);
    const choices = [
      equal(8, byte, 97),
      isInClass('lower', 8, byte),
      isInClass('alnum', 8, byte),
      isInClass('graph', 8, byte),
    ];
    [prefersZero ? isZero : 0, ...choices, equal(8, byte, 32), equal(8, byte, 10)].some((choice) =>
      this.prefer(choice),
    );
  }

  private simplifyNumbers(type: CType, bytes: readonly Int[]): void {
    if (bytes.length === 0) return;
    if (type.kind === 'int' || type.kind === 'enum') this.minimize(joinBytes(bytes), isSignedType(type));
    else if (type.kind === 'array') {
      const { size } = type.element;
      for (let at = 0; at < Math.min(bytes.length, size * MOST_NUMBERS); at += size)
        this.simplifyNumbers(type.element, bytes.slice(at, at + size));
    } else if (type.kind === 'record' && !type.isUnion) {
      for (const { type: inner, bitOffset, bitSize } of type.members) {
        if (bitSize === undefined) this.simplifyNumbers(inner, bytes.slice(bitOffset / 8, bitOffset / 8 + inner.size));
      }
    }
  }
}
