import { isComputation, type Reader } from './reader';
import {
  type Block,
  type Body,
  calleeName,
  instruction,
  type Instruction,
  NO_METADATA,
  type Operand,
  type Parameter,
  type Signature,
} from './syntax';
import { nameOf } from './tokens';
import { alignedTo, VOID } from './types';

const LABEL = /^("[^"]*"|[-\w.$]+):/;

export function readSignature(reader: Reader): Signature {
  reader.modifiers();
  const returns = reader.type();
  reader.next();
  reader.expect('(');
  let isVariadic = false;
  const parameters: Parameter[] = [];
  reader.list(')', () => {
    if (reader.accept('...')) return (isVariadic = true);
    const type = reader.type();
    reader.attributes();
    const name = reader.peek()[0] === '%' ? nameOf(reader.next()) : String(parameters.length);
    return parameters.push({ name, type, isResult: reader.isResult });
  });
  return { returns, parameters, isVariadic, debug: readAttachments(reader).debug };
}

/** Reads the lines between a function's braces. */
export function readBody(lines: string[], signature: Signature, open: (text: string, line: number) => Reader): Body {
  const body: Body = { blocks: [], declarations: [] };
  const declare = ([address, variable]: Operand[]): void => {
    if (address.kind !== 'local' || variable.kind !== 'metadata') return;
    body.declarations.push({ address: address.name, variable: variable.id });
  };
  // An entry block with no label takes the number after the numbered parameters.
  const firstLabel = String(signature.parameters.filter(({ name }) => /^\d+$/.test(name)).length);
  let block: Block = { label: firstLabel, instructions: [] };

  for (let i = 0; i < lines.length; i++) {
    const label = LABEL.exec(lines[i]);
    if (label) {
      block = { label: nameOf('%' + label[1]), instructions: [] };
      continue;
    }
    const start = i;
    let text = lines[i];
    if (/^\s*switch .*\[\s*$/.test(text)) while (i + 1 < lines.length && !/^\s*\]/.test(lines[i])) text += lines[++i];
    else if (/^\s+to label /.test(lines[i + 1] ?? '')) text += lines[++i];
    const reader = open(text, start);

    if (reader.accept('#dbg_declare')) {
      reader.expect('(');
      declare(reader.list(')', () => (reader.peek()[0] === '!' ? reader.value(VOID) : reader.operand())));
    } else if (reader.peek() !== '' && reader.peek()[0] !== '#') {
      const next = readInstruction(reader);
      const callee = calleeName(next);
      if (callee === 'llvm.dbg.declare') declare(next.operands.slice(1));
      else if (!callee?.startsWith('llvm.dbg.') && block.instructions.push(next) === 1) body.blocks.push(block);
    }
  }
  return body;
}

function readAttachments(reader: Reader): Pick<Instruction, 'debug' | 'synthetic'> {
  const found = { debug: NO_METADATA, synthetic: false };
  while (reader.peek() !== '') {
    const token = reader.next();
    if (token === '!dbg') found.debug = Number(reader.next().slice(1));
    else if (token === '!nosanitize') found.synthetic = true;
  }
  return found;
}

function readInstruction(reader: Reader): Instruction {
  const result = reader.peek(1) === '=' ? nameOf(reader.next()) : undefined;
  reader.accept('=');
  if (reader.peek().endsWith('tail')) reader.next();
  const op = reader.next();
  const read = isComputation(op) ? reader.computation(op, reader.modifiers(), false) : readEffect(reader, op);
  read.result = result;
  return Object.assign(read, readAttachments(reader));
}

function readLabel(reader: Reader): string {
  reader.expect('label');
  return nameOf(reader.next());
}

function readEffect(reader: Reader, op: string): Instruction {
  const read = instruction(op, VOID);
  if (op === 'unreachable' || op === 'fence') return read;
  read.modifiers = reader.modifiers();
  const { operands, labels } = read;
  const { layout } = reader.scope;
  const readOperands = (): void => {
    while (reader.more()) operands.push(reader.operand());
  };
  switch (op) {
    case 'alloca':
      read.subject = reader.type();
      read.type = layout.pointer;
      readOperands();
      if (reader.peek(1) === 'align') read.subject = alignedTo(read.subject, Number(reader.peek(2)));
      break;
    case 'load':
      read.type = reader.type();
      readOperands();
      break;
    case 'store':
    case 'atomicrmw':
    case 'cmpxchg':
      operands.push(reader.operand());
      readOperands();
      if (op === 'atomicrmw') read.type = operands[1].type;
      if (op === 'cmpxchg') read.type = layout.struct([operands[1].type, layout.int(1)], false);
      break;
    case 'va_arg':
      operands.push(reader.operand());
      reader.expect(',');
      read.type = reader.type();
      break;
    case 'ret':
      if (!reader.accept('void')) operands.push(reader.operand());
      break;
    case 'br':
      if (reader.peek() === 'label') labels.push(readLabel(reader));
      else operands.push(reader.operand());
      while (reader.more()) labels.push(readLabel(reader));
      break;
    case 'switch':
    case 'indirectbr':
      operands.push(reader.operand());
      reader.expect(',');
      if (op === 'switch') labels.push(readLabel(reader));
      reader.expect('[');
      while (!reader.accept(']')) {
        if (op === 'switch') operands.push(reader.operand());
        reader.accept(',');
        labels.push(readLabel(reader));
      }
      break;
    case 'phi':
      read.type = reader.type();
      do {
        reader.expect('[');
        operands.push(reader.value(read.type));
        reader.expect(',');
        labels.push(nameOf(reader.next()));
        reader.expect(']');
      } while (reader.more());
      break;
    case 'call':
    case 'invoke':
    case 'callbr':
      readCall(reader, read);
      break;
    default:
      reader.fail(`"${op}" is not an instruction that C needs`);
  }
  return read;
}

/** Under `FENV_ACCESS`, float instructions are intrinsics. We always round to nearest, so the plain ones serve. */
function relax(call: Instruction): void {
  const op = /^llvm\.experimental\.constrained\.(\w+)/.exec(calleeName(call) ?? '')?.[1].replace('fcmps', 'fcmp');
  if (!op || !isComputation(op)) return;
  const note = call.operands.find(({ kind }) => kind === 'metadata');
  if (op === 'fcmp' && note?.kind === 'metadata') call.modifiers = [note.text!];
  call.operands = call.operands.slice(1).filter(({ kind }) => kind !== 'metadata');
  call.op = op;
}

/** `invoke` and `callbr` become a call whose one label is where it goes on. */
function readCall(reader: Reader, call: Instruction): void {
  const type = reader.type();
  call.type = type.kind === 'function' ? type.returns : type;
  call.operands.push(reader.value(reader.scope.layout.pointer));
  reader.expect('(');
  reader.list(')', () => {
    call.operands.push(reader.operand());
    call.copied.push(reader.copied);
  });
  if (call.op === 'call') return relax(call);
  while (!reader.accept('to')) reader.skip();
  call.op = 'call';
  call.labels.push(readLabel(reader));
}
