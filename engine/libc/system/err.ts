// <err.h>: a message on the standard error, and for some an exit.
import type { Model } from '../../exec/call';
import { errorText, getErrno } from '../errno';
import { argumentsAfter, readFormat } from '../format';
import { exit } from '../process';
import { output, STDERR } from '../streams';
import { bytesOfText } from '../text';

function complaint(name: string): Model {
  const exits = name.includes('err');
  const format = exits ? 1 : 0;
  return (call) => {
    const pieces = call.isNull(format) ? [] : readFormat(call, format, argumentsAfter(call, format, name[0] === 'v'));
    const reason = name.endsWith('x') ? '' : `${pieces.length > 0 ? ': ' : ''}${errorText(call, getErrno(call))}`;
    output(call, STDERR, [...pieces, { kind: 'bytes', bytes: bytesOfText(`${reason}\n`) }]);
    return exits ? exit(call, call.int(0)) : 0;
  };
}

export const errModels: Record<string, Model> = Object.fromEntries(
  ['err', 'errx', 'warn', 'warnx'].flatMap((name) => [name, `v${name}`]).map((name) => [name, complaint(name)]),
);
