import type { Int } from '../expr/term';
import type { Call, Model } from '../exec/call';
import { ite } from '../expr/build';
import { equal } from '../expr/compare';
import type { Pointer } from '../memory/value';
import { threadObject } from './threads/storage';

export const ENOENT = 2;
export const EBADF = 9;
export const ENOMEM = 12;
export const EACCES = 13;
export const EEXIST = 17;
export const ENODEV = 19;
export const ENOTDIR = 20;
export const EISDIR = 21;
export const EINVAL = 22;
export const ENOTTY = 25;
export const ESPIPE = 29;
export const ERANGE = 34;

const MESSAGES = new Map([
  [0, 'Success'],
  [ENOENT, 'No such file or directory'],
  [EBADF, 'Bad file descriptor'],
  [ENOMEM, 'Cannot allocate memory'],
  [EACCES, 'Permission denied'],
  [EEXIST, 'File exists'],
  [ENODEV, 'No such device'],
  [ENOTDIR, 'Not a directory'],
  [EISDIR, 'Is a directory'],
  [ENOTTY, 'Inappropriate ioctl for device'],
  [ESPIPE, 'Illegal seek'],
  [EINVAL, 'Invalid argument'],
  [33, 'Numerical argument out of domain'],
  [ERANGE, 'Numerical result out of range'],
]);

/** The message for an error number. It forks once for each message that the number can have. */
export function errorText(call: Call, number: Int): string {
  return [...MESSAGES].find(([known]) => call.decide(equal(32, number, known)))?.[1] ?? 'Unknown error';
}

function errno(call: Call): Pointer {
  return threadObject(call, 'errno', 4);
}

export function getErrno(call: Call): Int {
  return call.view.read(errno(call), 4) as Int;
}

export function setErrno(call: Call, value: number, when: Int = 1): void {
  if (when !== 0) call.later(() => call.view.write(errno(call), 4, ite(32, when, value, getErrno(call))));
}

/** Sets `errno`, and gives the -1 that goes with it. */
export function failWith(call: Call, value: number): number {
  setErrno(call, value);
  return -1;
}

export const errnoModels: Record<string, Model> = { __errno_location: errno, __error: errno, _errno: errno };
