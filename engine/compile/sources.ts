import { existsSync, readFileSync } from 'node:fs';
import type { Site } from '../exec/routine';
import type { Place } from '../findings/finding';
import type { SourceFile } from './compile';

/** Turns clang's positions, whose columns count bytes, into an editor's. */
export class Sources {
  /** Each line with one character for each byte. */
  private readonly lines = new Map<string, string[]>();

  constructor(private readonly files: readonly SourceFile[]) {}

  placeOf({ location, routine }: Site): Place {
    return this.place(location ?? { file: routine.symbol.module.file, line: 1, column: 1 });
  }

  place({ file, line, column }: Place): Place {
    if (!this.lines.has(file)) {
      const text = this.files.find(({ path }) => path === file)?.text;
      const bytes = text === undefined && existsSync(file) ? readFileSync(file) : Buffer.from(text ?? '');
      this.lines.set(file, bytes.toString('latin1').split(/\r\n?|\n/));
    }
    const before = (this.lines.get(file)![line - 1] ?? '').padEnd(column).slice(0, Math.max(column - 1, 0));
    return { file, line, column: new TextDecoder().decode(Buffer.from(before, 'latin1')).length + 1 };
  }
}
