import { type Term, newId, unset } from '../expr/term';
import type { Location, SourceVariable } from '../ir/debug-info';
import type { FunctionSymbol } from '../ir/module';
import { type Block, calleeName, instruction, type Instruction, type Operand } from '../ir/syntax';
import { VOID } from '../ir/types';
import type { Origin } from '../memory/object';
import type { Value } from '../memory/value';
import { InputError } from '../support/errors';
import { constantValue } from './constants';
import type { Image } from './image';
import { FramePlan, isLifetimeMarker, isRealCall } from './lower/frame-plan';
import { type Code, generate } from './lower/generate';
import { normalize } from './lower/normalize';
import type { Frame, Runnable, State } from './state';
import { insertHooks } from './threading';

/** An instruction in its function. A call to an allocator is also the origin of the blocks that it makes. */
export class Site implements Origin {
  /** The labels that enter the code just before the instruction and, for a call, just after it. */
  label = -1;
  returnLabel = -1;
  /** For a branch, the label of each of its targets. */
  targets: number[] = [];
  /** For a call, the last callee whose signature it was found to match. */
  matched: Routine | undefined = undefined;

  constructor(
    readonly routine: Routine,
    readonly instruction: Instruction,
  ) {}

  get location(): Location | undefined {
    const { symbol } = this.routine;
    return symbol.module.debugInfo.location(this.instruction.debug) ?? symbol.location;
  }

  describe(): { location: Location | undefined } {
    return { location: this.location };
  }
}

const MAY_FORK = new Set(['load', 'store', 'atomicrmw', 'cmpxchg', 'va_arg']);
/** What a native call pushes: a return address and a frame pointer. */
const CALL_OVERHEAD = 16;

/** A function that is ready to run. A frame's `pc` is one of its labels, of which the first are its blocks. */
export class Routine implements Runnable {
  readonly blocks: Block[];
  readonly plan: FramePlan;
  /** For each block, whether any path has entered it. */
  readonly covered: Uint8Array;
  /** The slots of a new frame. */
  readonly blankSlots: Value[];
  /** The bytes of native stack that a call takes, before the variables that live in memory. */
  readonly stackBytes: number;
  run: Code;

  private readonly declarations: Map<string, number>;
  private readonly blockLabels: Map<string, number>;
  private readonly edgeLabels = new Map<string, number>();
  private readonly sites = new Map<Instruction, Site>();
  private readonly labelled: (Site | undefined)[] = [];
  private readonly statementStarts = new Set<Instruction>();
  private nextLabel: number;
  private resumable: Code | undefined;

  constructor(
    readonly image: Image,
    readonly symbol: FunctionSymbol,
  ) {
    const { blocks, declarations } = normalize(symbol.readBody());
    if (image.threading) insertHooks(image, symbol.module, blocks);
    this.blocks = blocks;
    this.declarations = new Map(declarations.map(({ address, variable }) => [address, variable]));
    this.plan = new FramePlan(blocks, symbol.signature.parameters);
    this.covered = new Uint8Array(blocks.length);
    this.blockLabels = new Map(blocks.map(({ label }, index) => [label, index]));
    this.nextLabel = blocks.length;

    // A term among the fillers keeps every frame's slots the same kind of array.
    this.blankSlots = Array.from({ length: this.plan.size }, () => unset(1));
    for (const name of this.plan.promoted.keys()) this.blankSlots[this.slotOf(name)] = this.unsetValue(name);
    this.stackBytes = [...this.plan.promoted.values()].reduce((sum, { size }) => sum + size, CALL_OVERHEAD);

    const instructions = blocks.flatMap((block) => block.instructions);
    for (const site of instructions.filter(isRealCall).map((each) => this.siteOf(each))) {
      this.labelled[(site.returnLabel = this.nextLabel++)] = site;
    }
    if (image.isStepping) for (const block of blocks) this.findStatements(block);
    this.run = image.isStepping ? this.generateResumable() : generate(this, false);
  }

  /** Goes on from a label that the quick code lacks. */
  resume(state: State, frame: Frame): void {
    this.resumable!(state, frame);
  }

  /** The label at which a site runs again. Few are ever asked for, so they come after the others. */
  labelOf(site: Site): number {
    this.resumable ??= this.generateResumable();
    return site.label;
  }

