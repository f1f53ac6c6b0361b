/** The operation at the root of a term. Semantics follow SMT-LIB's bit-vectors, so every one is total. */
export const enum Op {
  /** One byte of input. */
  Variable,
  /** Bits that the program never wrote. */
  Unset,
  Add,
  Sub,
  Mul,
  UDiv,
  SDiv,
  URem,
  SRem,
  And,
  Or,
  Xor,
  Shl,
  LShr,
  AShr,
  Eq,
  Ult,
  Slt,
  Not,
  Ite,
  ZExt,
  SExt,
  Extract,
  Concat,
  /** An entry of a table of constants. */
  Lookup,
  /** An IEEE 754 operation on bit patterns. */
  Float,
}

export function isComparison(op: Op): boolean {
  return op === Op.Eq || op === Op.Ult || op === Op.Slt;
}
