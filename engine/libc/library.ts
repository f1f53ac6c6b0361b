import type { Model } from '../exec/call';
import type { Library } from '../exec/image';
import { intrinsicName } from '../exec/ops/intrinsics';
import { namedOrigin } from '../memory/object';
import { complexModels } from './complex';
import { ctypeModels } from './ctype';
import { errnoModels } from './errno';
import { heapModels } from './heap';
import { kleeModels } from './klee';
import { mathModels } from './math';
import { printfModels } from './printf';
import { processModels } from './process';
import { scanfModels } from './scanf';
import { stdioModels } from './stdio';
import { stdlibModels } from './stdlib';
import { FILE_SIZE, Stream } from './streams';
import { stringModels } from './string';
import { GETOPT_VARIABLES } from './system/getopt';
import { systemModels } from './system/models';
import { threading, threadModels } from './threads/models';
import { assembly, unknownFunction } from './unknown';
import { wideModels } from './wide';

const HEADERS = [
  complexModels,
  ctypeModels,
  errnoModels,
  heapModels,
  kleeModels,
  mathModels,
  printfModels,
  processModels,
  scanfModels,
  stdioModels,
  stdlibModels,
  stringModels,
  systemModels,
  threadModels,
  wideModels,
];

/** A function's name without what a platform's headers add to it. */
function plainName(name: string): string {
  const intrinsic = intrinsicName(name);
  if (intrinsic) return `llvm.${intrinsic}`;
  const unmangled = name.charCodeAt(0) === 1 ? name.slice(2) : name;
  // These fortified functions only add a last argument.
  const fortified = /^__((?:mem|st[rp])[a-z]+)_chk$/.exec(unmangled)?.[1];
  return fortified ?? unmangled.replace(/^__(isoc\d\d|mingw)_|^_(?=strdup|read$|write$)|_unlocked$|\$\w+$/g, '');
}

/** Windows puts an underscore before POSIX names, and both it and glibc mark 64-bit offsets and times. */
const SYSTEM_ALIAS = /^_[a-z]|64$|64_r$/;

function modelNamed(name: string): Model | undefined {
  return HEADERS.find((models) => Object.hasOwn(models, name))?.[name];
}

/** The C library, as models that act on an in-memory world. */
export const library: Library = {
  model(name) {
    const plain = plainName(name);
    return (
      modelNamed(plain) ??
      (SYSTEM_ALIAS.test(plain) ? modelNamed(plain.replace(/^_|i?64(i32)?(?=(_[rs])?$)/g, '')) : undefined)
    );
  },
  unknownFunction,
  assembly,
  threading,
  variable(name, define) {
    if (Object.hasOwn(GETOPT_VARIABLES, name)) return GETOPT_VARIABLES[name];
    // Like the third parameter of `main`, it lists nothing.
    if (/^_{0,2}environ$/.test(name)) return define(namedOrigin('environ'), 8);
    const descriptor = ['stdin', 'stdout', 'stderr'].findIndex((stream) => name === stream || name === `__${stream}p`);
    return descriptor < 0 ? undefined : define(new Stream(descriptor), FILE_SIZE);
  },
};
