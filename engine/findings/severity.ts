// How much a finding can be trusted, by what its witness had to assume.
import { joinBytes, not } from '../expr/build';
import { all, atMost, less } from '../expr/compare';
import { maxSigned } from '../expr/concrete';
import { Op } from '../expr/op';
import type { Int } from '../expr/term';
import type { Fault } from '../exec/fault';
import type { Input } from '../exec/input';
import type { State } from '../exec/state';
import { Step } from '../exec/step';
import { isProgramEntry } from '../inputs/entries';
import { InputOrigin } from '../inputs/objects';
import type { FunctionSymbol } from '../ir/module';
import type { Pointer } from '../memory/value';
import { toArray } from '../support/list';
import { causes, type FaultEnding, inputsIn, relevantInputs, termsOf, variablesIn } from './causes';
import type { Severity } from './finding';
import { restsOnGlobal } from './globals';

/** No caller means a size beyond this. */
const LARGEST_SANE_SIZE = 2 ** 48;

export function severityOf(state: State, entry: FunctionSymbol): Severity {
  const ending = state.ending as FaultEnding;
  if (relevantInputs(state).some(({ role }) => role === 'invented')) return 'hint';
  if (isProgramEntry(entry)) return 'error';
  if (takesUnknownArguments(state, entry) || new Doubts(state, ending).any()) return 'hint';
  const isUnavoidable =
    ending.isCertain && causes(state).length === 0 && !(pointerOf(ending.fault)?.object.origin instanceof InputOrigin);
  return isUnavoidable ? 'error' : 'warning';
}

function pointerOf(fault: Fault): Pointer | undefined {
  return 'access' in fault ? fault.access.pointer : 'pointer' in fault ? fault.pointer : undefined;
}

/** We cannot know what goes with a format. */
function takesUnknownArguments(state: State, entry: FunctionSymbol): boolean {
  return entry.signature.isVariadic || toArray(state.inputs).some(({ name }) => /(gp_offset|__gr_offs)$/.test(name));
}

/** The reasons to think that no real caller of a function would cause a fault. */
class Doubts {
  private readonly fault: Fault;
  private readonly step: Step;
  /** The input bytes that the code has branched on. */
  private readonly tested: Set<number>;

  constructor(
    private readonly state: State,
    private readonly ending: FaultEnding,
  ) {
    this.fault = ending.fault;
    this.step = new Step(state, ending.site);
    const branches = causes(state).filter(({ kind }) => kind === 'branch');
    this.tested = variablesIn(branches.map(({ condition }) => condition));
  }

  any(): boolean {
    const { fault, ending } = this;
    return (
      this.restsOnGuessedSize() ||
      restsOnGlobal(fault, ending.site) ||
      this.isLoneOverflow() ||
      this.isFarFetched() ||
      this.needsInsaneSize() ||
      this.breaksInvariant()
    );
  }

  private restsOnGuessedSize(): boolean {
    const { fault } = this;
    const pointer = pointerOf(fault);
    const origin = pointer?.object.origin;
    if (!(origin instanceof InputOrigin) || !['out-of-bounds', 'invalid-call', 'invalid-free'].includes(fault.kind))
      return false;
    if (origin.guessedFor === 'start') return this.step.example(pointer!.offset) < 0;
    return (
      origin.guessedFor === 'all' ||
      (origin.guessedFor === 'writes' &&
        'access' in fault &&
        fault.access.isWrite &&
        this.step.example(pointer!.offset) >= 0)
    );
  }

  /** An overflow of values that the code never compared with anything, as in `add(a, b)`. */
  private isLoneOverflow(): boolean {
    const { fault } = this;
    if (fault.kind === 'invalid-array-length') return this.tested.size === 0;
    if (fault.kind === 'float-conversion') return this.isNeverTested();
    if ((fault.kind !== 'signed-overflow' && fault.kind !== 'invalid-shift') || !fault.operands) return false;
    const { op, b, width } = fault.operands;
    if (op > Op.Mul && !(op === Op.Shl && typeof b === 'number' && b >>> 0 < width)) return false;
    return this.isNeverTested();
  }

  private isNeverTested(): boolean {
    const involved = [...variablesIn(termsOf(this.fault))];
    return involved.length > 0 && !involved.some((variable) => this.tested.has(variable));
  }

  private isFarFetched(): boolean {
    const condition = 'isFarFetched' in this.fault ? this.fault.isFarFetched : undefined;
    return typeof condition === 'object' && !this.step.may(not(condition));
  }

  private needsInsaneSize(): boolean {
    const sizes = relevantInputs(this.state).filter(({ type }) => type.name.endsWith('size_t') && type.size === 8);
    return !this.step.may(all(sizes.map(({ bytes }) => atMost(64, joinBytes(bytes), LARGEST_SANE_SIZE, false))));
  }

  /**
   * Other functions keep a struct's fields consistent, in ways that we cannot see. A fault in a field's value
   * counts only where this function tests the field and still lets a plausible value through: one that is not
   * negative, while the far larger ones are ruled out.
   */
  private breaksInvariant(): boolean {
    const { state, fault, step } = this;
    const isFieldIn = (values: Int[]): Input[] => inputsIn(state, values).filter(({ isField }) => isField);
    if (fault.kind === 'assertion' || fault.kind === 'abort')
      return isFieldIn([causes(state).at(-1)?.condition ?? 0]).length > 0;
    const involved = variablesIn(termsOf(fault));
    return isFieldIn(termsOf(fault)).some(({ bytes, type }) => {
      if (!bytes.some((byte) => typeof byte === 'object' && involved.has(byte.n) && this.tested.has(byte.n)))
        return true;
      if (type.kind !== 'int') return false;
      const [bits, value] = [type.size * 8, joinBytes(bytes)];
      const largest = type.isSigned ? maxSigned(bits) : -1;
      const isHuge = all([less(bits, maxSigned(bits - 1), value, false), atMost(bits, value, largest, false)]);
      return !step.may(atMost(bits, value, largest, false)) || (bits > 8 && step.may(isHuge));
    });
  }
}
