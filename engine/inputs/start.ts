import { extract } from '../expr/build';
import type { Call, Model } from '../exec/call';
import { Continuation } from '../exec/calls';
import { constantValue } from '../exec/constants';
import type { Image } from '../exec/image';
import type { Machine } from '../exec/machine';
import type { Routine } from '../exec/routine';
import type { State } from '../exec/state';
import type { DataSymbol, FunctionSymbol } from '../ir/module';
import { atExit, exit, finish } from '../libc/process';
import { toInt, type Value } from '../memory/value';
import { mainArguments } from './arguments';
import { functionArguments } from './parameters';
import { isRead, sourceParameters } from './usage';

/** The functions in `llvm.global_ctors` or `llvm.global_dtors`, by priority. */
function hooks(image: Image, name: string): Value[] {
  const entries = image.program.modules.flatMap((module) => {
    const list = (module.symbols.get(name) as DataSymbol | undefined)?.readValue();
    return list ? (constantValue(image, module, list) as Value[][]) : [];
  });
  return entries.sort(([a], [b]) => (a as number) - (b as number)).map(([, hook]) => hook);
}

function argumentsFor(call: Call, routine: Routine, commandLine: readonly string[] | undefined): Value[] {
  if (routine.symbol.name !== 'main' && !commandLine) return functionArguments(call, routine);
  const looksAtThem = sourceParameters(routine).some(({ address }) => isRead(routine, address));
  return mainArguments(call, commandLine ?? (looksAtThem ? undefined : ['program']));
}

/** A process about to run its constructors, then `entry`, then its exit handlers. */
export function start(machine: Machine, entry: FunctionSymbol, commandLine?: readonly string[]): State {
  const { image } = machine;
  const routine = image.routineOf(entry);
  const { returns } = entry.signature;
  const isProgram = entry.name === 'main' || commandLine !== undefined;
  const returned: Model = (call) => {
    const status = returns.kind === 'int' && returns.bits >= 32 ? extract(toInt(returns.bits, call.args[0]), 0, 32) : 0;
    return isProgram ? exit(call, status) : finish(call, status, call.args[0]);
  };
  const run = (call: Call, constructors: Value[]): Value => {
    if (constructors.length > 0) return call.invoke(constructors[0], [], (next) => run(next, constructors.slice(1)));
    return call.invoke(image.addressOf(entry), argumentsFor(call, routine, commandLine), returned);
  };
  const boot: Model = (call) => {
    for (const destructor of hooks(image, 'llvm.global_dtors')) atExit(call, destructor);
    return run(call, hooks(image, 'llvm.global_ctors'));
  };
  return machine.boot(new Continuation(routine.entrySite, boot, []));
}
