// Between a path's inputs and the JSON form of a witness.
import { type Concrete, fromBytes, unsigned } from '../expr/concrete';
import { type Assignment, evaluateAll } from '../expr/evaluate';
import { bitsToNumber, isNative, numberToBits } from '../expr/ieee';
import type { Input, InputSpec } from '../exec/input';
import type { InputOptions } from '../exec/machine';
import { objectLiteral, stringLiteral } from '../inspect/literals';
import { type CType, isSignedType, isText } from '../ir/c-types';
import { InputError } from '../support/errors';
import { type Witness, WITNESS_VERSION, type WitnessValue } from './finding';

/** The bytes of an input that the program can see, each from 0 to 255. Nothing for an argument that is not passed. */
export function exampleBytes(input: Input, model: Assignment): number[] | undefined {
  const bytes = evaluateAll(input.bytes, model).map((byte) => Number(byte) & 255);
  const count = input.length ? Number(fromBytes(exampleBytes(input.length, model)!)) : Infinity;
  if (input.role === 'argument' && argumentIndex(input) >= count) return undefined;
  if (input.role === 'string' || input.role === 'argument') return bytes.slice(0, [...bytes, 0].indexOf(0));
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
  for (const input of inputs) {
    const bytes = exampleBytes(input, model);
    if (!bytes || input.role === 'length') continue;
    if (input.role === 'argument') witness.args.push(Buffer.from(bytes).toString('latin1'));
    else if (input.role === 'stdin') witness.stdinHex = Buffer.from(bytes).toString('hex');
    else values.push([input.name, input.role === 'link' ? bytes[0] !== 0 : encode(input.type, bytes)]);
  }
  return { ...witness, values: Object.fromEntries(values) };
}

/** Options under which a machine gets the witness as its input, or with `isConcrete` false, starts from it. */
export function optionsFor(witness: Witness, isConcrete: boolean): InputOptions {
  const { args, stdinHex } = witness;
  const values = new Map(Object.entries(witness.values));
  const lengths = [...args, ...values.values()].map((value) =>
    typeof value === 'string' || Array.isArray(value) ? value.length : 0,
  );
  const depths = [...values.keys()].map((name) => 4 ** (name.split('->').length - 2));
  const capacity = [...lengths, ...depths].reduce((a, b) => Math.max(a, b), Math.max(stdinHex.length / 2, 4));
  const valueOf = (spec: InputSpec): WitnessValue | undefined => {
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
      return value === undefined ? undefined : decode(spec.name, spec.type, value);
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
  if (typeof witness.stdinHex !== 'string' || !/^([\da-f]{2})*$/i.test(witness.stdinHex))
    fail('"stdinHex" must be pairs of hexadecimal digits');
  if (!isObject(witness.values)) fail('"values" must be an object');
  return { ...witness, function: entry ?? (typeof given.function === 'string' ? given.function : 'main') };
}
