// Between a path's inputs and the JSON form of a witness.
import { type Concrete, fromBytes, unsigned } from '../expr/concrete';
import { type Assignment, evaluateAll } from '../expr/evaluate';
import { bitsToNumber, isNative, numberToBits } from '../expr/ieee';
import type { Input, InputSpec, Subject } from '../exec/input';
import type { InputOptions } from '../exec/machine';
import { objectLiteral, stringLiteral } from '../inspect/literals';
import { type CType, isSignedType, isText } from '../ir/c-types';
import { InputError } from '../support/errors';
import { type Witness, WITNESS_VERSION, type WitnessValue } from './finding';

export function isString({ role }: InputSpec): boolean {
  return role === 'string' || role === 'argument' || role === 'variable';
}

/** The name of a file, a variable or a stream under a model. */
export function subjectName({ name, bytes }: Subject, model: Assignment): string {
  return bytes ? Buffer.from(evaluateAll(bytes, model).map(Number)).toString('latin1').split('\0')[0] : name;
}

/** The bytes of an input that the program can see, each from 0 to 255. Nothing for an argument that is not passed. */
export function exampleBytes(input: Input, model: Assignment): number[] | undefined {
  const bytes = evaluateAll(input.bytes, model).map((byte) => Number(byte) & 255);
  const count = input.length ? Number(fromBytes(exampleBytes(input.length, model)!)) : Infinity;
  if (input.role === 'argument' && argumentIndex(input) >= count) return undefined;
  if (isString(input)) return bytes.slice(0, [...bytes, 0].indexOf(0));
  return bytes.slice(0, count * (input.type.kind === 'array' ? input.type.element.size : 1));
}

function argumentIndex({ name }: InputSpec): number {
  return Number(/\d+/.exec(name)![0]) - 1;
}

/** An input's value as C, such as `17` or `"abc"`. */
export function inputLiteral(input: Input, bytes: number[]): string {
  const { type, role } = input;
  const isPrintable = bytes.every((byte) => byte >= 32 && byte < 127);
  const isWholeText =
    role !== 'value' && type.kind === 'array' && (isText(type.element) || (type.element.size === 1 && isPrintable));
  return isWholeText ? stringLiteral(bytes) : objectLiteral(type, bytes);
}

function encode(type: CType, bytes: number[]): WitnessValue {
  if (type.kind === 'array') {
    if (isText(type.element)) return Buffer.from(bytes).toString('latin1');
    const { size } = type.element;
    return Array.from({ length: bytes.length / size }, (_, i) =>
      encode(type.element, bytes.slice(i * size, (i + 1) * size)),
    );
  }
  if (type.kind === 'record' || bytes.length === 0) return bytes;
  const bits = fromBytes(bytes);
  if (type.kind === 'float') {
    // JSON has no number for the others, nor for a wider float.
    const value = bitsToNumber(type.format, bits);
    return isNative(type.format) && Number.isFinite(value) && !Object.is(value, -0) ? value : bytes;
  }
  const value = isSignedType(type) ? bits : unsigned(bytes.length * 8, bits);
  return typeof value === 'number' ? value : String(value);
}

function decode(name: string, type: CType, value: WitnessValue): number[] {
  if (type.kind === 'array' && typeof value === 'string') return [...Buffer.from(value, 'latin1')];
  if (Array.isArray(value))
    return type.kind === 'array' ? value.flatMap((item) => decode(name, type.element, item)) : value.map(Number);
  const isFloat = type.kind === 'float' && typeof value === 'number';
  if (type.kind === 'array' || !(isFloat || /^(-?\d+|true|false)$/.test(String(value)))) {
    throw new InputError(
      `The witness gives ${name} the value ${JSON.stringify(value)}, which is not of type ${type.name}.`,
    );
  }
  const bits: Concrete = isFloat ? numberToBits(type.format, value) : BigInt(value);
  return Array.from({ length: type.size }, (_, i) => Number((BigInt(bits) >> BigInt(i * 8)) & 255n));
}

