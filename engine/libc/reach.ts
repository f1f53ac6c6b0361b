// Which objects can be reached by following pointers. Where in doubt, an object counts as reached.
import { evaluate } from '../expr/evaluate';
import { type Int, Term } from '../expr/term';
import { Routine } from '../exec/routine';
import { Frame, type State } from '../exec/state';
import { Contents } from '../memory/contents';
import { MemoryObject } from '../memory/object';
import { Pointer, PointerChoice } from '../memory/value';

/** An address is recognised by its low four bytes, which survive splitting it in halves or tagging its top. */
const WINDOW = 2 ** 32;

/** The slots that a frame can still use: its variables, and the values that wait for the call that it is in. */
function liveSlots(routine: Routine, frame: Frame): number[] {
  const { plan, blocks } = routine;
  const { instruction } = routine.siteAt(frame.pc);
  const instructions = blocks.flatMap((block) => block.instructions);
  const position = instructions.indexOf(instruction);
  const later = new Set(instructions.slice(position));
  const waiting = instructions
    .slice(0, position)
    .flatMap(({ result }) =>
      result && !plan.fleeting.has(result) && plan.usesOf(result).some((use) => later.has(use)) ? result : [],
    );
  const parameters = routine.symbol.signature.parameters.map(({ name }) => name);
  return [...plan.promoted.keys(), ...parameters, ...waiting].map((name) => routine.slotOf(name));
}

const slotsByLabel = new WeakMap<Routine, number[][]>();

function valuesOf(frame: Frame): unknown[] {
  const { code, pc, slots } = frame;
  // The rest of a library function holds its arguments.
  if (!(code instanceof Routine)) return [slots, Object.values(code)];
  if (!slotsByLabel.has(code)) slotsByLabel.set(code, []);
  return (slotsByLabel.get(code)![pc] ??= liveSlots(code, frame)).map((slot) => slots[slot]);
}

export class Reach {
  readonly objects = new Set<MemoryObject>();
  private readonly seen = new Set<object>();
  private readonly pending: unknown[] = [];

  /** The blocks in `suspects` are also looked for as plain addresses, byte by byte, which is far slower. */
  constructor(
    private readonly state: State,
    private readonly suspects: readonly MemoryObject[] = [],
  ) {}

  /** Adds all that values, objects, contents, stacks, and plain containers of any of them lead to. */
  from(root: unknown): this {
    this.pending.push(root);
    while (this.pending.length > 0) this.visit(this.pending.pop());
    return this;
  }

  private visit(item: unknown): void {
    const { pending } = this;
    if (typeof item === 'number' || typeof item === 'bigint' || item instanceof Term) return this.visitAddress(item);
    if (typeof item !== 'object' || item === null || this.seen.has(item)) return;
    if (item instanceof Pointer) return void pending.push(item.object);
    this.seen.add(item);
    if (item instanceof MemoryObject) {
      this.objects.add(item);
      if (item.kind !== 'nowhere' && item.kind !== 'code' && item.kind !== 'constant')
        pending.push(this.state.memory.contentsOf(item));
    } else if (item instanceof Contents) this.visitContents(item);
    else if (item instanceof PointerChoice) pending.push(item.objects, item.offset);
    else if (item instanceof Frame) pending.push(valuesOf(item), item.caller);
    else if (Array.isArray(item) || item instanceof Map || item instanceof Set)
      for (const each of item) pending.push(each);
    else if (Object.getPrototypeOf(item) === Object.prototype) pending.push(Object.values(item));
  }

  private visitContents(contents: Contents): void {
    for (let write = contents.writes; write; write = write.older) this.pending.push(write.value);
    let window = 0;
    for (const start of contents.writtenPages()) {
      const page = contents.pageAt(start)!;
      for (let i = 0; i < page.cells.length; i++) {
        const cell = page.cells[i];
        if (page.tags[i] > 1 && (cell instanceof Pointer || cell instanceof PointerChoice)) this.pending.push(cell);
        if (this.suspects.length === 0) continue;
        window = (window >>> 8) | (Number(this.example(page.byte(i))) << 24);
        if (window !== 0) this.visitAddress(window);
      }
    }
  }

  private visitAddress(value: Int): void {
    if (this.suspects.length === 0) return;
    const known = this.example(value);
    const low = typeof known === 'bigint' ? Number(BigInt.asUintN(32, known)) : known >>> 0;
    for (const block of this.suspects) {
      if ((low - (block.address % WINDOW)) >>> 0 <= this.example(block.size)) this.pending.push(block);
    }
  }

  private example(value: Int): number | bigint {
    return evaluate(value, this.state.constraints.model());
  }
}
