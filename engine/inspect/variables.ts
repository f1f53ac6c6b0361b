// A paused path's memory, as a debugger shows it: C values, with an example for each that is symbolic.
import { binary, extract, not, resize } from '../expr/build';
import { type Assignment, evaluate } from '../expr/evaluate';
import { Op } from '../expr/op';
import { hasUnset, type Int } from '../expr/term';
import { dependsOnUnset } from '../expr/unset';
import { bitsOf } from '../exec/bits';
import type { Decision, State } from '../exec/state';
import { Step } from '../exec/step';
import { exampleBytes, inputLiteral } from '../findings/witness';
import { cArray, type CType, isSignedType, isText, type Member } from '../ir/c-types';
import { isVisible } from '../ir/debug-info';
import { DataSymbol } from '../ir/module';
import { NOWHERE } from '../memory/object';
import { quotient } from '../memory/span';
import { isInt, Pointer, type Scalar, toInt } from '../memory/value';
import { toArray } from '../support/list';
import { listLiteral, scalarLiteral, stringLiteral } from './literals';
import { partsAt } from './members';
import type { StackFrame } from './stack';
import { TermPhrases } from './term-phrase';

export interface Variable {
  name: string;
  value: string;
  type?: string;
  children?: () => Variable[];
}

const UNSET = '<unset>';
const MOST_ELEMENTS = 1000;
const PREVIEW_LENGTH = 6;
const LONGEST_PREVIEW = 200;

export class Inspector {
  private readonly step: Step;
  private readonly model: Assignment;
  private readonly terms: TermPhrases;

  constructor(private readonly state: State) {
    this.step = new Step(state, state.frame.code.siteAt(state.frame.pc));
    this.model = state.constraints.model();
    this.terms = new TermPhrases(toArray(state.inputs));
  }

  /** The parameters and variables in scope. An inner one hides an outer one of the same name. */
  locals({ frame, routine, site }: StackFrame): Variable[] {
    const place = site.location;
    const visible = routine.variables().filter(({ variable }) => place && isVisible(variable, place));
    return [...new Map(visible.map((each) => [each.variable.name, each])).values()].map(({ address, variable }) => {
      const { name, type } = variable;
      const held = frame.slots[routine.slotOf(address)] as Scalar;
      const promoted = routine.plan.promoted.get(address);
      if (promoted)
        return this.scalar(name, type, promoted.bits, promoted.kind === 'float' ? bitsOf(promoted, held) : held);
      if (!(held instanceof Pointer) || !this.isLive(held)) return { name, value: UNSET, type: type.name };
      return this.at(name, type, held);
    });
  }

  globals({ routine }: StackFrame): Variable[] {
    const { image, symbol } = routine;
    return [...symbol.module.symbols.keys()].flatMap((name) => {
      const global = image.program.resolve(symbol.module, name);
      const variable = global instanceof DataSymbol ? global.variable : undefined;
      return variable ? [this.at(variable.name, variable.type, image.addressOf(global) as Pointer)] : [];
    });
  }

  /** One input that takes this path. */
  inputs(): Variable[] {
    return toArray(this.state.inputs).flatMap((input) => {
      const bytes = input.role === 'length' ? undefined : exampleBytes(input, this.model);
      return bytes ? [{ name: input.name, value: inputLiteral(input, bytes) }] : [];
    });
  }

  conditions(): Variable[] {
    const note = { branch: '', choice: ', in a call', check: ', by a check', assumption: ', assumed' };
    return this.state.path().map((decision) => ({
      name: `line ${decision.site.location?.line ?? '?'}${note[decision.kind]}`,
      value: this.conditionText(decision),
    }));
  }

  conditionText({ condition, holds }: Decision): string {
    return this.terms.text(holds ? condition : not(condition), 1);
  }

  private example(value: Int): number {
    return Number(evaluate(value, this.model));
  }

  private isLive({ object }: Pointer): boolean {
    return this.state.memory.contentsOf(object)?.isLive ?? false;
  }

  /** The bytes from a pointer to the end of its object, in the example. */
  private room({ object, offset }: Pointer): number {
    return this.example(offset) < 0 ? 0 : this.example(object.size) - this.example(offset);
  }

  /** The value that lies at a pointer with a known offset. */
  private at(name: string, type: CType, pointer: Pointer, depth = 0): Variable {
    const within = (offset: number): Pointer => new Pointer(pointer.object, Number(pointer.offset) + offset);
    let count: number;
    let child: (index: number, depth: number) => Variable;
    if (type.kind === 'array') {
      const { element } = type;
      count = type.count ?? Math.floor(this.room(pointer) / (element.size || Infinity));
      child = (i, level): Variable => this.at(`[${i}]`, element, within(i * element.size), level);
    } else if (type.kind === 'record') {
      count = type.members.length;
      child = (i, level): Variable => this.member(type.members[i], within(type.members[i].bitOffset >> 3), level);
    } else if (type.size === 0 || this.room(pointer) < type.size)
      return { name, value: '<outside its object>', type: type.name };
    else return this.scalar(name, type, type.size * 8, this.step.view.read(pointer, type.size));

    const first = (most: number, level: number): Variable[] =>
      Array.from({ length: Math.min(count, most) }, (_, i) => child(i, level));
    const preview = (): string => {
      const items = first(PREVIEW_LENGTH, depth + 1).map(
        (each) => (type.kind === 'record' ? `.${each.name} = ` : '') + each.value,
      );
      return listLiteral(count > PREVIEW_LENGTH ? [...items, '…'] : items);
    };
    const value =
      type.kind === 'array' && isText(type.element) ? this.text(pointer, count) : depth > 1 ? '{…}' : preview();
    return { name, value, type: type.name, children: () => first(MOST_ELEMENTS, 0) };
  }

