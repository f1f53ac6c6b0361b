import { unset } from '../expr/term';
import type { FunctionSymbol, Module } from '../ir/module';
import type { Operand } from '../ir/syntax';
import { memberOf } from '../ir/types';
import type { Contents } from '../memory/contents';
import type { Value } from '../memory/value';
import { InputError } from '../support/errors';
import { scatter } from './access';
import { filledValue, valueOf } from './bits';
import type { Image } from './image';
import { computationOf } from './ops/operation';

export function constantValue(image: Image, module: Module, operand: Operand): Value {
  const inner = (part: Operand): Value => constantValue(image, module, part);
  switch (operand.kind) {
    case 'bits':
      return valueOf(operand.type, operand.value);
    case 'zero':
    case 'metadata':
      return filledValue(operand.type, () => 0);
    case 'undef':
      return filledValue(operand.type, unset);
    case 'aggregate':
      return operand.items.map(inner);
    case 'bytes':
      return [...new Int8Array(operand.bytes)];
    case 'global':
      return image.addressOf(image.program.resolve(module, operand.name));
    case 'label':
      return image.labelAddress(image.program.resolve(module, operand.function) as FunctionSymbol, operand.label);
    case 'asm':
      return image.assembly(operand.text);
    case 'expression':
      return computationOf(operand.instruction)(...operand.instruction.operands.map(inner));
    case 'local':
      throw new InputError(`${module.file}: the IR uses %${operand.name} where it needs a constant.`);
  }
}

/** Writes a global's initial value to contents that are all zeros. */
export function initialize(image: Image, module: Module, contents: Contents, offset: number, operand: Operand): void {
  if (operand.kind === 'zero' || operand.kind === 'undef') return;
  if (operand.kind === 'bytes') operand.bytes.forEach((byte, i) => contents.set(offset + i, 1, (byte << 24) >> 24));
  else if (operand.kind === 'aggregate') {
    operand.items.forEach((item, i) =>
      initialize(image, module, contents, offset + memberOf(operand.type, i).offset, item),
    );
  } else
    scatter(operand.type, constantValue(image, module, operand), offset, (at, tag, value) =>
      contents.set(at, tag, value),
    );
}
