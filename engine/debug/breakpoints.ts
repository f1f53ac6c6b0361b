import type { Image } from '../exec/image';
import { functionAt } from '../inputs/entries';
import type { Location } from '../ir/debug-info';
import { realPath } from '../support/real-path';

/** Breakpoints by file and line. They hold on every path. */
export class Breakpoints {
  private readonly lines = new Map<string, Set<number>>();

  constructor(private readonly image: Image) {}

  /** Replaces a file's breakpoints. Each moves down to the first line with code in its function, if there is one. */
  set(file: string, wanted: readonly number[]): (number | undefined)[] {
    const placed = wanted.map((line) => {
      const owner = functionAt(this.image.program, file, line);
      const statements = owner ? this.image.routineOf(owner).statements() : [];
      const later = statements.flatMap(({ location }) =>
        location && realPath(location.file) === realPath(file) && location.line >= line ? [location.line] : [],
      );
      return later.length > 0 ? Math.min(...later) : undefined;
    });
    this.lines.set(realPath(file), new Set(placed.filter((line) => line !== undefined)));
    return placed;
  }

  has({ file, line }: Location): boolean {
    return this.lines.get(realPath(file))?.has(line) ?? false;
  }
}
