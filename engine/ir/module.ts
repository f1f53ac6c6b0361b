import { InputError } from '../support/errors';
import { DebugInfo, type Location, type SourceVariable } from './debug-info';
import { Layout } from './layout';
import { Metadata } from './metadata';
import { readBody, readSignature } from './read-function';
import { Reader, type TypeScope } from './reader';
import type { Body, Operand, Signature } from './syntax';
import { nameOf } from './tokens';
import { alignedTo, type Type, VOID } from './types';

export type Linkage = 'declared' | 'weak-reference' | 'internal' | 'weak' | 'public' | 'appending';

const GLOBAL_NAME = /@(?:"[^"]*"|[-\w.$]+)/;

function linkageOf(prefix: string): Linkage {
  if (/\bextern_weak\b/.test(prefix)) return 'weak-reference';
  if (/^declare|\bexternal\b/.test(prefix)) return 'declared';
  if (/\b(internal|private)\b/.test(prefix)) return 'internal';
  if (/\bappending\b/.test(prefix)) return 'appending';
  return /\b(weak|linkonce|common|available_externally)/.test(prefix) ? 'weak' : 'public';
}

/** A function. Only its name is read until something asks for more. */
export class FunctionSymbol {
  private knownSignature: Signature | undefined;

  constructor(
    readonly module: Module,
    readonly name: string,
    readonly linkage: Linkage,
    private readonly line: number,
    private readonly end: number,
  ) {}

  get hasBody(): boolean {
    return this.end > this.line;
  }

  get signature(): Signature {
    const header = (): string => this.module.lines[this.line].replace(/^declare !dbg !\d+/, 'declare');
    return (this.knownSignature ??= readSignature(this.module.reader(header(), this.line)));
  }

  get location(): Location | undefined {
    return this.module.debugInfo.location(this.signature.debug);
  }

  /** Parses the body anew. */
  readBody(): Body {
    const { module, line } = this;
    return readBody(module.lines.slice(line + 1, this.end), this.signature, (text, i) =>
      module.reader(text, line + 1 + i),
    );
  }
}

/** A global variable, or an alias. */
export class DataSymbol {
  constructor(
    readonly module: Module,
    readonly name: string,
    readonly linkage: Linkage,
    readonly kind: 'global' | 'constant' | 'alias',
    private readonly line: number,
  ) {}

  get type(): Type {
    const align = /, align (\d+)[^"]*$/.exec(this.ending)?.[1];
    return alignedTo(this.reader(4096).type(), Number(align ?? 1));
  }

  get isThreadLocal(): boolean {
    return /^@\S+ = [\w ]*\bthread_local\b/.test(this.module.lines[this.line]);
  }

  /** The initial value, or what an alias stands for. */
  readValue(): Operand | undefined {
    if (this.linkage === 'declared' || this.linkage === 'weak-reference') return undefined;
    const reader = this.reader(Infinity);
    const type = reader.type();
    if (this.kind !== 'alias') return reader.value(type);
    reader.expect(',');
    return /^(bitcast|getelementptr)$/.test(reader.peek())
      ? reader.value(this.module.layout.pointer)
      : reader.operand();
  }

  get variable(): SourceVariable | undefined {
    const id = /, !dbg !(\d+)[^"]*$/.exec(this.ending);
    return id ? this.module.debugInfo.variable(Number(id[1])) : undefined;
  }

  /** The end of its line, where the attributes are. */
  private get ending(): string {
    return this.module.lines[this.line].slice(-200);
  }

  /** A reader at the type. It spares tokenizing a long initializer, unless the type itself may be long. */
  private reader(enough: number): Reader {
    const line = this.module.lines[this.line];
    const text = line.slice(line.indexOf(` ${this.kind} `, line.indexOf(' = ')) + this.kind.length + 2);
    return this.module.reader(text.slice(0, enough).includes('{') ? text : text.slice(0, enough), this.line);
  }
}

export type GlobalSymbol = FunctionSymbol | DataSymbol;

/** One translation unit of LLVM IR. The text is indexed here, and parsed piece by piece on demand. */
export class Module implements TypeScope {
  readonly lines: string[];
  readonly layout: Layout;
  readonly debugInfo: DebugInfo;
  readonly symbols = new Map<string, GlobalSymbol>();
  private readonly typeLines = new Map<string, number>();
  private readonly types = new Map<string, Type>();

  constructor(
    text: string,
    /** The file that it came from. */
    readonly file: string,
  ) {
    const target = (key: string): string => new RegExp(`^target ${key} = "(.*)"`, 'm').exec(text)?.[1] ?? '';
    const metadata = new Metadata();
    this.layout = new Layout(target('datalayout'), target('triple'));
    this.debugInfo = new DebugInfo(metadata, this.layout, file);
    const lines = (this.lines = text.split('\n'));
    for (let i = 0; i < lines.length; i++) {
      const line = lines[i];
      if (line[0] === '!') metadata.add(line);
      else if (line[0] === '%') this.typeLines.set(nameOf(line.slice(0, line.indexOf(' = type'))), i);
      else if (line[0] === '@') this.addData(i);
      else if (line.startsWith('define ') || line.startsWith('declare ')) i = this.addFunction(i);
    }
  }

  reader(text: string, line: number): Reader {
    return new Reader(text, `${this.file}, IR line ${line + 1}`, this);
  }

  namedType(name: string): Type {
    if (!this.types.has(name)) {
      const line = this.typeLines.get(name);
      if (line === undefined)
        throw new InputError(`${this.file}: the IR uses the type %${name}, but never defines it.`);
      // With typed pointers, a struct's fields may name the struct itself.
      this.types.set(name, VOID);
      const definition = this.lines[line].replace(/^.*? = type/, '').replace(/%("[^"]*"|[-\w.$]+)(?=\*| \()/g, 'i8');
      this.types.set(name, this.reader(definition, line).type());
    }
    return this.types.get(name)!;
  }

  private addData(line: number): void {
    const match = /^(@(?:"[^"]*"|[-\w.$]+)) = (.*?)\b(global|constant|alias) /.exec(this.lines[line]);
    if (!match) return;
    const name = nameOf(match[1]);
    this.symbols.set(name, new DataSymbol(this, name, linkageOf(match[2]), match[3] as DataSymbol['kind'], line));
  }

  /** Returns the function's last line. */
  private addFunction(line: number): number {
    const { lines } = this;
    const match = GLOBAL_NAME.exec(lines[line]) ?? this.reader(lines[line], line).fail('the function has no name');
    let end = line;
    while (lines[line].startsWith('define') && lines[end][0] !== '}') {
      if (++end === lines.length) this.reader(lines[line], line).fail('the function never ends');
    }
    const name = nameOf(match[0]);
    this.symbols.set(name, new FunctionSymbol(this, name, linkageOf(lines[line].slice(0, match.index)), line, end));
    return end;
  }
}
