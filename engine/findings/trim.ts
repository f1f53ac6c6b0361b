// Cuts what a fault does not need out of its streams, arguments and environment. The solver cannot: it must stay on one path,
// and a path fixes how much was read.
import type { State } from '../exec/state';
import type { Witness } from './finding';
import type { Proof } from './replay';

const TIME_ALLOWED = 60;

/** `reproduce` gives the path of a witness if it ends in the same fault. */
export function trim(proof: Proof, reproduce: (witness: Witness, deadline: number) => State | undefined): Proof {
  const deadline = performance.now() + TIME_ALLOWED;
  const accepts = (change: Partial<Witness>): boolean => {
    const witness = { ...proof.witness, ...change };
    const replayed = performance.now() < deadline ? reproduce(witness, deadline) : undefined;
    if (replayed) proof = { witness, replayed };
    return replayed !== undefined;
  };
  const cut = (text: string, unit: number, withText: (text: string) => Partial<Witness>): void => {
    for (let size = unit * 2 ** Math.floor(Math.log2(text.length / unit)); size >= unit; size /= 2) {
      for (let end = text.length; end > 0 && performance.now() < deadline; end -= size) {
        const shorter = text.slice(0, Math.max(end - size, 0)) + text.slice(end);
        if (accepts(withText(shorter))) text = shorter;
      }
    }
  };
  for (let i = proof.witness.args.length - 1; i >= 0; i--) accepts({ args: proof.witness.args.toSpliced(i, 1) });
  cut(proof.witness.stdinHex, 2, (stdinHex) => ({ stdinHex }));
  proof.witness.args.forEach((text, i) => cut(text, 1, (shorter) => ({ args: proof.witness.args.with(i, shorter) })));
  for (const [field, unit] of [
    ['filesHex', 2],
    ['env', 1],
  ] as const) {
    for (const [name, text] of Object.entries(proof.witness[field]))
      cut(text, unit, (shorter) => ({ [field]: { ...proof.witness[field], [name]: shorter } }));
  }
  return proof;
}
