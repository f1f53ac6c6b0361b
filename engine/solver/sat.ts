import { variable } from '../expr/term';
import { BitBlaster } from './bit-blast';
import type { ByteSet } from './byte-set';
import type { Literal } from './cdcl';
import { FALSE, TRUE } from './circuit';
import type { Answer, InputByte, Model, Patience, Query, Rung } from './query';

const MOST_GATES = 300_000;
const MOST_CONFLICTS = 20_000;
/** What visiting a gate, making one, and a conflict cost, where bounding one term by intervals costs 1. */
const [VISIT_WORK, GATE_WORK, CONFLICT_WORK] = [3, 15, 500];

/** Bit-blasts into one incremental SAT solver, which keeps its gates and what it learned between queries. */
export class SatRung implements Rung {
  private blaster: BitBlaster | undefined;
  private domains = new Map<ByteSet, Map<number, Literal>>();

  constructor(
    private readonly patience: Patience,
    /** Hears how much work each query took. */
    private readonly spent: (work: number) => void = () => undefined,
  ) {}

  solve(query: Query): Answer {
    const blaster = (this.blaster ??= new BitBlaster());
    const { circuit } = blaster;
    const { solver } = circuit;
    const [gatesBefore, learnedBefore] = [solver.variableCount, solver.learned];
    const assumptions: Literal[] = [];
    for (const constraint of query.constraints) {
      const bits = blaster.blast(constraint, MOST_GATES);
      if (!bits) {
        if (solver.variableCount > MOST_GATES) this.restart();
        return 'unknown';
      }
      assumptions.push(bits[0]);
    }
    const bytes = [...query.bytes.values()];
    const inputs = bytes.map((byte) => blaster.blast(variable(byte.variable), Infinity)!);
    bytes.forEach((byte, i) => {
      inputs[i].forEach((bit, position) => solver.prefer(bit ^ ((byte.value >> position) & 1) ^ 1));
      if (byte.domain.size < 256) assumptions.push(this.inDomain(blaster, byte, inputs[i]));
    });

    const cone = circuit.cone(assumptions);
    const deadline = performance.now() + this.patience.queryTime / 2;
    const isSatisfiable = solver.solve(
      assumptions,
      cone,
      (conflicts) =>
        conflicts === 0 || (conflicts < MOST_CONFLICTS && performance.now() < deadline && !this.patience.shouldStop()),
    );
    this.spent(
      cone.length * VISIT_WORK +
        (solver.variableCount - gatesBefore) * GATE_WORK +
        (solver.learned - learnedBefore) * CONFLICT_WORK,
    );
    // Old gates and learned clauses slow every query, so they go once they outweigh the current one.
    if (solver.variableCount > cone.length * 8 + 4000 || solver.learned > 10_000) this.restart();
    if (!isSatisfiable) return isSatisfiable === false ? 'unsat' : 'unknown';

    const model: Model = new Map();
    bytes.forEach((byte, i) => {
      model.set(
        byte.variable,
        inputs[i].reduceRight((value, bit) => value * 2 + (solver.isTrue(bit) ? 1 : 0), 0),
      );
    });
    return model;
  }

  private restart(): void {
    this.blaster = undefined;
    this.domains = new Map();
  }

  private inDomain(blaster: BitBlaster, { variable: index, domain }: InputByte, bits: Literal[]): Literal {
    const known = this.domains.get(domain) ?? new Map<number, Literal>();
    this.domains.set(domain, known);
    if (!known.has(index))
      known.set(
        index,
        blaster.select(bits, 256, (byte) => (domain.has(byte) ? TRUE : FALSE)),
      );
    return known.get(index)!;
  }
}
