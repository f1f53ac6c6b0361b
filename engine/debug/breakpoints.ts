import { existsSync, realpathSync } from 'node:fs';
import type { Image } from '../exec/image';
import type { Location } from '../ir/debug-info';
import type { FunctionSymbol } from '../ir/module';

/** Breakpoints by file and line. They hold on every path. */
export class Breakpoints {
  private readonly lines = new Map<string, Set<number>>();
  private readonly realPaths = new Map<string, string>();

  constructor(private readonly image: Image) {}

  /** Replaces a file's breakpoints. Each moves down to the first line with code in its function, if there is one. */
  set(file: string, wanted: readonly number[]): (number | undefined)[] {
    const placed = wanted.map((line) => {
      const owner = this.functionAt(file, line);
      const statements = owner ? this.image.routineOf(owner).statements() : [];
      const later = statements.flatMap(({ location }) =>
        this.isIn(file, location) && location.line >= line ? [location.line] : [],
      );
      return later.length > 0 ? Math.min(...later) : undefined;
    });
    this.lines.set(this.real(file), new Set(placed.filter((line) => line !== undefined)));
    return placed;
  }

  /** The last function that starts at or above a line. */
  functionAt(file: string, line: number): FunctionSymbol | undefined {
    const above = this.image.program
      .functions()
      .filter(({ location }) => this.isIn(file, location) && location.line <= line);
    return above.sort((a, b) => a.location!.line - b.location!.line).at(-1);
  }

  private isIn(file: string, location: Location | undefined): location is Location {
    return location !== undefined && this.real(location.file) === this.real(file);
  }

  has({ file, line }: Location): boolean {
    return this.lines.get(this.real(file))?.has(line) ?? false;
  }

  /** An editor and clang may reach one file by different names. */
  private real(file: string): string {
    if (!this.realPaths.has(file)) this.realPaths.set(file, existsSync(file) ? realpathSync.native(file) : file);
    return this.realPaths.get(file)!;
  }
}
