// Code that we cannot see. What it gives back is invented, which the run reports and findings allow for.
import { joinBytes, resize } from '../expr/build';
import type { Int } from '../expr/term';
import { accessSize, at } from '../exec/access';
import { filledValue } from '../exec/bits';
import type { Call, Model } from '../exec/call';
import { freshInput } from '../inputs/sizes';
import { C_BYTE, cArray, cInteger } from '../ir/c-types';
import { sizeOfTag } from '../memory/page';
import { isInt, Pointer, type Value } from '../memory/value';
import { giveAway } from './leaks';
import { exitNow } from './process';

const MOST_BYTES_WRITTEN = 4096;

function inventResult(call: Call, name: string): Value {
  return filledValue(call.site.instruction.type, (bits): Int => {
    const size = Math.ceil(bits / 8);
    const { bytes } = freshInput(call, { name, type: cInteger('int', size, true), role: 'invented' });
    return resize(joinBytes(bytes), size * 8, bits, false);
  });
}

/** Invents the bytes from a pointer to the end of its object. The pointers among them stay as they are. */
function overwrite(call: Call, name: string, pointer: Pointer): void {
  const { object, offset } = pointer;
  const contents = call.state.memory.contentsOf(object);
  if (!contents?.isLive || object.kind === 'constant' || object.text || typeof offset !== 'number' || offset < 0)
    return;
  const size = Math.min(contents.plain - offset, MOST_BYTES_WRITTEN);
  if (size <= 0) return;
  const { bytes } = freshInput(call, { name, type: cArray(C_BYTE, size), role: 'invented' });
  for (let i = 0; i < size;) {
    const tag = contents.tagAt(offset + i);
    const isPointer = !isInt(contents.get(offset + i, tag));
    for (const end = Math.min(i + sizeOfTag(tag), size); i < end; i++) {
      if (!isPointer) call.view.write(at(call, pointer, i), 1, bytes[i]);
    }
  }
}

export function unknownFunction(name: string): Model {
  return (call) => {
    const { routine, instruction } = call.site;
    const reason = `${name} has no body, and Forklight has no model of it`;
    const pointers = call.args.filter((argument) => argument instanceof Pointer);
    // There is no sound guess at what a pointer leads to, or at when a callback runs.
    const needsPointer = instruction.type.kind === 'pointer' && call.isResultUsed;
    if (needsPointer || pointers.some(({ object }) => object.kind === 'code')) call.cut(reason);
    call.state.machine.limit(call.site, `${reason}, so its effects were guessed`);

    const { instructions } = routine.blocks.find((block) => block.instructions.includes(instruction))!;
    if (instructions[instructions.indexOf(instruction) + 1].op === 'unreachable') return exitNow(call, 0);
    giveAway(call.state, call.args);
    for (const pointer of pointers)
      overwrite(call, `argument ${call.args.indexOf(pointer) + 1} after ${name}()`, pointer);
    return call.isResultUsed ? inventResult(call, `${name}()`) : 0;
  };
}

export function assembly(text: string): Model {
  return (call) => {
    const hasOutput = accessSize(call.site.instruction.type) > 0;
    if (!hasOutput && (text.trim() === '' || call.args.length === 0)) return 0;
    call.state.machine.limit(call.site, 'the effects of inline assembly were guessed');
    giveAway(call.state, call.args);
    for (const argument of call.args) if (argument instanceof Pointer) overwrite(call, 'memory after asm', argument);
    return inventResult(call, 'asm');
  };
}
