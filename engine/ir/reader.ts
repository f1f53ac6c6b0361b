import { wrap } from '../expr/concrete';
import { BFLOAT, DOUBLE, EXTENDED, HALF, QUAD, SINGLE } from '../expr/ieee';
import { floatLiteral } from './float-literal';
import type { Layout } from './layout';
import { instruction, type Instruction, NO_METADATA, type Operand } from './syntax';
import { nameOf, quotedBytes, Tokens } from './tokens';
import { alignedTo, laneOf, memberOf, type SequenceType, type Type, VOID } from './types';

/** What a reader needs of its module. */
export interface TypeScope {
  layout: Layout;
  namedType(name: string): Type;
}

const FLOATS = new Map([HALF, BFLOAT, SINGLE, DOUBLE, EXTENDED, QUAD].map((format) => [format.name, format]));
const TYPE_START = /^(i\d+|ptr|void|half|bfloat|float|double|x86_fp80|fp128|metadata|label|token|opaque|[[{<]|%.*)$/;
const LITERAL_START = /^([-+%@!\d[{<]|c"|f0x)/;
const WORDS = new Set(['true', 'false', 'null', 'zeroinitializer', 'undef', 'poison', 'none']);
const FORMS = new Set(['splat', 'blockaddress', 'asm', 'dso_local_equivalent', 'no_cfi']);

const words = (list: string): Set<string> => new Set(list.split(' '));
export const BINARY_OPS = words('add sub mul udiv sdiv urem srem shl lshr ashr and or xor fadd fsub fmul fdiv frem');
export const CAST_OPS = words(
  'trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint ptrtoaddr inttoptr bitcast addrspacecast',
);
const OTHER_OPS = words(
  'fneg freeze icmp fcmp select getelementptr extractvalue insertvalue extractelement insertelement shufflevector',
);

/** Whether an opcode only computes a value, and so can also stand in a constant expression. */
export function isComputation(op: string): boolean {
  return BINARY_OPS.has(op) || CAST_OPS.has(op) || OTHER_OPS.has(op);
}

/** Reads types, operands and the computations that nest in them. Attributes are skipped unless named here. */
export class Reader extends Tokens {
  /** What the attributes before the last operand said. */
  copied: Type | undefined = undefined;
  isResult = false;

  constructor(
    text: string,
    where: string,
    readonly scope: TypeScope,
  ) {
    super(text, where);
  }

  /** Skips words up to the next type, and returns them. */
  modifiers(): string[] {
    const found: string[] = [];
    while (!TYPE_START.test(this.peek())) {
      found.push(this.peek());
      this.skip();
    }
    return found;
  }

  type(): Type {
    let type = this.baseType();
    for (;;) {
      if (this.accept('*')) type = this.scope.layout.pointer;
      else if (this.accept('addrspace')) this.skip();
      else if (this.peek() === '(') {
        this.skip();
        type = { kind: 'function', returns: type, size: 0, align: 1 };
      } else return type;
    }
  }

  private baseType(): Type {
    const { layout } = this.scope;
    const token = this.next();
    if (token === 'ptr') return layout.pointer;
    if (/^i\d+$/.test(token)) return layout.int(Number(token.slice(1)));
    if (token[0] === '%') return this.scope.namedType(nameOf(token));
    const isPacked = token === '<' && this.accept('{');
    if (token === '{' || isPacked) {
      const fields = this.list('}', () => this.type());
      if (isPacked) this.expect('>');
      return layout.struct(fields, isPacked);
    }
    if (token === '[' || token === '<') {
      const count = Number(this.next());
      this.expect('x');
      const element = this.type();
      this.expect(token === '[' ? ']' : '>');
      return token === '[' ? layout.array(element, count) : layout.vector(element, count);
    }
    if (!TYPE_START.test(token)) this.fail(`"${token}" is not a type that Forklight knows`);
    const format = FLOATS.get(token);
    return format ? layout.float(format) : VOID;
  }

  /** Skips attributes up to a value, a comma or a closing bracket. */
  attributes(): void {
    this.copied = undefined;
    this.isResult = false;
    for (let token = this.peek(); token !== ',' && token !== ')' && !startsValue(token); token = this.peek()) {
      this.skip();
      if (token === 'align' && this.peek() !== '(') {
        const align = Number(this.next());
        this.copied &&= alignedTo(this.copied, align);
      } else if (token === 'sret') this.isResult = true;
      else if (token === 'byval' && this.accept('(')) {
        this.copied = this.type();
        this.expect(')');
      }
    }
  }

  /** A type, its attributes and a value. */
  operand(): Operand {
    if (this.accept('metadata')) return this.peek()[0] === '!' ? this.value(VOID) : this.operand();
    const type = this.type();
    this.attributes();
    const { copied } = this;
    const operand = this.value(type);
    this.copied = copied;
    return operand;
  }

  value(type: Type): Operand {
    const token = this.next();
    if (token[0] === '%') return { kind: 'local', type, name: nameOf(token) };
    if (token[0] === '@') return { kind: 'global', type, name: nameOf(token) };
    if (token.startsWith('c"')) return { kind: 'bytes', type, bytes: quotedBytes(token) };
    if (token[0] === '!') {
      if (token[1] === '"') return { kind: 'metadata', type, id: NO_METADATA, text: nameOf(token) };
      if (this.peek() === '(' || this.peek() === '{') this.skip();
      return { kind: 'metadata', type, id: /^!\d+$/.test(token) ? Number(token.slice(1)) : NO_METADATA };
    }
    if (isComputation(token)) return this.expression(token, type);
    if (type.kind === 'int' && /^-?\d+$/.test(token))
      return { kind: 'bits', type, value: wrap(type.bits, BigInt(token)) };
    if (token === 'true' || token === 'false') return { kind: 'bits', type, value: token === 'true' ? 1 : 0 };
    if (WORDS.has(token)) return { kind: token === 'undef' || token === 'poison' ? 'undef' : 'zero', type };
    if (FORMS.has(token)) return this.form(token, type);
    if (token === '[' || token === '{' || token === '<') {
      const isPacked = token === '<' && this.accept('{');
      const items = this.list(token === '[' ? ']' : token === '{' || isPacked ? '}' : '>', () => this.operand());
      if (isPacked) this.expect('>');
      return { kind: 'aggregate', type, items };
    }
    if (type.kind === 'float') {
      const payload = token.endsWith('nan') && this.accept('(') ? this.list(')', () => this.next())[0] : undefined;
      const value = floatLiteral(token, payload, type.format);
      if (value !== undefined) return { kind: 'bits', type, value };
    }
    return this.fail(`"${token}" is not a value`);
  }

  private form(token: string, type: Type): Operand {
    if (token === 'asm') {
      while (this.peek()[0] !== '"') this.next();
      const text = quotedBytes(this.next()).toString();
      this.expect(',');
      return { kind: 'asm', type, text, constraints: quotedBytes(this.next()).toString().split(',') };
    }
    if (token !== 'splat' && token !== 'blockaddress') return this.value(type);
    this.expect('(');
    if (token === 'blockaddress') {
      const [owner, label] = this.list(')', () => nameOf(this.next()));
      return { kind: 'label', type, function: owner, label };
    }
    const [lane] = this.list(')', () => this.operand());
    return { kind: 'aggregate', type, items: new Array<Operand>((type as SequenceType).count).fill(lane) };
  }

  private expression(op: string, type: Type): Operand {
    const modifiers: string[] = [];
    while (!this.accept('(')) {
      modifiers.push(this.next());
      if (modifiers.at(-1) === 'inrange') this.skip();
    }
    const inner = this.computation(op, modifiers, true);
    this.expect(')');
    // With typed pointers, casts between them wrap globals and callees and mean nothing.
    if (op === 'bitcast' && type.kind === 'pointer') return inner.operands[0];
    return { kind: 'expression', type, instruction: inner };
  }

  /** Whether a comma leads to another operand, and not to the attachments that end an instruction. */
  more(): boolean {
    return this.peek() === ',' && !/^(!|align$|addrspace$)/.test(this.peek(1)) && this.accept(',');
  }

  /** The rest of a computation. Only a constant one repeats the type of a second operand. */
  computation(op: string, modifiers: string[], isConstant: boolean): Instruction {
    const { layout } = this.scope;
    const result = instruction(op, VOID);
    const { operands, indices } = result;
    result.modifiers = modifiers;
    if (op === 'getelementptr') {
      result.subject = this.type();
      this.expect(',');
    }
    const first = this.operand();
    const isPair = BINARY_OPS.has(op) || op === 'icmp' || op === 'fcmp';
    operands.push(first);
    while (this.more()) {
      if (isPair && !isConstant) operands.push(this.value(first.type));
      else if (/^\d/.test(this.peek())) indices.push(Number(this.next()));
      else operands.push(this.operand());
    }

    const shapedLike = (shape: Type, lane: Type): Type =>
      shape.kind === 'vector' ? layout.vector(lane, shape.count) : lane;
    if (this.accept('to')) result.type = this.type();
    else if (op === 'icmp' || op === 'fcmp') result.type = shapedLike(first.type, layout.int(1));
    else if (op === 'getelementptr')
      result.type = shapedLike((operands.find(({ type }) => type.kind === 'vector') ?? first).type, layout.pointer);
    else if (op === 'select') result.type = operands[1].type;
    else if (op === 'extractvalue')
      result.type = indices.reduce((type, index) => memberOf(type, index).type, first.type);
    else if (op === 'extractelement') result.type = laneOf(first.type);
    else if (op === 'shufflevector') result.type = shapedLike(operands[2].type, laneOf(first.type));
    else result.type = first.type;
    return result;
  }
}

function startsValue(token: string): boolean {
  return LITERAL_START.test(token) || WORDS.has(token) || FORMS.has(token) || isComputation(token);
}
