// Real code that we did not write: the JSON parser in Debian's libjsmn-dev.
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkJson } from '../support/cli';
import { scratch } from '../support/scratch';

const HEADER = '/usr/include/jsmn.h';

const HARNESS = `#include <klee/klee.h>
#include "jsmn.h"

int main(void) {
  char text[5];
  jsmntok_t tokens[2];
  jsmn_parser parser;
  klee_make_symbolic(text, sizeof text, "text");
  jsmn_init(&parser);
  int count = jsmn_parse(&parser, text, sizeof text, tokens, 2);
  for (int i = 0; i < count; i++) klee_assert(tokens[i].start <= tokens[i].end && tokens[i].end <= (int)sizeof text);
  return 0;
}`;

describe.skipIf(!existsSync(HEADER))('jsmn', () => {
  const checkWith = (header) =>
    checkJson(scratch({ 'harness.c': HARNESS, 'jsmn.h': header }), ['harness.c', '--max-time', '50']);

  test('raises no alarm on any input of five bytes', () => {
    expect(checkWith(readFileSync(HEADER))).toMatchObject({ status: 0, findings: [], complete: true });
  });

  test.each([
    [
      'parser->toknext >= num_tokens',
      'parser->toknext > num_tokens',
      'tok->start = tok->end = -1',
      /^Writes tokens\[2\], but tokens has 2 elements, when text = /,
    ],
    [
      "c == '\\\\' && parser->pos + 1 < len",
      "c == '\\\\'",
      'switch (js[parser->pos])',
      /^Reads text\[5\], but text has 5 elements, when text = ".*\\\\"$/,
    ],
  ])('finds a bug planted in "%s"', (original, planted, faultyLine, message) => {
    const header = readFileSync(HEADER, 'utf8').replace(original, planted);
    const { findings } = checkWith(header);
    expect(findings).toMatchObject([
      { kind: 'out-of-bounds', severity: 'error', file: 'jsmn.h', message: expect.stringMatching(message) },
    ]);
    expect(header.split('\n')[findings[0].line - 1]).toContain(faultyLine);
  });
});
