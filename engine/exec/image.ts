import type { Layout } from '../ir/layout';
import { type DataSymbol, FunctionSymbol, type GlobalSymbol } from '../ir/module';
import type { Program } from '../ir/program';
import { alignUp } from '../ir/types';
import { Contents } from '../memory/contents';
import { footprint, Memory } from '../memory/memory';
import { MemoryObject, namedOrigin, type Origin } from '../memory/object';
import { Pointer, type Scalar, type Value } from '../memory/value';
import type { Model } from './call';
import { constantValue, initialize } from './constants';
import { intrinsicModel } from './ops/intrinsic-models';
import { Routine } from './routine';
import { HEAP_ADDRESS } from './stack';
import type { Threading } from './threading';

/** What stands in for the code that a program is linked against. */
export interface Library {
  model(name: string): Model | undefined;
  /** For a function that has neither a body nor a model. */
  unknownFunction(name: string): Model;
  assembly(text: string): Model;
  /** The value of a variable such as `stdin`. `define` makes an object for it to point at. */
  variable(name: string, define: (origin: Origin, size: number) => Pointer): Scalar | undefined;
  threading: Threading;
}

/** The origin of an object that is code. What a call to it runs is prepared at the first call. */
export class CodeOrigin implements Origin {
  private prepared: Routine | Model | undefined = undefined;

  constructor(
    private readonly name: string,
    private readonly prepare: () => Routine | Model,
  ) {}

  describe(): { name: string } {
    return { name: this.name };
  }

  target(): Routine | Model {
    return (this.prepared ??= this.prepare());
  }
}

const CODE_ADDRESS = 0x1_0000;
const DATA_ADDRESS = 0x100_0000;
/** Code has no contents, and nothing is ever put in this slot. */
const NO_SLOT = 0;

/** Something to call that has no address in the program. */
export function calleeFor(name: string, prepare: () => Model): Pointer {
  return new Pointer(new MemoryObject('code', NO_SLOT, 0, 0, new CodeOrigin(name, prepare)), 0);
}

/** A program loaded for running: its globals at their addresses, and its functions, compiled as they are needed. */
export class Image {
  readonly layout: Layout;
  /** Globals and code. */
  readonly objects: MemoryObject[] = [];
  /** The functions that have been compiled. */
  readonly routines = new Map<FunctionSymbol, Routine>();
  /** The variables in use that nothing defines. They read as zero. */
  readonly undefinedVariables = new Set<string>();
  /** Missing unless the program can create a thread, so that other programs pay nothing for them. */
  readonly threading: Threading | undefined;
  coveredBlocks = 0;
  private readonly addresses = new Map<GlobalSymbol | string, Value>();
  private nextCode = CODE_ADDRESS;
  private nextData = DATA_ADDRESS;
  private nextHeap = HEAP_ADDRESS;
  private nextSlot = 1;

  constructor(
    readonly program: Program,
    private readonly library: Library,
    /** Whether its code stops before each statement, for a debugger. */
    readonly isStepping = false,
  ) {
    this.layout = program.layout;
    this.threading = this.mentions(library.threading.creators) ? library.threading : undefined;
    // All addresses are given out now, so that they do not depend on the order of execution.
    for (const symbol of program.symbols()) {
      if (symbol.linkage === 'weak-reference') this.addresses.set(symbol, 0);
      else if (symbol instanceof FunctionSymbol)
        this.addresses.set(
          symbol,
          this.defineCode(symbol.name, () => this.targetOf(symbol)),
        );
      else if (symbol.kind !== 'alias') this.addresses.set(symbol, this.defineVariable(symbol));
    }
  }

  /** Whether the program declares any of these names. */
  mentions(names: readonly string[]): boolean {
    return this.program.modules.some(({ symbols }) => names.some((name) => symbols.has(name)));
  }

  newMemory(): Memory {
    return new Memory(this.nextSlot, this.nextHeap);
  }

  addressOf(symbol: GlobalSymbol): Value {
    return this.addresses.get(symbol) ?? constantValue(this, symbol.module, (symbol as DataSymbol).readValue()!);
  }

  routineOf(symbol: FunctionSymbol): Routine {
    let routine = this.routines.get(symbol);
    if (!routine) this.routines.set(symbol, (routine = new Routine(this, symbol)));
    return routine;
  }

  /** The value of `&&label`. */
  labelAddress(symbol: FunctionSymbol, label: string): Value {
    return this.unknownCode(label, [symbol.module.file, symbol.name, label].join('\n'));
  }

  /** The address of code that the program does not hold, such as a callback from its caller. */
  unknownCode(name: string, key = name): Pointer {
    if (!this.addresses.has(key))
      this.addresses.set(
        key,
        this.defineCode(name, () => this.library.unknownFunction(name)),
      );
    return this.addresses.get(key) as Pointer;
  }

  assembly(text: string): Value {
    return calleeFor('asm', () => this.library.assembly(text));
  }

  private targetOf(symbol: FunctionSymbol): Routine | Model {
    // Some platforms' headers define library functions such as printf inline, and then the model must win.
    const model = intrinsicModel(symbol.name) ?? this.library.model(symbol.name);
    if (symbol.hasBody && !(model && symbol.linkage === 'weak')) return this.routineOf(symbol);
    return model ?? this.library.unknownFunction(symbol.name);
  }

  private defineCode(name: string, prepare: () => Routine | Model): Pointer {
    const object = new MemoryObject('code', NO_SLOT, (this.nextCode += 16), 0, new CodeOrigin(name, prepare));
    this.objects.push(object);
    return new Pointer(object, 0);
  }

  private defineData(
    kind: 'global' | 'constant',
    size: number,
    origin: Origin,
    fill?: (contents: Contents) => void,
  ): Pointer {
    const isLarge = size > 2 ** 20;
    const object = new MemoryObject(kind, this.nextSlot++, isLarge ? this.nextHeap : this.nextData, size, origin);
    if (isLarge) this.nextHeap += footprint(size);
    else this.nextData += footprint(size);
    let contents: Contents | undefined;
    object.initial = (): Contents => {
      if (!contents) fill?.((contents = Contents.filled(object, 0, 0)));
      return (contents ??= Contents.filled(object, 0, 0));
    };
    this.objects.push(object);
    return new Pointer(object, 0);
  }

  private defineVariable(symbol: DataSymbol): Pointer {
    const { name, type, module } = symbol;
    this.nextData = alignUp(this.nextData, type.align);
    this.nextHeap = alignUp(this.nextHeap, type.align);
    if (symbol.linkage !== 'declared') {
      const origin: Origin = {
        describe: () => symbol.variable ?? { name: name.startsWith('.str') ? undefined : name },
      };
      return this.defineData(symbol.kind as 'global' | 'constant', type.size, origin, (contents) =>
        initialize(this, module, contents, 0, symbol.readValue()!),
      );
    }
    const value = this.library.variable(name, (origin, size) => this.defineData('global', size, origin));
    // An array declared without a length could be of any size.
    return this.defineData('global', type.size || 2 ** 16, namedOrigin(name), (contents) => {
      if (value === undefined) this.undefinedVariables.add(name);
      else contents.set(0, type.size, value);
    });
  }
}
