import type { FloatFormat } from '../expr/ieee';

interface Sized {
  /** Bytes between neighbours in an array. */
  size: number;
  align: number;
}

export interface IntType extends Sized {
  kind: 'int' | 'pointer';
  bits: number;
}

export interface FloatType extends Sized {
  kind: 'float';
  bits: number;
  format: FloatFormat;
}

export interface SequenceType extends Sized {
  kind: 'array' | 'vector';
  element: Type;
  count: number;
}

export interface StructType extends Sized {
  kind: 'struct';
  fields: Type[];
  offsets: number[];
}

/** Stands also for the types that have no values of interest: labels, metadata and opaque structs. */
export interface VoidType extends Sized {
  kind: 'void';
}

export interface FunctionType extends Sized {
  kind: 'function';
  returns: Type;
}

export type ScalarType = IntType | FloatType;
export type Type = ScalarType | SequenceType | StructType | VoidType | FunctionType;

export const VOID: VoidType = { kind: 'void', size: 0, align: 1 };

export function isScalar(type: Type): type is ScalarType {
  return type.kind === 'int' || type.kind === 'pointer' || type.kind === 'float';
}

/** The type itself, or for a vector the type of its lanes. */
export function laneOf(type: Type): ScalarType {
  return (type.kind === 'vector' ? type.element : type) as ScalarType;
}

/** The bytes that a load or store of a scalar touches. */
export function storeSize(type: ScalarType): number {
  return Math.ceil(type.bits / 8);
}

export function memberCount(type: Type): number {
  return type.kind === 'struct' ? type.fields.length : (type as SequenceType).count;
}

export function memberOf(type: Type, index: number): { type: Type; offset: number } {
  if (type.kind === 'struct') return { type: type.fields[index], offset: type.offsets[index] };
  const { element } = type as SequenceType;
  return { type: element, offset: index * element.size };
}

/** The type as an `align` attribute raises it. */
export function alignedTo(type: Type, align: number): Type {
  return align > type.align ? { ...type, align } : type;
}

export function alignUp(value: number, align: number): number {
  return Math.ceil(value / align) * align;
}
