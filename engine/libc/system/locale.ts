// <locale.h>. The C locale is the only one installed.
import { equal } from '../../expr/compare';
import type { Model } from '../../exec/call';
import { libraryObject, libraryString } from '../objects';
import { bytesOfText } from '../text';
import { isSameText, pathArgument } from './paths';

/** Every platform's `struct lconv` starts with ten strings, and goes on with at most 14 characters. */
const STRINGS = 10;
const CHARACTERS = 14;
const CHAR_MAX = 127;

export const localeModels: Record<string, Model> = {
  setlocale: (call) => {
    call.int(0);
    if (call.isNull(1)) return libraryString(call, 'C');
    const name = pathArgument(call, 1);
    if (call.decide(equal(8, name[0] ?? 0, 0))) return libraryString(call, 'C');
    if (['C', 'POSIX'].some((known) => call.decide(isSameText(name, bytesOfText(known)))))
      return libraryString(call, 'C');
    call.state.machine.limit(call.site, 'a locale other than "C" was taken to be missing');
    return 0;
  },
  localeconv: (call) => {
    const size = call.width / 8;
    const [point, empty] = [libraryString(call, '.'), libraryString(call, '')];
    return libraryObject(call, 'localeconv()', STRINGS * size + 16, (contents) => {
      for (let i = 0; i < STRINGS; i++) contents.set(i * size, size, i === 0 ? point : empty);
      for (let i = 0; i < CHARACTERS; i++) contents.set(STRINGS * size + i, 1, CHAR_MAX);
    });
  },
};