  private member({ name, type, bitOffset, bitSize }: Member, pointer: Pointer, depth: number): Variable {
    if (bitSize === undefined) return this.at(name || '<anonymous>', type, pointer, depth);
    const bytes = Math.ceil(((bitOffset & 7) + bitSize) / 8);
    const field = extract(toInt(bytes * 8, this.step.view.read(pointer, bytes)), bitOffset & 7, bitSize);
    return this.scalar(name, type, type.size * 8, resize(field, bitSize, type.size * 8, isSignedType(type)));
  }

  private isUnset(value: Int): boolean {
    return typeof value === 'object' && hasUnset(value) && this.example(dependsOnUnset(value)) === 1;
  }

  /** The string at a pointer, as far as its zero or its first unset byte. */
  private text(pointer: Pointer, most: number): string {
    const bytes: number[] = [];
    let isSymbolic = false;
    let rest = '';
    while (bytes.length < Math.min(most, this.room(pointer), LONGEST_PREVIEW)) {
      const byte = this.step.simplify(
        toInt(8, this.step.view.read(new Pointer(pointer.object, Number(pointer.offset) + bytes.length), 1)),
      );
      if (this.isUnset(byte)) {
        rest = ` then ${UNSET}`;
        break;
      }
      isSymbolic ||= typeof byte === 'object';
      if (this.example(byte) === 0) break;
      bytes.push(this.example(byte) & 255);
    }
    return rest && bytes.length === 0 ? UNSET : `${isSymbolic ? 'e.g. ' : ''}${stringLiteral(bytes)}${rest}`;
  }

  private scalar(name: string, type: CType, width: number, held: Scalar): Variable {
    const variable = { name, type: type.name };
    if (!isInt(held) && type.kind === 'pointer') return { ...variable, ...this.pointer(name, type.target(), held) };
    const bits = type.kind === 'float' ? type.format.bits : width;
    const value = this.step.simplify(resize(toInt(width, held), width, bits, false));
    if (this.isUnset(value)) return { ...variable, value: UNSET };
    const example = scalarLiteral(type, bits, evaluate(value, this.model));
    return {
      ...variable,
      value: typeof value === 'object' ? `${this.terms.text(value, bits, type)} (e.g. ${example})` : example,
    };
  }

  private pointer(name: string, target: CType, held: Exclude<Scalar, Int>): Pick<Variable, 'value' | 'children'> {
    const base = held instanceof Pointer ? held.object.address : this.step.simplify(held.base);
    const object =
      held instanceof Pointer ? held.object : held.objects.find(({ address }) => address === this.example(base))!;
    const offset = this.step.simplify(held.offset);
    const pointer = new Pointer(object, this.example(offset));
    const lead = typeof base === 'object' ? 'e.g. ' : '';
    if (object === NOWHERE)
      return {
        value: this.isUnset(offset) ? UNSET : `${lead}NULL${pointer.offset ? ` + ${pointer.offset as number}` : ''}`,
      };

    const address = lead + this.addressText(pointer, offset, target);
    if (object.kind === 'code') return { value: address };
    if (!this.isLive(pointer)) return { value: `${address} <${object.kind === 'heap' ? 'freed' : 'out of scope'}>` };
    if (target.size === 0 || this.room(pointer) < target.size) return { value: address };
    const isArray = this.room(pointer) >= target.size * 2 && object.origin.describe().type?.kind !== 'record';
    const pointee = (): Variable => this.at(`*${name}`, isArray ? cArray(target, undefined) : target, pointer);
    const value = isText(target) ? `${address} ${this.text(pointer, Infinity)}`.trimStart() : address;
    return { value, children: () => pointee().children?.() ?? [pointee()] };
  }

  /** Such as `&buf[i + 1]` or `&point.x`. `offset` is the term of which the pointer holds an example. */
  private addressText({ object, offset: example }: Pointer, offset: Int, target: CType): string {
    const { name, type, location } = object.origin.describe();
    if (object.kind === 'constant' && name === undefined) return '';
    const whole = name ?? `<block from line ${location?.line ?? '?'}>`;
    if (object.kind === 'code') return whole;
    const { width } = this.step;
    const part =
      type && partsAt(type, Number(example)).find((each) => each.offset === 0 && each.type.size === target.size);
    if (part && typeof offset !== 'object') return `&${whole}${part.path}`;
    const size = type?.kind === 'array' ? type.element.size : type ? 0 : target.size;
    if (size === 0 || Number(example) % size !== 0)
      return offset === 0 ? `&${whole}` : `(char *)&${whole} + ${this.terms.text(offset, width)}`;
    const index =
      typeof offset === 'object'
        ? size === 1
          ? offset
          : (quotient(offset, size, width) ?? binary(Op.SDiv, width, offset, size))
        : Number(offset) / size;
    return `&${whole}[${this.terms.text(index, width)}]`;
  }
}
