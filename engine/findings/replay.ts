import type { Image } from '../exec/image';
import { type Driver, Machine } from '../exec/machine';
import type { State } from '../exec/state';
import { start } from '../inputs/start';
import type { FunctionSymbol } from '../ir/module';
import type { Witness } from './finding';
import { optionsFor } from './witness';

const SLICE = 200_000;

/** Runs a witness with no symbolic value, and returns its one path. That has no ending if it was stopped. */
export function replay(
  image: Image,
  entry: FunctionSymbol,
  witness: Witness,
  shouldStop: () => boolean,
  limited: Driver['limited'],
): State {
  const forked = (): never => {
    throw new Error('A path forked on concrete input');
  };
  const machine = new Machine(
    image,
    { queryTime: 0, shouldStop, forked, ended: () => undefined, limited },
    optionsFor(witness, true),
  );
  const state = start(machine, entry);
  do machine.run(state, SLICE);
  while (!state.ending && !shouldStop());
  return state;
}
