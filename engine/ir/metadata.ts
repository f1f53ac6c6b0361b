import { quotedBytes } from './tokens';

const FIELD = /(\w+): ("[^"]*"|[^,()]+(?:\([^)]*\))?)/g;

/** A node of debug information, such as `!DILocation(line: 3, scope: !7)`. Fields are parsed on first use. */
export class MetadataNode {
  readonly kind: string;
  private readonly fields = new Map<string, string>();

  constructor(
    private readonly source: string,
    private readonly all: Metadata,
  ) {
    this.kind = /!(\w*)/.exec(source)?.[1] ?? '';
    for (const [, key, value] of source.matchAll(FIELD)) this.fields.set(key, value);
  }

  /** A field as written, or the empty string. */
  word(key: string): string {
    return this.fields.get(key) ?? '';
  }

  text(key: string): string {
    return this.fields.has(key) ? quotedBytes(this.word(key)).toString() : '';
  }

  number(key: string): number {
    return Number(this.word(key).replace(/^i64 /, ''));
  }

  node(key: string): MetadataNode | undefined {
    return this.all.reference(this.word(key));
  }

  /** The nodes in the tuple that a field names. A `null` among them is `undefined`. */
  list(key: string): (MetadataNode | undefined)[] {
    const items = /\{(.+)\}/.exec(this.node(key)?.source ?? '');
    return items ? items[1].split(', ').map((item) => this.all.reference(item)) : [];
  }
}

export class Metadata {
  private readonly lines: string[] = [];
  private readonly nodes = new Map<number, MetadataNode>();

  /** Takes a line such as `!7 = ...`. */
  add(line: string): void {
    const id = parseInt(line.slice(1, 12));
    if (id >= 0) this.lines[id] = line;
  }

  get(id: number): MetadataNode | undefined {
    let node = this.nodes.get(id);
    const line = this.lines[id] as string | undefined;
    if (!node && line) this.nodes.set(id, (node = new MetadataNode(line.slice(line.indexOf('=') + 2), this)));
    return node;
  }

  reference(text: string): MetadataNode | undefined {
    return /^!\d+$/.test(text) ? this.get(Number(text.slice(1))) : undefined;
  }
}
