import { resolve } from 'node:path';
import { type CType, CTypes } from './c-types';
import type { Layout } from './layout';
import type { Metadata, MetadataNode } from './metadata';

export interface Location {
  /** An absolute path. */
  file: string;
  line: number;
  /** Counts bytes from 1, as clang does. Zero where it is not known. */
  column: number;
  scope: MetadataNode | undefined;
}

export interface SourceVariable {
  name: string;
  type: CType;
  location: Location;
  /** The place among its function's parameters, from 1, or 0. */
  parameter: number;
  /** Whether the compiler made it up. */
  isArtificial: boolean;
}

/** What a module's debug information says about its source. */
export class DebugInfo {
  private readonly types: CTypes;
  private readonly paths = new Map<MetadataNode | undefined, string>();

  constructor(
    private readonly metadata: Metadata,
    layout: Layout,
    /** The file that the module was compiled from, which also stands for clang's standard input. */
    private readonly mainFile: string,
  ) {
    this.types = new CTypes(layout);
  }

  /** The place of an instruction or a function, if it has a line. */
  location(id: number): Location | undefined {
    let node = this.metadata.get(id);
    while (node?.number('line') === 0) node = node.node('inlinedAt');
    return node && this.locate(node);
  }

  variable(id: number): SourceVariable | undefined {
    const outer = this.metadata.get(id);
    const node = outer?.node('var') ?? outer;
    if (!node?.text('name')) return undefined;
    return {
      name: node.text('name'),
      type: this.types.of(node.node('type')),
      location: this.locate(node),
      parameter: node.number('arg'),
      isArtificial: node.word('flags').includes('DIFlagArtificial'),
    };
  }

  returnType(subprogram: number): CType {
    return this.types.of(this.metadata.get(subprogram)?.node('type')?.list('types')[0]);
  }

  private locate(node: MetadataNode): Location {
    const scope = node.kind === 'DISubprogram' ? node : node.node('scope');
    const file = node.node('file') ?? scope?.node('file');
    if (!this.paths.has(file)) {
      const name = file?.text('filename') ?? '-';
      const isMain = !file || name === '-' || name === '<stdin>';
      this.paths.set(file, isMain ? this.mainFile : resolve(file.text('directory'), name));
    }
    return { file: this.paths.get(file)!, line: node.number('line'), column: node.number('column'), scope };
  }
}

/** Whether code at `place` can name the variable. */
export function isVisible({ location, parameter }: SourceVariable, place: Location): boolean {
  if (location.scope?.kind === 'DICompileUnit') return true;
  for (let scope = place.scope; scope; scope = scope.node('scope')) {
    if (scope === location.scope) return parameter > 0 || location.line <= place.line;
  }
  return false;
}
