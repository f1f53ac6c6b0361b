// What the executor asks of the thread library, in a program that can create threads.
import { DataSymbol, type Module } from '../ir/module';
import { type Block, instruction, type Instruction, type Operand } from '../ir/syntax';
import { type Type, VOID } from '../ir/types';
import type { Int } from '../expr/term';
import type { Pointer } from '../memory/value';
import type { Model } from './call';
import type { Access } from './fault';
import { calleeFor, type Image } from './image';
import type { Step } from './step';

/**
 * Each takes an address. `threadLocal` returns the running thread's own for it, and the others come before an
 * atomic instruction: an exchange may be a way of waiting, where an update such as an addition is not.
 */
export type Hook = 'threadLocal' | 'atomicLoad' | 'atomicStore' | 'atomicExchange' | 'atomicUpdate';

export interface Threading {
  /** The functions that create a thread. */
  creators: readonly string[];
  hooks: Record<Hook, Model>;
  /** Sees each valid access, which happens for the inputs where `guard` holds. */
  observe(step: Step, access: Access, guard: Int): void;
}

const hookCalls = new WeakMap<Instruction, Hook>();

/** What an instruction calls, if `insertHooks` made it. */
export function hookOf({ threading }: Image, each: Instruction): Pointer | undefined {
  const hook = hookCalls.get(each);
  return hook && calleeFor(hook, () => threading!.hooks[hook]);
}

export function isAtomic({ op, modifiers }: Instruction): boolean {
  return op === 'atomicrmw' || op === 'cmpxchg' || modifiers.includes('atomic');
}

function hookCall(hook: Hook, type: Type, address: Operand, fields: Partial<Instruction>): Instruction {
  const call = { ...instruction('call', type, [{ kind: 'zero', type: VOID }, address]), synthetic: true, ...fields };
  hookCalls.set(call, hook);
  return call;
}

function beforeAtomic({ op, operands, modifiers, debug }: Instruction): Instruction {
  if (op === 'store') return hookCall('atomicStore', VOID, operands[1], { debug });
  const isExchange = op === 'cmpxchg' || modifiers.includes('xchg');
  const hook = op === 'load' ? 'atomicLoad' : isExchange ? 'atomicExchange' : 'atomicUpdate';
  return hookCall(hook, VOID, operands[0], { debug });
}

/** Makes calls of the places where threads matter, since only at a call can a frame be set aside. */
export function insertHooks({ program }: Image, module: Module, blocks: Block[]): void {
  const isThreadLocal = (operand: Operand): boolean => {
    if (operand.kind === 'expression')
      return operand.instruction.op !== 'icmp' && isThreadLocal(operand.instruction.operands[0]);
    const symbol = operand.kind === 'global' && program.resolve(module, operand.name);
    return symbol instanceof DataSymbol && symbol.isThreadLocal;
  };
  // A frame never changes threads, so it looks these addresses up on entry.
  const lookups: Instruction[] = [];
  const localized = (operand: Operand): Operand => {
    if (!isThreadLocal(operand)) return operand;
    const name = `thread local ${lookups.length}`;
    lookups.push(hookCall('threadLocal', operand.type, operand, { result: name }));
    return { kind: 'local', type: operand.type, name };
  };
  for (const block of blocks) {
    block.instructions = block.instructions.flatMap((each) => {
      each.operands = each.operands.map(localized);
      return isAtomic(each) ? [beforeAtomic(each), each] : each;
    });
  }
  blocks[0].instructions.unshift(...lookups);
}