export function witnessOf(entry: string, inputs: readonly Input[], model: Assignment): Witness {
  const witness: Witness = {
    version: WITNESS_VERSION,
    function: entry,
    args: [],
    stdinHex: '',
    filesHex: {},
    env: {},
    values: {},
  };
  const values: [string, WitnessValue][] = [];
  const outside = { file: new Map<string, string>(), variable: new Map<string, string>() };
  for (const input of inputs) {
    const bytes = exampleBytes(input, model);
    if (!bytes || input.role === 'length') continue;
    if ((input.role === 'presence' || input.role === 'event') && bytes[0] === 0) continue;
    const { subject } = input;
    if (subject && subject.kind !== 'stream') {
      const held = Buffer.from(input.role === 'presence' ? [] : bytes);
      outside[subject.kind].set(subjectName(subject, model), held.toString(subject.kind === 'file' ? 'hex' : 'latin1'));
    } else if (input.role === 'event') values.push([input.name, true]);
    else if (input.role === 'argument') witness.args.push(Buffer.from(bytes).toString('latin1'));
    else if (input.role === 'stdin') witness.stdinHex = Buffer.from(bytes).toString('hex');
    else values.push([input.name, input.role === 'link' ? bytes[0] !== 0 : encode(input.type, bytes)]);
  }
  return {
    ...witness,
    filesHex: Object.fromEntries(outside.file),
    env: Object.fromEntries(outside.variable),
    values: Object.fromEntries(values),
  };
}

/** Options under which a machine gets the witness as its input, or with `isConcrete` false, starts from it. */
export function optionsFor(witness: Witness, isConcrete: boolean): InputOptions {
  const { args, stdinHex } = witness;
  const values = new Map(Object.entries(witness.values));
  const outside = {
    file: new Map(
      Object.entries(witness.filesHex).map(([name, hex]) => [name, Buffer.from(hex, 'hex').toString('latin1')]),
    ),
    variable: new Map(Object.entries(witness.env)),
    stream: values,
  };
  const lengths = [...args, ...outside.file.values(), ...outside.variable.values(), ...values.values()].map((value) =>
    typeof value === 'string' || Array.isArray(value) ? value.length : 0,
  );
  const depths = [...values.keys()].map((name) => 4 ** (name.split('->').length - 2));
  const capacity = [...lengths, ...depths].reduce((a, b) => Math.max(a, b), Math.max(stdinHex.length / 2, 4));
  const valueOf = (spec: InputSpec): WitnessValue | undefined => {
    if (spec.subject) {
      const held = outside[spec.subject.kind].get(spec.subject.name);
      if (spec.role === 'presence') return held !== undefined;
      return spec.role === 'length' ? (typeof held === 'string' || Array.isArray(held) ? held.length : 0) : held;
    }
    if (spec.role === 'stdin') return Buffer.from(stdinHex, 'hex').toString('latin1');
    if (spec.role === 'argument') return args[argumentIndex(spec)];
    if (spec.role === 'length') return spec.name.includes('stdin') ? stdinHex.length / 2 : args.length;
    return values.get(spec.name) ?? (spec.role === 'link' ? false : undefined);
  };
  return {
    capacity,
    isConcrete,
    argumentCount: Math.max(args.length, 2),
    values(spec) {
      const value = valueOf(spec);
      if (value === undefined) return spec.role === 'result' ? spec.hint : undefined;
      return decode(spec.name, spec.type, value);
    },
  };
}

/** Reads a witness, or the finding that holds one. Fields that are left out are empty. */
export function parseWitness(json: unknown, entry: string | undefined): Witness {
  const fail = (problem: string): never => {
    throw new InputError(`This is not a witness: ${problem}.`);
  };
  const isObject = (value: unknown): value is Record<string, unknown> =>
    typeof value === 'object' && value !== null && !Array.isArray(value);
  const given = isObject(json) && isObject(json.input) ? json.input : json;
  if (!isObject(given) || 'findings' in given) return fail('it must be one finding, or its "input"');
  const witness = {
    version: WITNESS_VERSION,
    args: [],
    stdinHex: '',
    filesHex: {},
    env: {},
    values: {},
    ...given,
  } as unknown as Witness;
  if (witness.version !== WITNESS_VERSION)
    fail(`its version is ${witness.version}, and this Forklight reads ${WITNESS_VERSION}`);
  if (!Array.isArray(witness.args) || witness.args.some((each) => typeof each !== 'string'))
    fail('"args" must be a list of strings');
  const isHex = (value: unknown): boolean => typeof value === 'string' && /^([\da-f]{2})*$/i.test(value);
  if (!isHex(witness.stdinHex)) fail('"stdinHex" must be pairs of hexadecimal digits');
  if (!isObject(witness.filesHex) || !Object.values(witness.filesHex).every(isHex))
    fail('"filesHex" must give each name pairs of hexadecimal digits');
  if (!isObject(witness.env) || Object.values(witness.env).some((each) => typeof each !== 'string'))
    fail('"env" must give each name a string');
  if (!isObject(witness.values)) fail('"values" must be an object');
  return { ...witness, function: entry ?? (typeof given.function === 'string' ? given.function : 'main') };
}
