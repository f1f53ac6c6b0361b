import { InputError } from '../support/errors';
import type { Layout } from './layout';
import { FunctionSymbol, type GlobalSymbol, type Linkage, type Module } from './module';

const STRENGTH: Partial<Record<Linkage, number>> = { 'weak-reference': 0, declared: 1, weak: 2, public: 3 };

/** Modules linked together, by the rules of a native linker. */
export class Program {
  readonly layout: Layout;
  private readonly shared = new Map<string, GlobalSymbol>();

  constructor(readonly modules: Module[]) {
    this.layout = modules[0].layout;
    for (const symbol of modules.flatMap((module) => [...module.symbols.values()])) {
      const strength = STRENGTH[symbol.linkage];
      if (strength === undefined) continue;
      const known = this.shared.get(symbol.name);
      if (known?.linkage === 'public' && symbol.linkage === 'public') {
        throw new InputError(`${symbol.name} is defined in both ${known.module.file} and ${symbol.module.file}.`);
      }
      if (!known || strength > STRENGTH[known.linkage]!) this.shared.set(symbol.name, symbol);
    }
  }

  /** What a name means in a module. */
  resolve(module: Module, name: string): GlobalSymbol {
    const symbol = module.symbols.get(name);
    if (!symbol) throw new InputError(`${module.file}: the IR uses @${name}, but never declares it.`);
    return STRENGTH[symbol.linkage] === undefined ? symbol : this.shared.get(name)!;
  }

  /** Every symbol once, in the order of the modules. */
  symbols(): GlobalSymbol[] {
    return this.modules.flatMap((module) =>
      [...module.symbols.values()].filter((symbol) => this.resolve(module, symbol.name) === symbol),
    );
  }

  /** The functions that have a body. */
  functions(): FunctionSymbol[] {
    return this.symbols().filter(
      (symbol): symbol is FunctionSymbol => symbol instanceof FunctionSymbol && symbol.hasBody,
    );
  }
}
