import { resolve } from 'node:path';
import { asset } from '../assets';

const words = (text: string): string[] => text.trim().split(/\s+/);

/** For IR as text, with the debug information that messages and the debugger need. */
export const BASE_FLAGS = words(`
  -S -emit-llvm -o - -O0 -g -gcolumn-info -w
  -fno-caret-diagnostics -fno-color-diagnostics -fno-crash-diagnostics
  -Wno-error=implicit-function-declaration -Wno-error=implicit-int -Wno-error=int-conversion
  -Wno-error=incompatible-pointer-types -Wno-error=incompatible-function-pointer-types -Wno-error=return-type
`);

/**
 * At `-O0`, clang leaves out the body of a C99 `inline` function unless it must always be inlined. With no passes
 * run, it still is not. A few uses of the word reject the attribute, so a failure calls for a run without these.
 */
export const INLINE_FLAGS = [
  ...['inline', '__inline', '__inline__'].map((word) => `-D${word}=${word} __attribute__((__always_inline__))`),
  ...['-Xclang', '-disable-llvm-passes'],
];

export const INCLUDE_FLAGS = ['-I', asset('include')];

/** Keeps library calls as calls, and adds what plain IR cannot tell: scopes, signed shifts, inner arrays, casts. */
export function checkingFlags(userFlags: readonly string[]): string[] {
  const wraps = userFlags.includes('-fwrapv') || userFlags.includes('-fno-strict-overflow');
  const checks = [
    'array-bounds',
    'shift-exponent',
    'integer-divide-by-zero',
    'float-cast-overflow',
    'vla-bound',
    ...(wraps ? [] : ['shift-base', 'signed-integer-overflow']),
  ];
  return words(`
    -fno-discard-value-names -fno-builtin -ffp-contract=off
    -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=0 -D__NO_CTYPE -UNDEBUG
    -Xclang -disable-llvm-passes -Xclang -fsanitize-address-use-after-scope
    -fsanitize=${checks.join(',')} -fsanitize-trap=all ${wraps ? '-fwrapv' : ''}
  `);
}

const PATH_FLAG = /^(-I|-isystem|-iquote|-idirafter|-include|-isysroot|--sysroot=?)(.*)$/s;
const VALUE_FLAG = /^(-D|-U|-target$)(.*)$/s;
const PLAIN_FLAG =
  /^(-std=|--target=|-m(arch|cpu|float-abi|abi)=)[\w.+-]+$|^-(m32|m64|mthumb|ansi|pthread|nostdinc|ffreestanding)$|^-f(no-)?(wrapv|strict-overflow|(un)?signed-char|short-enums|short-wchar|gnu89-inline|ms-extensions|common)$/;

/**
 * The flags that only say how to read the source, with paths made absolute. A project's files must not be able
 * to make clang load a plugin or write a file.
 */
export function allowedFlags(flags: readonly string[], directory: string): string[] {
  const kept: string[] = [];
  for (let i = 0; i < flags.length; i++) {
    const flag = flags[i];
    const match = flag === '-include-pch' ? null : (PATH_FLAG.exec(flag) ?? VALUE_FLAG.exec(flag));
    if (match) {
      const value = match[2] || (flags[++i] ?? '');
      // An argument that starts with @ names a file of more flags.
      if (PATH_FLAG.test(flag)) kept.push(match[1].replace('=', ''), resolve(directory, value));
      else if (!value.startsWith('@')) kept.push(match[1], value);
    } else if (PLAIN_FLAG.test(flag)) kept.push(flag);
    else if (/^-(Xclang|Xpreprocessor|mllvm|o|MF|MT|MQ|include-pch)$/.test(flag)) i++;
  }
  return kept;
}
