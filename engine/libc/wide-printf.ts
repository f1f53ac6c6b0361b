// Wide output. Streams have no orientation here, so it mixes freely with narrow output.
import { multiply, resize } from '../expr/build';
import { atMost } from '../expr/compare';
import type { Int } from '../expr/term';
import type { Call, Model } from '../exec/call';
import { argumentsAfter, forking, type Piece, PLAIN_FIELD, readFormat, render } from './format';
import { print } from './printf';
import { descriptorOf, STDOUT } from './streams';
import { narrowed, readText, wideUnit, writeBytes } from './text';

function narrowedPiece(piece: Piece): Piece {
  if (piece.kind === 'bytes') return { ...piece, bytes: piece.bytes.map(narrowed) };
  return piece.kind === 'text' ? { ...piece, text: { ...piece.text, bytes: piece.text.bytes.map(narrowed) } } : piece;
}

function printWide(call: Call, descriptor: number, pieces: Piece[]): Int {
  return print(call, descriptor, pieces.map(narrowedPiece));
}

/** Unlike `snprintf`, it fails if the text does not fit. It still writes what does, and a zero. */
function printTo(call: Call, pieces: Piece[]): Int {
  const { width } = call;
  const unit = wideUnit(call);
  const characters = render(pieces, forking(call)).map((each) =>
    typeof each === 'object' ? resize(each, each.width, unit * 8, false) : each,
  );
  const fits = !call.decide(atMost(width, call.size(1), characters.length, false));
  const count = fits ? characters.length + 1 : Number(call.concretize(call.size(1)));
  writeBytes(call, 0, [...characters.slice(0, count - 1), 0], multiply(width, count, unit), undefined, unit);
  return fits ? characters.length : -1;
}

function formatter(name: string, format: number, use: (call: Call, pieces: Piece[]) => Int): Record<string, Model> {
  const model =
    (isList: boolean): Model =>
    (call) =>
      use(call, readFormat(call, format, argumentsAfter(call, format, isList), wideUnit(call)));
  return { [name]: model(false), [`v${name}`]: model(true) };
}

function putCharacter(call: Call, descriptor: number): Int {
  return printWide(call, descriptor, [{ kind: 'bytes', bytes: [call.int(0)] }]) === -1 ? -1 : call.int(0);
}

export const widePrintfModels: Record<string, Model> = {
  ...formatter('wprintf', 0, (call, pieces) => printWide(call, STDOUT, pieces)),
  ...formatter('fwprintf', 1, (call, pieces) => printWide(call, descriptorOf(call, 0), pieces)),
  ...formatter('swprintf', 2, printTo),
  putwchar: (call) => putCharacter(call, STDOUT),
  putwc: (call) => putCharacter(call, descriptorOf(call, 1)),
  fputwc: (call) => putCharacter(call, descriptorOf(call, 1)),
  fputws: (call) => {
    const text = readText(call, 0, undefined, undefined, wideUnit(call));
    return printWide(call, descriptorOf(call, 1), [{ kind: 'text', field: PLAIN_FIELD, text }]) === -1 ? -1 : 1;
  },
};
