import type { Image } from '../exec/image';
import { type Driver, Machine } from '../exec/machine';
import type { State } from '../exec/state';
import { start } from '../inputs/start';
import type { FunctionSymbol } from '../ir/module';
import type { Witness } from './finding';
import { optionsFor } from './witness';

const SLICE = 50_000;

const ignore = (): void => undefined;

/** A witness, and the concrete path that it takes. */
export interface Proof {
  witness: Witness;
  replayed: State;
}

/** Runs the one path of a witness. A path that comes back with no ending was stopped. */
export class Replayer {
  constructor(
    private readonly image: Image,
    private readonly entry: FunctionSymbol,
    private readonly shouldStop: () => boolean,
    private readonly limited: Driver['limited'] = ignore,
  ) {}

  /** With no symbolic value at all. */
  replay(witness: Witness, deadline = Infinity): State {
    const state = start(this.machine(witness, true, ignore), this.entry);
    do state.machine.run(state, SLICE);
    while (!state.ending && !this.shouldStop() && performance.now() < deadline);
    return state;
  }

  /** With symbolic values but no solver, to learn which decisions the path rests on. */
  trace(witness: Witness): State {
    let ended: State | undefined;
    const machine = this.machine(witness, false, (each) => {
      if (each === state || machine.startsWith(each.decisions!)) ended ??= each;
    });
    const state = start(machine, this.entry);
    while (!ended && !this.shouldStop()) machine.run(state, SLICE);
    return ended ?? state;
  }

  private machine(witness: Witness, isConcrete: boolean, ended: Driver['ended']): Machine {
    const driver = { queryTime: 0, shouldStop: this.shouldStop, forked: ignore, ended, limited: this.limited };
    return new Machine(this.image, driver, optionsFor(witness, isConcrete), []);
  }
}
