// <wchar.h> and <wctype.h>, in the C locale.
import { and, ite, resize } from '../expr/build';
import { any, equal } from '../expr/compare';
import type { Int } from '../expr/term';
import { mostBytes } from '../exec/bulk';
import type { Call, Model } from '../exec/call';
import { rangeArgument } from '../exec/ops/intrinsic-models';
import { CLASS_NAMES, isInClass, toLower, toUpper } from './ctype';
import { multibyteModels } from './multibyte';
import { toFloat, toInteger } from './stdlib';
import { type StringModel, tokenize, TWINNED } from './string';
import { StringCall } from './string-call';
import { knownText, wideUnit } from './text';
import { widePrintfModels } from './wide-printf';

/** Where `wchar_t` is unsigned. */
const UNSIGNED_TARGETS = /windows|mingw|^(aarch64|arm|thumb)(?!.*apple)/;

function widened(model: StringModel): Model {
  return (call) =>
    model(new StringCall(call, wideUnit(call), !UNSIGNED_TARGETS.test(call.state.machine.image.layout.triple)), call);
}

const wmemset: StringModel = (strings, call) => {
  const size = call.simplify(strings.bytes(call.size(2)));
  const target = rangeArgument(call, 0, size, true);
  const length = target ? Math.floor(mostBytes(call, size, target) / strings.unit) : 0;
  if (target) strings.write(new Array<Int>(length).fill(strings.character()), call.size(2), target);
  return call.args[0];
};

const MAPPINGS = ['tolower', 'toupper'];
const truth = (condition: Int): Int => resize(condition, 1, 32, false);

export const wideModels: Record<string, Model> = {
  ...Object.fromEntries(
    Object.entries(TWINNED).map(([name, model]) => [
      name.replace(/^mem/, 'wmem').replace(/^str/, 'wcs').replace(/^stp/, 'wcp'),
      widened(model),
    ]),
  ),
  wmemset: widened(wmemset),
  wcstok: widened(tokenize),
  wcstol: toInteger(true, true),
  wcstoll: toInteger(true, true),
  wcstoimax: toInteger(true, true),
  wcstoul: toInteger(false, true),
  wcstoull: toInteger(false, true),
  wcstoumax: toInteger(false, true),
  wcstof: toFloat(true, true),
  wcstod: toFloat(true, true),
  wcstold: toFloat(true, true),
  ...Object.fromEntries(
    CLASS_NAMES.map((name) => [`isw${name}`, (call: Call) => truth(isInClass(name, 32, call.int(0)))]),
  ),
  towlower: (call) => toLower(32, call.int(0)),
  towupper: (call) => toUpper(32, call.int(0)),
  // A class or a mapping is its place in the list, counted from 1.
  wctype: (call) => (CLASS_NAMES as string[]).indexOf(knownText(call, 0)) + 1,
  iswctype: (call) =>
    truth(any(CLASS_NAMES.map((name, i) => and(equal(32, call.int(1), i + 1), isInClass(name, 32, call.int(0)))))),
  wctrans: (call) => MAPPINGS.indexOf(knownText(call, 0)) + 1,
  towctrans: (call) =>
    [toLower, toUpper].reduce(
      (rest, map, i) => ite(32, equal(32, call.int(1), i + 1), map(32, call.int(0)), rest),
      call.int(0),
    ),
  ...multibyteModels,
  ...widePrintfModels,
};
