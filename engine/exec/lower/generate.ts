// Compiles a function to JavaScript. The source holds only numbers and names of our own making: nothing that
// the analysed program wrote can reach it. Each instruction is a quick form for plain values, which falls
// back on the instruction's full definition.
import type { NumberForm } from '../../expr/number-form';
import { isComputation } from '../../ir/reader';
import { type Block, type Instruction, localName, type Operand } from '../../ir/syntax';
import { Pointer, type Value } from '../../memory/value';
import { tagOf } from '../access';
import { branch, multiwayBranch, reachUnreachable } from '../branch';
import { call, leave } from '../calls';
import type { Routine } from '../routine';
import type { Frame, State } from '../state';
import { hookOf } from '../threading';
import { addressPlan } from '../ops/addresses';
import { effectOf } from '../ops/effects';
import { operationOf } from '../ops/operation';
import { isLifetimeMarker, isRealCall } from './frame-plan';
import { quickForm } from './quick-form';

export type Code = (state: State, frame: Frame) => void;

/**
 * Quick code holds fleeting values in variables, and can be entered only at blocks and after calls.
 * Resumable code keeps everything in the frame, and can also be entered wherever a path may fork or stop.
 */
export function generate(routine: Routine, isResumable: boolean): Code {
  return new Generator(routine, isResumable).finish();
}

function move(pointer: Value, delta: number): Pointer | undefined {
  if (!(pointer instanceof Pointer) || typeof pointer.offset !== 'number') return undefined;
  const offset = pointer.offset + delta;
  return offset === (offset | 0) ? new Pointer(pointer.object, offset | 0) : undefined;
}

class Generator {
  private readonly lines: string[] = [];
  private readonly constants = new Map<unknown, string>();
  private readonly variables = new Set<string>();
  /** Code for the edges that set phis. It goes after the blocks. */
  private readonly edges = new Map<number, string>();

  constructor(
    private readonly routine: Routine,
    private readonly isResumable: boolean,
  ) {}

  finish(): Code {
    const { routine } = this;
    const loopHeads = new Set<string>();
    routine.blocks.forEach(({ instructions }, index) => {
      for (const label of instructions.at(-1)!.labels) if (routine.blockLabel(label) <= index) loopHeads.add(label);
    });
    routine.blocks.forEach((block, index) => this.block(block, index, loopHeads.has(block.label)));

    const fallback = this.constant((state: State, frame: Frame) => routine.resume(state, frame));
    const source = [
      `"use strict";const [${[...this.constants.values()].join()}]=constants;`,
      'return(function(s,f){const r=f.slots,m=s.memory,M=s.machine;',
      `let ${['pc=f.pc', ...this.variables].join()};for(;;)switch(pc){`,
      ...this.lines,
      ...this.edges.values(),
      `default:f.pc=pc;return ${fallback}(s,f)}})`,
    ].join('\n');
    return (new Function('constants', source) as (constants: unknown[]) => Code)([...this.constants.keys()]);
  }

  private constant(value: unknown): string {
    if (typeof value === 'number') return Object.is(value, -0) ? '(-0)' : value < 0 ? `(${value})` : String(value);
    if (!this.constants.has(value)) this.constants.set(value, `k${this.constants.size}`);
    return this.constants.get(value)!;
  }

  private slot(name: string): string {
    return `r[${this.routine.slotOf(name)}]`;
  }

  private place(name: string): string {
    if (this.isResumable || !this.routine.plan.fleeting.has(name)) return this.slot(name);
    const variable = `t${this.routine.slotOf(name)}`;
    this.variables.add(variable);
    return variable;
  }

  private operand(operand: Operand): string {
    return operand.kind === 'local' ? this.place(operand.name) : this.constant(this.routine.constant(operand));
  }

  private areNumbers(sources: string[]): string[] {
    return sources.filter((source) => /^[rtk]/.test(source)).map((source) => `typeof ${source}==='number'`);
  }

  private assign({ result }: Instruction, value: string): void {
    this.lines.push(result === undefined ? `${value};` : `${this.place(result)}=${value};`);
  }

  private block(block: Block, index: number, isLoopHead: boolean): void {
    const { routine, lines } = this;
    const cost = block.instructions.filter(({ synthetic }) => !synthetic).length;
    lines.push(`case ${index}:`);
    if (isLoopHead) lines.push(`if(M.fuel<=0){f.pc=${index};return}`);
    lines.push(
      `M.fuel-=${cost};if(${this.constant(routine.covered)}[${index}]===0)${this.constant(routine)}.cover(s,${index});`,
    );
    for (const each of block.instructions) {
      if (routine.stopsAt(each)) lines.push(`M.stop(f,${routine.siteOf(each).label});return;`);
      if (this.isResumable && routine.canResumeAt(each)) lines.push(`case ${routine.siteOf(each).label}:`);
      if (each === block.instructions.at(-1)) this.terminator(each, block, index);
      else this.instruction(each);
    }
  }

