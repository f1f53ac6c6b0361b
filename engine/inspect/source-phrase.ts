// Rebuilds the C expression behind an IR value, in the names of the program's variables.
import { addressPlan } from '../exec/ops/addresses';
import { INTEGER_OPS } from '../exec/ops/integers';
import type { Routine } from '../exec/routine';
import type { CType } from '../ir/c-types';
import { DataSymbol } from '../ir/module';
import { CAST_OPS } from '../ir/reader';
import { calleeName, type Instruction, type Operand } from '../ir/syntax';
import { laneOf } from '../ir/types';
import { floatLiteral, scalarLiteral, stringLiteral } from './literals';
import { partAt } from './members';
import { atom, infix, type Phrase, postfix, prefix } from './phrase';
import { OPERATORS } from './term-phrase';

const RELATIONS: Record<string, string | undefined> = { eq: '==', ne: '!=', lt: '<', le: '<=', gt: '>', ge: '>=' };

/** Something that has an address. `via` is the pointer, if it is just what that points at. */
type Place = Phrase & { via?: Phrase };

/** The C operator for an opcode or a predicate, whose first letter may only say what kind of number it is for. */
function operatorOf(word: string): string | undefined {
  const plain = word.slice(1);
  const op = INTEGER_OPS.get(word) ?? INTEGER_OPS.get(plain) ?? INTEGER_OPS.get(`s${plain}`);
  return op === undefined ? (RELATIONS[word] ?? RELATIONS[plain]) : OPERATORS[op];
}

function elementOf(type: CType | undefined): CType | undefined {
  return type?.kind === 'pointer' ? type.target() : type?.kind === 'array' ? type.element : undefined;
}

/** Every method gives nothing where the IR no longer shows what was written. */
export class SourcePhrases {
  constructor(private readonly routine: Routine) {}

  definitionOf(operand: Operand): Instruction | undefined {
    if (operand.kind === 'expression') return operand.instruction;
    return operand.kind === 'local' ? this.routine.plan.definitions.get(operand.name) : undefined;
  }

  /** The pointer that an address was computed from. */
  rootOf(address: Operand): Operand {
    const definition = this.definitionOf(address);
    return definition?.op === 'getelementptr' ? this.rootOf(definition.operands[0]) : address;
  }

  /** `like` is the type of what a constant is compared with. */
  value(operand: Operand, like?: CType): Phrase | undefined {
    const { type } = operand;
    if (operand.kind === 'zero') return atom(type.kind === 'pointer' ? 'NULL' : '0');
    if (operand.kind === 'bits') {
      return atom(
        type.kind === 'float'
          ? floatLiteral(type.format, operand.value)
          : scalarLiteral(like, laneOf(type).bits, operand.value),
      );
    }
    const definition = this.definitionOf(operand);
    if (definition && definition.op !== 'alloca' && definition.op !== 'getelementptr') return this.result(definition);
    const place = type.kind === 'pointer' ? this.named(operand) : undefined;
    return place && (place.type?.kind === 'array' || place.text[0] === '"' ? place : prefix('&', place));
  }

  /** What an instruction computes. */
  result(each: Instruction): Phrase | undefined {
    const { op, operands, modifiers } = each;
    if (op === 'load') return this.place(operands[0], each.type.size);
    if (CAST_OPS.has(op) || op === 'freeze') return this.value(operands[0]);
    if (op === 'call') return this.call(each);
    if (op === 'phi') {
      // The phi of `a && b` is a constant unless it is `b`.
      const computed = operands.filter(({ kind }) => kind === 'local');
      return computed.length === 1 && each.type.size === 1 ? this.value(computed[0]) : undefined;
    }
    const operator = operatorOf(op.endsWith('cmp') ? modifiers.at(-1)! : op);
    if (!operator || operands.length !== 2) return undefined;
    const left = this.value(operands[0]);
    const right = this.value(operands[1], op === 'icmp' ? left?.type : undefined);
    if (!left || !right) return undefined;
    if (/^(tobool|loadedv)/.test(each.result ?? '')) return left;
    if (each.result?.startsWith('lnot')) return prefix('!', left);
    if (op === 'sub' && left.text === '0') return prefix('-', right);
    return op === 'add' && right.text[0] === '-'
      ? infix(left, '-', atom(right.text.slice(1)))
      : infix(left, operator, right);
  }

