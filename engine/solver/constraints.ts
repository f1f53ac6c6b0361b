import type { Concrete } from '../expr/concrete';
import type { Assignment } from '../expr/evaluate';
import type { Term } from '../expr/term';
import { Table } from '../support/table';
import { ByteSet } from './byte-set';
import type { InputByte } from './query';

let nextGroupId = 1;

/**
 * Input bytes that constraints tie together, with values that satisfy them. Groups are independent of each
 * other and immutable, so a question about one is answered once for all the paths that share it.
 */
export class Group {
  readonly id: number = nextGroupId++;
  /** A cache for `reduce`. */
  facts: Map<Term, Concrete> | undefined = undefined;

  constructor(
    readonly bytes: readonly InputByte[],
    /** Only those over several bytes. A condition on one byte is held in its domain. */
    readonly constraints: readonly Term[],
  ) {}

  byte(variable: number): InputByte {
    let index = 0;
    while (this.bytes[index].variable !== variable) index++;
    return this.bytes[index];
  }
}

/** The input bytes of a run, before any path constrains them. */
export class Variables {
  private readonly groups: Group[] = [];

  /** Adds a byte, which models give `value` for as long as they can, and returns its index. */
  declare(value: number): number {
    const variable = this.groups.length;
    this.groups.push(new Group([{ variable, domain: ByteSet.ALL, value }], []));
    return variable;
  }

  groupOf(variable: number): Group {
    return this.groups[variable];
  }
}

/** What one path knows about the input. It always holds a model. */
export class Constraints {
  constructor(
    private readonly variables: Variables,
    private readonly groups = new Table<Group>(),
  ) {}

  fork(): Constraints {
    return new Constraints(this.variables, this.groups.fork());
  }

  groupOf(variable: number): Group {
    return this.groups.get(variable) ?? this.variables.groupOf(variable);
  }

  byte(variable: number): InputByte {
    return this.groupOf(variable).byte(variable);
  }

  model(): Assignment {
    return (variable) => this.byte(variable).value;
  }

  /** Takes one side of a split. */
  adopt(groups: readonly Group[]): void {
    for (let i = 0; i < groups.length; i++) {
      const { bytes } = groups[i];
      for (let j = 0; j < bytes.length; j++) this.groups.set(bytes[j].variable, groups[i]);
    }
  }
}