  private instruction(each: Instruction): void {
    const { plan } = this.routine;
    const { op, operands, result } = each;
    if (op === 'phi' || op === 'nop' || op === 'fence' || plan.elided.has(each) || plan.promoted.has(result ?? ''))
      return;
    const variable = localName(operands.at(-1)) ?? '';
    if (plan.promoted.has(variable)) {
      if (op === 'load') this.assign(each, this.slot(variable));
      else if (op === 'store') this.lines.push(`${this.slot(variable)}=${this.operand(operands[0])};`);
      else if (this.routine.startsLifetime(each)) {
        this.lines.push(`${this.slot(variable)}=${this.constant(this.routine.unsetValue(variable))};`);
      }
    } else if (isRealCall(each)) this.call(each);
    else if (isComputation(op) || (op === 'call' && !isLifetimeMarker(each))) this.computation(each);
    else this.effect(each);
  }

  private computation(each: Instruction): void {
    const sources = (each.op === 'call' ? each.operands.slice(1) : each.operands).map((operand) =>
      this.operand(operand),
    );
    const [a, b, c] = sources;
    if (each.op === 'freeze') return this.assign(each, a);
    const full = `${this.constant(operationOf(each, this.routine.siteOf(each)))}(${['s', ...sources].join()})`;
    if (each.op === 'select') return this.assign(each, `typeof ${a}==='number'?${a}?${b}:${c}:${full}`);
    if (each.op === 'getelementptr' && each.type.kind === 'pointer') {
      const { offset, strides } = addressPlan(each);
      if (offset === 0 && strides.length === 0) return this.assign(each, a);
      const delta = [...strides.map(({ operand, size }) => `${sources[operand]}*${size}`), this.constant(offset)];
      const tests = ['true', ...this.areNumbers(strides.map(({ operand }) => sources[operand]))];
      return this.assign(each, `${tests.join('&&')}&&${this.constant(move)}(${a},${delta.join('+')})||${full}`);
    }
    const form: NumberForm | undefined = each.op === 'call' ? undefined : quickForm(each, a, b);
    this.assign(each, form ? `${[...this.areNumbers(sources), form.guard].join('&&')}?(${form.value}):${full}` : full);
  }

  private effect(each: Instruction): void {
    const { routine } = this;
    const sources = (each.op === 'call' ? each.operands.slice(-1) : each.operands).map((operand) =>
      this.operand(operand),
    );
    // A path that forks here goes on in the resumable code, which reads fleeting values from the frame.
    const spilled = this.isResumable || !routine.canResumeAt(each) ? [] : routine.plan.liveAt.get(each)!;
    const spills = spilled.map((name) => `${this.slot(name)}=${this.place(name)},`).join('');
    const full = `(${spills}${this.constant(effectOf(routine.siteOf(each)))}(${['s', ...sources].join()}))`;
    const tag = each.op === 'load' ? tagOf(each.type) : each.op === 'store' ? tagOf(each.operands[0].type) : undefined;
    if (each.op === 'check') this.assign(each, `${sources[0]}===1||${full}`);
    // Only the full definition of an access looks for data races.
    else if (tag === undefined || routine.image.threading) this.assign(each, full);
    else if (each.op === 'load') this.assign(each, `m.load(${sources[0]},${tag})??${full}`);
    else this.assign(each, `m.store(${sources[1]},${tag},${sources[0]})||${full}`);
  }

  private call(each: Instruction): void {
    const site = this.routine.siteOf(each);
    const [named, ...args] = each.operands.map((operand) => this.operand(operand));
    const hook = hookOf(this.routine.image, each);
    const callee = hook ? this.constant(hook) : named;
    const { returnLabel } = site;
    this.lines.push(
      `f.pc=${returnLabel};if(!${this.constant(call)}(s,${this.constant(site)},${callee},[${args.join()}]))return;`,
    );
    this.lines.push(`case ${returnLabel}:`);
    if (each.result !== undefined) this.assign(each, 's.result');
  }

  /** The label to jump to for going from one block to another. */
  private edge(from: Block, to: string): number {
    const { routine } = this;
    const target = routine.blockLabel(to);
    const phis = routine.blocks[target].instructions.filter(({ op }) => op === 'phi');
    if (phis.length === 0) return target;
    const label = routine.edgeLabel(from.label, to);
    const reads = phis.map(
      ({ operands, labels }, i) => `const p${i}=${this.operand(operands[labels.indexOf(from.label)])};`,
    );
    const writes = phis.map(({ result }, i) => `${this.slot(result!)}=p${i};`);
    this.edges.set(label, `case ${label}:{${reads.join('')}${writes.join('')}pc=${target};continue}`);
    return label;
  }

  private terminator(each: Instruction, block: Block, index: number): void {
    const { lines } = this;
    const site = this.routine.siteOf(each);
    const value = each.operands.length > 0 ? this.operand(each.operands[0]) : '0';
    const targets = (site.targets = each.labels.map((label) => this.edge(block, label)));
    if (each.op === 'ret') lines.push(`return ${this.constant(leave)}(s,f,${value});`);
    else if (each.op === 'unreachable')
      lines.push(`return ${this.constant(reachUnreachable)}(s,${this.constant(site)});`);
    else if (each.op !== 'br') lines.push(`pc=${this.constant(multiwayBranch(site))}(s,${value});continue;`);
    else if (targets.length === 2) {
      const symbolic = `${this.constant(branch)}(s,${this.constant(site)},${value})`;
      lines.push(`pc=typeof ${value}==='number'?${value}?${targets[0]}:${targets[1]}:${symbolic};continue;`);
    } else if (targets[0] !== index + 1 || index + 1 === this.routine.blocks.length)
      lines.push(`pc=${targets[0]};continue;`);
  }
}