  /** What an access of `size` bytes through a pointer touches. */
  place(pointer: Operand, size?: number): Place | undefined {
    let place = this.named(pointer);
    if (!place) {
      const via = this.definitionOf(pointer)?.op === 'getelementptr' ? undefined : this.value(pointer);
      place = via && { ...prefix('*', via, elementOf(via.type)), via };
    }
    return place && size !== undefined ? (this.part(place, 0, size) ?? place) : place;
  }

  private call(each: Instruction): Phrase | undefined {
    const name = calleeName(each)?.replace(/^__isoc\d\d_|^llvm\.|\..*/g, '') ?? this.value(each.operands[0])?.text;
    const args = each.operands.slice(1).map((argument) => this.value(argument)?.text ?? '…');
    return name === undefined ? undefined : atom(`${name}(${args.join(', ')})`);
  }

  /** The place that a pointer is the address of, where that is a variable or a part of something. */
  private named(pointer: Operand): Place | undefined {
    const { routine } = this;
    if (pointer.kind === 'global') {
      const symbol = routine.image.program.resolve(routine.symbol.module, pointer.name);
      if (!(symbol instanceof DataSymbol)) return atom(symbol.name);
      const text = symbol.name.startsWith('.str') ? symbol.readValue() : undefined;
      if (text) return atom(stringLiteral(text.kind === 'bytes' ? [...text.bytes.slice(0, -1)] : []));
      return atom(symbol.variable?.name ?? symbol.name, symbol.variable?.type);
    }
    const variable = pointer.kind === 'local' ? routine.variableAt(pointer.name) : undefined;
    if (variable) return atom(variable.name, variable.type);
    const definition = this.definitionOf(pointer);
    return definition?.op === 'getelementptr' ? this.element(definition) : undefined;
  }

  private element(each: Instruction): Place | undefined {
    const { operands, subject, result } = each;
    const [base, ...indexes] = operands;
    const isConstant = result === undefined;
    // With typed pointers, a string literal is passed as the address of its first element.
    const literal =
      isConstant && indexes.every((index) => index.kind === 'zero' || (index.kind === 'bits' && index.value === 0))
        ? this.named(base)
        : undefined;
    if (literal?.text[0] === '"') return literal;
    if (result?.startsWith('arraydecay')) return this.place(base, subject!.size);
    if (indexes.length === 1 && !isConstant) return this.indexed(this.value(base), indexes[0]);
    const whole = this.place(base, isConstant ? undefined : subject!.size);
    if (subject!.kind === 'array' && indexes.length === 2)
      return this.indexed(whole && (this.part(whole, 0, subject!.size) ?? whole), indexes[1]);

    const { offset, strides } = addressPlan(each);
    if (!whole?.type || strides.length > 0) return undefined;
    const field = indexes.at(-1)!;
    const size =
      subject!.kind === 'struct' && indexes.length === 2 && field.kind === 'bits'
        ? subject!.fields[Number(field.value)].size
        : undefined;
    return this.part(whole, offset, size, true);
  }

  private indexed(array: Phrase | undefined, index: Operand): Place | undefined {
    const text = this.value(index)?.text;
    return array && text !== undefined ? postfix(array, `[${text}]`, elementOf(array.type)) : undefined;
  }

  private part(whole: Place, offset: number, size: number | undefined, isProper = false): Place | undefined {
    const part = whole.type && partAt(whole.type, offset, size, isProper);
    if (!part?.path) return part && whole;
    return whole.via && part.path[0] === '.'
      ? postfix(whole.via, `->${part.path.slice(1)}`, part.type)
      : postfix(whole, part.path, part.type);
  }
}
