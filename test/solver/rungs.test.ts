import { describe, expect, test } from 'vitest';
import { add, binary, float, joinBytes, multiply, not, resize } from '../../engine/expr/build';
import { compare, equal } from '../../engine/expr/compare';
import { evaluate } from '../../engine/expr/evaluate';
import { floatOperation } from '../../engine/expr/float';
import { DOUBLE, numberToBits } from '../../engine/expr/ieee';
import { Op } from '../../engine/expr/op';
import { variable } from '../../engine/expr/term';
import { ByteSet } from '../../engine/solver/byte-set';
import { Constraints, Variables } from '../../engine/solver/constraints';
import { GuessRung } from '../../engine/solver/guess';
import { IntervalRung } from '../../engine/solver/intervals';
import { OrderRung } from '../../engine/solver/order';
import { satisfies } from '../../engine/solver/query';
import { SatRung } from '../../engine/solver/sat';
import { Solver } from '../../engine/solver/solver';
import { Z3Rung } from '../../engine/solver/z3';
import { anyBytes, Dice, PATIENT, queryOf, TermMaker, z3 } from './terms';

const isTerm = (value) => typeof value === 'object';
const signed = (dice, condition) => (dice.below(2) ? condition : not(condition));
const several = (dice, most, make) => Array.from({ length: 1 + dice.below(most) }, make).filter(isTerm);

function domain(dice) {
  const [low, size, step] = [dice.byte(), 1 + dice.below(40), 1 + dice.below(3)];
  return dice.below(2)
    ? ByteSet.ALL
    : ByteSet.where((byte) => ((byte - low) & 255) < size && (byte - low) % step === 0);
}

function anyQuery(dice) {
  const maker = new TermMaker(dice, 3, [1, 8, 12, 16]);
  return queryOf(
    several(dice, 4, () => maker.term(1, 3).simple),
    [0, 1, 2].map(() => domain(dice)),
  );
}

function orderQuery(dice) {
  const size = dice.pick([1, 2]);
  const values = [0, 1, 2, 3].map((i) => joinBytes(Array.from({ length: size }, (_, j) => variable(i * size + j))));
  const ops = dice.pick([[Op.Slt], [Op.Ult], [Op.Slt, Op.Ult]]).concat(Op.Eq);
  const side = () => (dice.below(4) ? dice.pick(values) : dice.constant(size * 8));
  const constraints = several(dice, 9, () => signed(dice, compare(dice.pick(ops), size * 8, side(), side())));
  return queryOf(constraints, size === 1 ? values.map(() => domain(dice)) : anyBytes(8));
}

function digitQuery(dice) {
  const digit = () => add(32, resize(variable(dice.below(4)), 8, 32, true), -48);
  const number = () => add(32, multiply(32, digit(), 10), digit());
  const result = () => binary(dice.pick([Op.Add, Op.Sub, Op.Mul]), 32, number(), number());
  const constraints = several(dice, 3, () =>
    signed(dice, compare(dice.pick([Op.Eq, Op.Slt, Op.Ult]), 32, result(), dice.below(300))),
  );
  return queryOf(
    constraints,
    [0, 1, 2, 3].map(() => ByteSet.where((byte) => byte >= 48 && byte <= 57)),
  );
}

// The last column is the least share of the queries that the rung must answer itself.
describe.each([
  ['the order graph, on comparisons', () => new OrderRung(), orderQuery, 0.7],
  ['the order graph, on anything', () => new OrderRung(), anyQuery, 0.02],
  ['intervals, on parsed digits', () => new IntervalRung(), digitQuery, 0.7],
  ['intervals, on anything', () => ({ solve: (query) => new IntervalRung().solve(query) }), anyQuery, 0.5],
  ['SAT, on anything', () => new SatRung(PATIENT), anyQuery, 1],
  ['SAT, on parsed digits', () => new SatRung(PATIENT), digitQuery, 1],
])('%s', (name, makeRung, makeQuery, share) => {
  test('agrees with Z3', () => {
    const [dice, rung] = [new Dice(name.length), makeRung()];
    const answers = [];
    while (answers.length < 200) {
      const query = makeQuery(dice);
      if (query.constraints.length === 0) continue;
      const answer = rung.solve(query);
      answers.push(typeof answer === 'string' ? answer : 'sat');
      if (answer === 'unsat') expect(z3.solve(query)).toBe('unsat');
      else if (answer !== 'unknown') expect(satisfies(query, answer)).toBe(true);
    }
    expect(answers).toContain('sat');
    expect(answers).toContain('unsat');
    expect(answers.filter((answer) => answer !== 'unknown').length).toBeGreaterThanOrEqual(share * answers.length);
  });
});

