import { CATALOGUE, cweAddress, isKind } from '../../engine/findings/catalogue';
import { InputError } from '../../engine/support/errors';
import { print, printable, STDOUT } from './output';

const USAGE = `Usage: forklight explain KIND

Says what a kind of finding means, with an example. The kinds are:

${Object.entries(CATALOGUE)
  .map(([kind, { title }]) => `  ${kind.padEnd(22)}${title}`)
  .join('\n')}
`;

function wrapped(text: string): string {
  return text.replace(/(.{1,80})(?: |$)/g, '$1\n');
}

export function explainCommand(args: string[]): number {
  const [kind = '--help'] = args;
  if (kind === '--help' || kind === '-h') return (print(STDOUT, USAGE), 0);
  if (args.length > 1) throw new InputError(`Name one kind.\n\n${USAGE.trimEnd()}`);
  if (!isKind(kind)) throw new InputError(`There is no kind "${printable(kind)}".\n\n${USAGE.trimEnd()}`);
  const { title, cwe, explanation, example } = CATALOGUE[kind];
  const indented = example.replace(/^(?=.)/gm, '    ');
  print(STDOUT, `${kind}: ${title}\n\n${wrapped(explanation)}\n${indented}\n\nCWE-${cwe}: ${cweAddress(cwe)}\n`);
  return 0;
}
