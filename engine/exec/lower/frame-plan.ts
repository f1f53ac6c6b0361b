import { type Block, calleeName, type Instruction, localName, type Parameter } from '../../ir/syntax';
import { isScalar, type ScalarType, type Type } from '../../ir/types';
import { pureIntrinsic } from '../ops/intrinsics';

export function isLifetimeMarker(each: Instruction): boolean {
  return calleeName(each)?.startsWith('llvm.lifetime.') ?? false;
}

/** Whether the instruction may leave the function's code, and come back to it afterwards. */
export function isRealCall(each: Instruction): boolean {
  return each.op === 'call' && !isLifetimeMarker(each) && !pureIntrinsic(each);
}

function areAlike(a: Type, b: ScalarType): boolean {
  return a.kind === b.kind && a.bits === b.bits;
}

/** Decides where each value of a function lives. Frames are copied at every fork, so they are kept small. */
export class FramePlan {
  size = 0;
  readonly slots = new Map<string, number>();
  /** Scalar variables whose address is never taken. Their slot holds the value, not a pointer to it. */
  readonly promoted = new Map<string, ScalarType>();
  /** Values used only before the next call or branch, which generated code may hold in its own variables. */
  readonly fleeting = new Set<string>();
  /** The fleeting values that an instruction or a later one still needs. */
  readonly liveAt = new Map<Instruction, string[]>();
  readonly uses = new Map<string, Instruction[]>();
  readonly definitions = new Map<string, Instruction>();
  /** Stores of parameters that need no code, since the argument arrives in the variable's slot. */
  readonly elided = new Set<Instruction>();
  private readonly scratch: number[] = [];

  constructor(blocks: Block[], parameters: Parameter[]) {
    for (const { instructions } of blocks) {
      for (const each of instructions) {
        if (each.result !== undefined) this.definitions.set(each.result, each);
        for (const operand of each.operands) {
          if (operand.kind !== 'local') continue;
          const uses = this.uses.get(operand.name);
          if (uses) uses.push(each);
          else this.uses.set(operand.name, [each]);
        }
      }
    }
    for (const each of blocks[0].instructions) if (each.op === 'alloca') this.promote(each);
    for (const { name } of parameters) this.placeParameter(name);
    for (const name of this.promoted.keys()) if (!this.slots.has(name)) this.slots.set(name, this.size++);
    for (const block of blocks) this.placeValues(block);
  }

  usesOf(name: string | undefined): Instruction[] {
    return this.uses.get(name ?? '') ?? [];
  }

  private promote({ result, subject, operands }: Instruction): void {
    if (operands.length > 0 || !isScalar(subject!)) return;
    const isDirect = (use: Instruction): boolean => {
      if (use.op === 'load') return areAlike(use.type, subject);
      if (use.op !== 'store') return isLifetimeMarker(use);
      return localName(use.operands[0]) !== result && areAlike(use.operands[0].type, subject);
    };
    if (this.usesOf(result).every(isDirect)) this.promoted.set(result!, subject);
  }

  private placeParameter(name: string): void {
    const slot = this.size++;
    this.slots.set(name, slot);
    const uses = this.usesOf(name);
    const variable = uses.length === 1 && uses[0].op === 'store' ? localName(uses[0].operands[1]) : undefined;
    if (variable === undefined || !this.promoted.has(variable) || this.usesOf(variable)[0] !== uses[0]) return;
    this.slots.set(variable, slot);
    this.elided.add(uses[0]);
  }

  /** Values that never leave their block share a few scratch slots. */
  private placeValues({ instructions }: Block): void {
    const positions = new Map(instructions.map((each, i) => [each, i]));
    const nextCall = instructions.map(() => Infinity);
    for (let i = instructions.length - 2; i >= 0; i--) {
      nextCall[i] = isRealCall(instructions[i + 1]) ? i + 1 : nextCall[i + 1];
    }

    // A second return from `setjmp` needs the values from before it, long after their last use.
    const returnsTwice = instructions.some((each) => calleeName(each)?.includes('setjmp'));
    let live: { name: string; slot: number; last: number }[] = [];
    instructions.forEach((each, i) => {
      this.liveAt.set(
        each,
        live.map(({ name }) => name).filter((name) => this.fleeting.has(name)),
      );
      live = live.filter(({ last }) => last > i);
      const name = each.result;
      if (name === undefined || this.promoted.has(name)) return;
      const last = this.usesOf(name).reduce(
        (latest, use) => Math.max(latest, use.op === 'phi' ? Infinity : (positions.get(use) ?? Infinity)),
        i,
      );
      // Variables keep a slot of their own, where a debugger can find them.
      if (last === Infinity || returnsTwice || each.op === 'phi' || each.op === 'alloca')
        return void this.slots.set(name, this.size++);
      let slot = this.scratch.find((free) => !live.some((value) => value.slot === free));
      if (slot === undefined) this.scratch.push((slot = this.size++));
      this.slots.set(name, slot);
      if (last <= nextCall[i]) this.fleeting.add(name);
      if (last > i) live.push({ name, slot, last });
    });
  }
}