test('guessing finds the floats on and just beside a constant, and rules nothing out', () => {
  const x = joinBytes(Array.from({ length: 8 }, (_, i) => variable(i)));
  const below = (a, b) => float(floatOperation('less', DOUBLE), a, b);
  const [low, high] = [37.5, 37.500000000001].map((value) => numberToBits(DOUBLE, value));
  for (const constraints of [
    [below(low, x), below(x, high)],
    [not(below(low, x)), not(below(x, low))],
  ]) {
    const query = queryOf(constraints, anyBytes(8));
    expect(satisfies(query, new GuessRung().solve(query))).toBe(true);
  }
  expect(new GuessRung().solve(queryOf([below(high, x), below(x, low)], anyBytes(8)))).toBe('unknown');
});

function freshConstraints(count) {
  const variables = new Variables();
  for (let i = 0; i < count; i++) variables.declare(0);
  return new Constraints(variables);
}

test('the whole ladder, with its model, domains and cache, splits each path as Z3 would', () => {
  const dice = new Dice(7);
  const solver = new Solver(PATIENT);
  const root = freshConstraints(4);
  const conditions = [1, 2, 4].flatMap((variables) =>
    Array.from({ length: 25 }, () => new TermMaker(dice, variables, [1, 8, 16]).term(1, 2).simple),
  );
  // Range checks on whole inputs have a shortcut of their own.
  const word = (first) => joinBytes([variable(first), variable(first + 1)]);
  for (let i = 0; i < 60; i++) {
    const sides = [word(dice.pick([0, 2])), dice.pick([dice.below(600) - 50, dice.constant(16)])];
    conditions.push(compare(dice.pick([Op.Slt, Op.Ult]), 16, ...(dice.below(2) ? sides : sides.reverse())));
  }
  for (let walk = 0; walk < 150; walk++) {
    const [constraints, path] = [root.fork(), []];
    for (const condition of several(dice, 12, () => dice.pick(conditions))) {
      const { whenTrue, whenFalse } = solver.split(constraints, condition);
      const sides = [
        [whenTrue, condition],
        [whenFalse, not(condition)],
      ];
      for (const [side, holds] of sides)
        if (!side) expect(z3.solve(queryOf([...path, holds], anyBytes(4)))).toBe('unsat');
      const [side, holds] = dice.pick(sides.filter(([groups]) => groups));
      constraints.adopt(side);
      path.push(holds);
      expect(path.map((each) => evaluate(each, constraints.model()))).not.toContain(0);
    }
  }
});

test('a query that Z3 cannot finish is undecided, not impossible, and Z3 works afterwards', () => {
  const [p, q] = [0, 8].map((first) =>
    resize(joinBytes(Array.from({ length: 8 }, (_, i) => variable(first + i))), 64, 128, false),
  );
  const factors = equal(128, multiply(128, p, q), 0xd4b7_58f3_0c2a_9e1fn * 0x7b3a_11c5_6e90_d2f7n);
  const impatient = { queryTime: 50, shouldStop: () => false };
  expect(new Solver(impatient, [new Z3Rung(impatient)]).split(freshConstraints(16), factors)).toMatchObject({
    whenTrue: undefined,
    undecided: true,
  });
  expect(z3.solve(queryOf([equal(8, multiply(8, variable(0), 3), 21)], anyBytes(1)))).toEqual(new Map([[0, 7]]));
});
