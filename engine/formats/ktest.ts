/** KLEE's record of one test: its command line, and the bytes of each symbolic object. */
export interface KTest {
  args: readonly string[];
  objects: readonly { name: string; bytes: Uint8Array }[];
}

const VERSION = 3;

function number(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

function blob(bytes: Uint8Array): Uint8Array[] {
  return [number(bytes.length), bytes];
}

export function encodeKTest({ args, objects }: KTest): Buffer {
  return Buffer.concat([
    Buffer.from('KTEST'),
    number(VERSION),
    number(args.length),
    ...args.flatMap((argument) => blob(Buffer.from(argument))),
    // The count and length of symbolic arguments, which KLEE no longer uses.
    number(0),
    number(0),
    number(objects.length),
    ...objects.flatMap(({ name, bytes }) => [...blob(Buffer.from(name)), ...blob(bytes)]),
  ]);
}
