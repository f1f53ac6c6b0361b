import { expect, test } from 'vitest';
import { float, joinBytes } from '../../engine/expr/build';
import { overflows } from '../../engine/expr/compare';
import { unsigned, wrap } from '../../engine/expr/concrete';
import { evaluate, evaluateAll } from '../../engine/expr/evaluate';
import { floatOperation } from '../../engine/expr/float';
import { DOUBLE, EXTENDED, HALF, numberToBits, QUAD, SINGLE } from '../../engine/expr/ieee';
import { Op } from '../../engine/expr/op';
import { intern, variable } from '../../engine/expr/term';
import { postorder } from '../../engine/expr/walk';
import { anyBytes, Dice, differ, pinned, queryOf, TermMaker, z3 } from './terms';

const WIDE = [1, 8, 16, 32, 33, 53, 54, 64, 128];

/** Z3 must find that none of the pairs can differ. */
function expectEqualByZ3(pairs, domains) {
  const anyDiffers = pairs.map(([width, a, b]) => differ(width, a, b)).reduce((x, y) => intern(Op.Or, 1, x, y, 0, 0));
  expect(z3.solve(queryOf([anyDiffers], domains))).toBe('unsat');
}

test('Z3 proves each simplified term equal to the one that was asked for', () => {
  const maker = new TermMaker(new Dice(1), 2, [1, 5, 8, 12, 16]);
  for (let round = 0; round < 250; round++) {
    const width = maker.dice.pick([1, 1, 8, 12]);
    const { raw, simple } = maker.term(width, 3);
    expectEqualByZ3([[width, raw, simple]], anyBytes(2));
  }
});

test('evaluation agrees with Z3 at every width', () => {
  const maker = new TermMaker(new Dice(2), 3, WIDE);
  for (let round = 0; round < 60; round++) {
    const values = [0, 1, 2].map(() => maker.dice.byte());
    const terms = postorder(Array.from({ length: 8 }, () => maker.term(maker.dice.pick(WIDE), 3).raw));
    const results = evaluateAll(terms, (index) => values[index]);
    // A one-value domain is not substituted until Z3 has built the circuit, so the constants go in as terms.
    const constantOf = (value) => (typeof value === 'object' ? results[terms.indexOf(value)] : value);
    const pairs = terms.flatMap((term, i) => {
      if (term.op === Op.Variable || term.op === Op.Extract)
        return term.op === Op.Extract && term.a.op === Op.Variable ? [[term.width, term, results[i]]] : [];
      return [
        [
          term.width,
          intern(term.op, term.width, constantOf(term.a), constantOf(term.b), constantOf(term.c), term.n, term.data),
          results[i],
        ],
      ];
    });
    expectEqualByZ3(pairs, pinned(values));
  }
});

test('simplifying keeps the value, and every term stays within its bounds', () => {
  const maker = new TermMaker(new Dice(3), 3, WIDE);
  for (let round = 0; round < 12_000; round++) {
    const { raw, simple } = maker.term(maker.dice.pick(WIDE), 2 + maker.dice.below(3));
    const terms = postorder([raw, simple]);
    for (let sample = 0; sample < 4; sample++) {
      const values = [0, 1, 2].map(() => maker.dice.byte());
      const [expected, actual, ...results] = evaluateAll([raw, simple, ...terms], (index) => values[index]);
      const outside = terms.find(
        (term, i) => results[i] < term.low || results[i] > term.high || results[i] !== wrap(term.width, results[i]),
      );
      if (actual !== expected || outside)
        expect({ round, actual, outside: outside?.op }).toEqual({ round, actual: expected });
    }
  }
});

test('overflow tests agree with unbounded arithmetic', () => {
  const dice = new Dice(4);
  for (let round = 0; round < 3000; round++) {
    const [width, op, isSigned] = [dice.pick([8, 32, 64]), dice.pick([Op.Add, Op.Sub, Op.Mul]), dice.below(2) === 1];
    const [a, b] = [dice.constant(width), dice.constant(width)];
    const [x, y] = [a, b].map((value) => BigInt(isSigned ? value : unsigned(width, value)));
    const exact = op === Op.Add ? x + y : op === Op.Sub ? x - y : x * y;
    const input = joinBytes(Array.from({ length: width / 8 }, (_, i) => variable(i)));
    const actual = evaluate(overflows(op, width, input, b, isSigned), (i) =>
      Number((BigInt(a) >> BigInt(i * 8)) & 255n),
    );
    expect(actual).toBe(exact === (isSigned ? BigInt.asIntN : BigInt.asUintN)(width, exact) ? 0 : 1);
  }
});

test.each([HALF, SINGLE, DOUBLE, EXTENDED, QUAD])('$name arithmetic agrees with Z3', (format) => {
  const dice = new Dice(format.bits);
  const SPECIAL = [0, -0, 1, -1, 0.5, 2.5, -3.5, 0.1, 1e-7, 6e4, 1e-42, 3e38, 5e-324, 1e308, Infinity, -Infinity, NaN];
  const number = () =>
    numberToBits(format, dice.below(2) ? dice.pick(SPECIAL) : (dice.below(2e6) - 1e6) / (1 + dice.below(5000)));
  const names = ['add', 'sub', 'mul', 'div', 'sqrt', 'less', 'equal', 'floor', 'ceil', 'trunc', 'round', 'rint'];
  const cases = Array.from({ length: 20 }, () => [
    ...names.map((name) => [floatOperation(name, format), number(), number()]),
    [floatOperation('convert', format, dice.pick([HALF, SINGLE, DOUBLE, EXTENDED])), number(), 0],
    [floatOperation('toInteger', format, 32), number(), 0],
    [floatOperation(dice.pick(['fromSigned', 'fromUnsigned']), format, 64), dice.constant(64), 0],
  ]).flat();
  const pairs = cases.map(([operation, a, b]) => [
    operation.width,
    intern(Op.Float, operation.width, a, b, 0, 0, operation),
    float(operation, a, b),
  ]);
  expectEqualByZ3(pairs, anyBytes(1));
});