  private generateResumable(): Code {
    for (const each of this.blocks.flatMap((block) => block.instructions)) {
      if (this.canResumeAt(each)) this.labelled[(this.siteOf(each).label = this.nextLabel++)] = this.siteOf(each);
    }
    return (this.resumable = generate(this, true));
  }

  /** Stands for the call that starts a run at this function. */
  get entrySite(): Site {
    return new Site(this, instruction('call', VOID, [{ kind: 'zero', type: VOID }]));
  }

  siteOf(each: Instruction): Site {
    let site = this.sites.get(each);
    if (!site) this.sites.set(each, (site = new Site(this, each)));
    return site;
  }

  /** The instruction that a frame at this label is at: the call that it waits for, or the next to run. */
  siteAt(label: number): Site {
    const firstOf = ({ instructions }: Block): Instruction =>
      instructions.find(({ debug }) => debug >= 0) ?? instructions[0];
    return this.labelled[label] ?? this.siteOf(firstOf(this.blocks[label]));
  }

  blockLabel(name: string): number {
    return this.blockLabels.get(name)!;
  }

  edgeLabel(from: string, to: string): number {
    const key = `${from}\n${to}`;
    if (!this.edgeLabels.has(key)) {
      this.labelled[this.nextLabel] = this.siteAt(this.blockLabel(to));
      this.edgeLabels.set(key, this.nextLabel++);
    }
    return this.edgeLabels.get(key)!;
  }

  slotOf(name: string): number {
    const slot = this.plan.slots.get(name);
    if (slot === undefined) throw new InputError(`The IR of ${this.symbol.name} uses %${name}, but never defines it.`);
    return slot;
  }

  constant(operand: Operand): Value {
    return constantValue(this.image, this.symbol.module, operand);
  }

  /** The source variable that lives at an address, which is an `alloca` or a parameter. */
  variableAt(address: string): SourceVariable | undefined {
    return this.symbol.module.debugInfo.variable(this.declarations.get(address) ?? -1);
  }

  /** The variables that the source names, with their addresses. */
  variables(): { address: string; variable: SourceVariable }[] {
    return [...this.declarations.keys()].flatMap((address) => {
      const variable = this.variableAt(address);
      return variable && !variable.isArtificial && this.plan.slots.has(address) ? [{ address, variable }] : [];
    });
  }

  unsetValue(address: string): Term {
    const name = (): string => this.variableAt(address)?.name ?? (address === 'retval' ? `${this.symbol.name}()` : '');
    return unset(this.plan.promoted.get(address)!.bits, {
      id: newId(),
      get name() {
        return name();
      },
    });
  }

  startsLifetime(marker: Instruction): boolean {
    return calleeName(marker)!.startsWith('llvm.lifetime.start');
  }

  /** Whether a debugger gets control before this instruction. */
  stopsAt(each: Instruction): boolean {
    return this.statementStarts.has(each);
  }

  /** The sites at which stepping code stops. */
  statements(): Site[] {
    return [...this.statementStarts].map((each) => this.siteOf(each));
  }

  canResumeAt(each: Instruction): boolean {
    return MAY_FORK.has(each.op) || this.stopsAt(each);
  }

  cover(state: State, block: number): void {
    this.covered[block] = 1;
    this.image.coveredBlocks++;
    state.coversNew = true;
  }

  private findStatements({ instructions }: Block): void {
    // A return comes after its variables' lives have ended, which is too late to look at them.
    const last = instructions.at(-1)!;
    const tail = instructions.findLastIndex((each) => each !== last && !isLifetimeMarker(each)) + 1;
    if (last.op === 'ret' && instructions[tail] !== last)
      instructions.splice(tail, 0, { ...instruction('nop', VOID), debug: last.debug });

    let line: number | undefined;
    for (const each of instructions) {
      // These carry the line of a declaration or a closing brace, though nothing happens there.
      const isSilent =
        each.op === 'phi' || each.op === 'alloca' || /^llvm\.(lifetime|stack)/.test(calleeName(each) ?? '');
      const location = isSilent ? undefined : this.symbol.module.debugInfo.location(each.debug);
      if (!location || location.line === line) continue;
      line = location.line;
      this.statementStarts.add(each);
    }
  }
}
