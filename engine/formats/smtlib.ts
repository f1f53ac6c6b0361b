import { type Concrete, unsigned } from '../expr/concrete';
import { entryAt } from '../expr/evaluate';
import type { FloatOperation } from '../expr/float';
import { encode, EXTENDED, type FloatFormat, NAN } from '../expr/ieee';
import { Op } from '../expr/op';
import type { Int, LookupTable, Term } from '../expr/term';
import { postorder } from '../expr/walk';

const NAMES: Partial<Record<Op, string>> = {
  [Op.Add]: 'bvadd',
  [Op.Sub]: 'bvsub',
  [Op.Mul]: 'bvmul',
  [Op.UDiv]: 'bvudiv',
  [Op.SDiv]: 'bvsdiv',
  [Op.URem]: 'bvurem',
  [Op.SRem]: 'bvsrem',
  [Op.And]: 'bvand',
  [Op.Or]: 'bvor',
  [Op.Xor]: 'bvxor',
  [Op.Shl]: 'bvshl',
  [Op.LShr]: 'bvlshr',
  [Op.AShr]: 'bvashr',
  [Op.Eq]: '=',
  [Op.Ult]: 'bvult',
  [Op.Slt]: 'bvslt',
};

export function byteName(variable: number): string {
  return `b${variable}`;
}

export function smtValue(value: Int, width: number): string {
  if (typeof value !== 'object') return `(_ bv${unsigned(width, value)} ${width})`;
  return value.op === Op.Variable ? byteName(value.n) : `t${value.id}`;
}

/** SMT-LIB commands that define every term under the roots, given declarations of the input bytes. */
export function smtDefinitions(roots: readonly Term[]): string[] {
  return postorder(roots)
    .filter((term) => term.op !== Op.Variable)
    .map((term) => `(define-fun ${smtValue(term, term.width)} () (_ BitVec ${term.width}) ${body(term)})`);
}

const asBit = (formula: string): string => `(ite ${formula} #b1 #b0)`;

function body({ op, width, n, a, b, c, data }: Term): string {
  switch (op) {
    case Op.Not:
      return `(bvnot ${smtValue(a, 1)})`;
    case Op.Ite:
      return `(ite (= ${smtValue(a, 1)} #b1) ${smtValue(b, width)} ${smtValue(c, width)})`;
    case Op.ZExt:
    case Op.SExt:
      return `((_ ${op === Op.ZExt ? 'zero' : 'sign'}_extend ${width - n}) ${smtValue(a, n)})`;
    case Op.Extract:
      return `((_ extract ${n + width - 1} ${n}) ${smtValue(a, 0)})`;
    case Op.Concat:
      return `(concat ${smtValue(a, width - n)} ${smtValue(b, n)})`;
    case Op.Lookup:
      return search(data as LookupTable, smtValue(a, n), n, width);
    case Op.Float:
      return floatBody(data as FloatOperation, a, b);
    case Op.Eq:
    case Op.Ult:
    case Op.Slt:
      return asBit(`(${NAMES[op]} ${smtValue(a, n)} ${smtValue(b, n)})`);
    default:
      return `(${NAMES[op]} ${smtValue(a, width)} ${smtValue(b, width)})`;
  }
}

/** A table as a binary search on its index. */
function search(table: LookupTable, index: string, indexWidth: number, width: number): string {
  const range = (first: number, end: number): string => {
    if (end - first === 1) return smtValue(entryAt(table, first), width);
    const middle = (first + end) >> 1;
    const [below, above] = [range(first, middle), range(middle, end)];
    const isUniform = below === above && below.startsWith('(_');
    return isUniform ? below : `(ite (bvult ${index} (_ bv${middle} ${indexWidth})) ${below} ${above})`;
  };
  return range(0, Math.min(table.values.length, 2 ** indexWidth));
}

const sortOf = (format: FloatFormat): string => `${format.exponentBits} ${format.precision}`;

function toFloat(format: FloatFormat, value: Int): string {
  const bits = smtValue(value, format.bits);
  const packed = format === EXTENDED ? `(concat ((_ extract 79 64) ${bits}) ((_ extract 62 0) ${bits}))` : bits;
  return `((_ to_fp ${sortOf(format)}) ${packed})`;
}

function toBits(format: FloatFormat, float: string): string {
  const nan: Concrete = encode(format, NAN);
  const leading = asBit('(distinct ((_ extract 77 63) p) (_ bv0 15))');
  const bits = format === EXTENDED ? `(concat ((_ extract 78 63) p) ${leading} ((_ extract 62 0) p))` : 'p';
  return `(let ((f ${float})) (let ((p (fp.to_ieee_bv f))) (ite (fp.isNaN f) ${smtValue(nan, format.bits)} ${bits})))`;
}

const ROUNDING_MODES = { floor: 'RTN', ceil: 'RTP', trunc: 'RTZ', round: 'RNA', rint: 'RNE' };

function floatBody({ name, format, other }: FloatOperation, a: Int, b: Int): string {
  const [x, y] = [toFloat(format, a), toFloat(format, b)];
  switch (name) {
    case 'less':
    case 'equal':
      return asBit(`(${name === 'less' ? 'fp.lt' : 'fp.eq'} ${x} ${y})`);
    case 'convert':
      return toBits(other as FloatFormat, `((_ to_fp ${sortOf(other as FloatFormat)}) RNE ${x})`);
    case 'fromSigned':
    case 'fromUnsigned': {
      const convert = `(_ ${name === 'fromSigned' ? 'to_fp' : 'to_fp_unsigned'} ${sortOf(format)})`;
      return toBits(format, `(${convert} RNE ${smtValue(a, other as number)})`);
    }
    case 'toInteger': {
      const width = other as number;
      const limit = `((_ to_fp ${sortOf(format)}) RNE ${1n << BigInt(width)}.0)`;
      const wrapped = `((_ extract ${width - 1} 0) ((_ fp.to_sbv ${width + 1}) RTZ ${x}))`;
      return `(ite (fp.lt (fp.abs ${x}) ${limit}) ${wrapped} (_ bv0 ${width}))`;
    }
    case 'sqrt':
      return toBits(format, `(fp.sqrt RNE ${x})`);
    case 'rem': {
      // SMT-LIB rounds the quotient to nearest, where C truncates it.
      const size = `(let ((r (fp.rem (fp.abs ${x}) (fp.abs ${y})))) (ite (fp.isNegative r) (fp.add RNE r (fp.abs ${y})) r))`;
      return toBits(format, `(let ((m ${size})) (ite (fp.isNegative ${x}) (fp.neg m) m))`);
    }
    case 'add':
    case 'sub':
    case 'mul':
    case 'div':
      return toBits(format, `(fp.${name} RNE ${x} ${y})`);
    default:
      return toBits(format, `(fp.roundToIntegral ${ROUNDING_MODES[name]} ${x})`);
  }
}
