import { InputError } from '../support/errors';

const TOKEN = /[%@!$c]?"[^"]*"|[%@!#$]?[-+\w.$]+|;.*|\/\*.*?\*\/|\S/g;
const CLOSERS: Record<string, string | undefined> = { '(': ')', '[': ']', '{': '}' };

/** The bytes of a quoted string, with its `\XX` escapes resolved. */
export function quotedBytes(token: string): Buffer {
  const inner = token.slice(token.indexOf('"') + 1, -1);
  const unescape = (_: string, hex: string): string => (hex === '\\' ? hex : String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(inner.replace(/\\([0-9a-fA-F]{2}|\\)/g, unescape), 'latin1');
}

/** A name without its sigil and quotes. */
export function nameOf(token: string): string {
  return token.endsWith('"') ? quotedBytes(token).toString() : token.slice(1);
}

/** A cursor over the tokens of one line of IR. Past the end, every token is empty. */
export class Tokens {
  private readonly tokens: string[];
  private position = 0;

  constructor(
    private readonly text: string,
    private readonly where: string,
  ) {
    this.tokens = (text.match(TOKEN) ?? []).filter((token) => token[0] !== ';' && token[0] !== '/');
  }

  peek(ahead = 0): string {
    return this.position + ahead < this.tokens.length ? this.tokens[this.position + ahead] : '';
  }

  next(): string {
    if (this.position >= this.tokens.length) this.fail('the line ends too soon');
    return this.tokens[this.position++];
  }

  accept(token: string): boolean {
    if (this.peek() !== token) return false;
    this.position++;
    return true;
  }

  expect(token: string): void {
    if (!this.accept(token)) this.fail(`expected "${token}" but found "${this.peek()}"`);
  }

  /** Skips a token, and everything up to its partner if it opens a bracket. */
  skip(): void {
    const closer = CLOSERS[this.next()];
    if (closer) while (!this.accept(closer)) this.skip();
  }

  /** Reads items with commas between them, up to and including `closer`. */
  list<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.accept(closer)) {
      if (items.length > 0) this.expect(',');
      items.push(item());
    }
    return items;
  }

  fail(problem: string): never {
    throw new InputError(`${this.where}: cannot read this LLVM IR, ${problem}: ${this.text.trim().slice(0, 120)}`);
  }
}
