// C's types, as the debug information describes them.
import { DOUBLE, EXTENDED, type FloatFormat, HALF, QUAD, SINGLE } from '../expr/ieee';
import type { Layout } from './layout';
import type { MetadataNode } from './metadata';

export interface Member {
  /** Empty for an anonymous struct or union. */
  name: string;
  type: CType;
  bitOffset: number;
  /** Only for a bit-field. */
  bitSize: number | undefined;
}

export interface Enumerator {
  name: string;
  value: bigint;
}

type Shape =
  | { kind: 'void' | 'function' }
  | { kind: 'int'; isSigned: boolean; flavour: 'number' | 'char' | 'bool' }
  | { kind: 'enum'; isSigned: boolean; enumerators: Enumerator[] }
  | { kind: 'float'; format: FloatFormat }
  /** The target is a function, since types may refer to themselves. */
  | { kind: 'pointer'; target: () => CType }
  /** The count is missing for a flexible or variable-length array. */
  | { kind: 'array'; element: CType; count: number | undefined }
  | { kind: 'record'; isUnion: boolean; members: Member[] };

export type CType = Shape & { name: string; size: number; isConst: boolean };

export const C_VOID: CType = { kind: 'void', name: 'void', size: 0, isConst: false };

export function cInteger(
  name: string,
  size: number,
  isSigned: boolean,
  flavour: 'number' | 'char' | 'bool' = 'number',
): CType {
  return { kind: 'int', name, size, isConst: false, isSigned, flavour };
}

export const C_CHAR = cInteger('char', 1, true, 'char');
export const C_BYTE = cInteger('unsigned char', 1, false, 'char');
export const C_BOOL = cInteger('_Bool', 1, false, 'bool');
export const C_INT = cInteger('int', 4, true);

export function cArray(element: CType, count: number | undefined): CType {
  const name = element.name.replace(/(\[.*)?$/, (rest) => `[${count ?? ''}]${rest}`);
  return { kind: 'array', name, size: element.size * (count ?? 0), isConst: element.isConst, element, count };
}

export function isCharacter(type: CType): boolean {
  return type.kind === 'int' && type.flavour === 'char';
}

/** Whether a type is for text, as plain `char` is and `uint8_t` is not. */
export function isText(type: CType): boolean {
  return isCharacter(type) && /^(const )?char$/.test(type.name);
}

export function isSignedType(type: CType | undefined): boolean {
  return type?.kind === 'int' || type?.kind === 'enum' ? type.isSigned : type?.kind !== 'pointer';
}

const KEYWORDS: Record<string, string | undefined> = {
  DW_TAG_structure_type: 'struct',
  DW_TAG_union_type: 'union',
  DW_TAG_enumeration_type: 'enum',
};

/** A type's name in C. It needs no members, so it is safe on a type that is still being read. */
function nameOf(node: MetadataNode | undefined): string {
  if (!node) return 'void';
  const tag = node.word('tag');
  const base = (): string => nameOf(node.node('baseType'));
  if (node.kind === 'DISubroutineType') return 'function';
  if (KEYWORDS[tag]) return `${KEYWORDS[tag]} ${node.text('name') || '{...}'}`;
  if (tag === 'DW_TAG_pointer_type') return base().replace(/\*?$/, (star) => (star ? '**' : ' *'));
  if (tag === 'DW_TAG_const_type')
    return base().replace(/^.*$/, (name) => (name.endsWith('*') ? `${name}const` : `const ${name}`));
  return node.text('name') || base();
}

export class CTypes {
  private readonly known = new Map<MetadataNode, CType>();

  constructor(private readonly layout: Layout) {}

  of(node: MetadataNode | undefined): CType {
    if (!node) return C_VOID;
    if (!this.known.has(node)) this.known.set(node, this.read(node));
    return this.known.get(node)!;
  }

  private read(node: MetadataNode): CType {
    const tag = node.word('tag');
    const common = { name: nameOf(node), size: node.number('size') / 8, isConst: false };
    const base = (): CType => this.of(node.node('baseType'));
    const elements = node.list('elements').filter((element) => element !== undefined);
    if (node.kind === 'DIBasicType') return { ...common, ...this.basic(node.word('encoding'), common.size) };
    if (node.kind === 'DISubroutineType') return { ...common, kind: 'function' };
    switch (tag) {
      case 'DW_TAG_pointer_type':
        return { ...common, size: this.layout.pointer.size, kind: 'pointer', target: base };
      case 'DW_TAG_array_type':
        return elements.reduceRight((element, range) => {
          const count = range.word('count') === '' ? NaN : range.number('count');
          return cArray(element, count >= 0 ? count : undefined);
        }, base());
      case 'DW_TAG_enumeration_type': {
        const enumerators = elements.map((item) => ({ name: item.text('name'), value: BigInt(item.word('value')) }));
        return { ...common, kind: 'enum', isSigned: isSignedType(base()), enumerators };
      }
      case 'DW_TAG_structure_type':
      case 'DW_TAG_union_type': {
        const members = elements
          .filter((item) => item.word('tag') === 'DW_TAG_member')
          .map((item) => this.member(item));
        return { ...common, kind: 'record', isUnion: tag === 'DW_TAG_union_type', members };
      }
      default: {
        const type = base();
        const name = type.kind === 'array' && tag !== 'DW_TAG_typedef' ? type.name : common.name;
        return { ...type, name, isConst: type.isConst || tag === 'DW_TAG_const_type' };
      }
    }
  }

  private member(node: MetadataNode): Member {
    return {
      name: node.text('name'),
      type: this.of(node.node('baseType')),
      bitOffset: node.number('offset'),
      bitSize: node.word('flags').includes('DIFlagBitField') ? node.number('size') : undefined,
    };
  }

  private basic(encoding: string, size: number): Shape {
    const float = (bytes: number): Shape => {
      const wide = /^(x86_64|i\d86)/.test(this.layout.triple) ? EXTENDED : QUAD;
      return { kind: 'float', format: bytes === 2 ? HALF : bytes === 4 ? SINGLE : bytes === 8 ? DOUBLE : wide };
    };
    if (encoding === 'DW_ATE_float') return float(size);
    if (encoding === 'DW_ATE_complex_float') {
      return {
        kind: 'array',
        element: { ...float(size / 2), name: 'float', size: size / 2, isConst: false },
        count: 2,
      };
    }
    const flavour = encoding === 'DW_ATE_boolean' ? 'bool' : encoding.endsWith('_char') ? 'char' : 'number';
    return { kind: 'int', isSigned: encoding.startsWith('DW_ATE_signed'), flavour };
  }
}
