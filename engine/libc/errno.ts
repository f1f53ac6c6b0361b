import type { Int } from '../expr/term';
import type { Call, Model } from '../exec/call';
import { ite } from '../expr/build';
import type { Pointer } from '../memory/value';
import { libraryObject } from './objects';

export const EBADF = 9;
export const ENOMEM = 12;
export const EINVAL = 22;
export const ERANGE = 34;

function errno(call: Call): Pointer {
  return libraryObject(call, 'errno', 4);
}

export function getErrno(call: Call): Int {
  return call.view.read(errno(call), 4) as Int;
}

export function setErrno(call: Call, value: number, when: Int = 1): void {
  if (when !== 0) call.later(() => call.view.write(errno(call), 4, ite(32, when, value, getErrno(call))));
}

export const errnoModels: Record<string, Model> = { __errno_location: errno, __error: errno, _errno: errno };
