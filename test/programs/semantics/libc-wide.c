#define _GNU_SOURCE
#include "opaque.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>
#include <wctype.h>

static int sign(int n) { return (n > 0) - (n < 0); }
static int place(const wchar_t *found, const wchar_t *start) { return found ? found - start : -1; }
static wchar_t buffer[12];

static void dump(long result) {
  printf("%ld:", result);
  for (int i = 0; i < COUNT(buffer); i++) printf(" %x", buffer[i]);
  putchar('\n');
  wmemset(buffer, IN(0x263a), COUNT(buffer));
  wcscpy(buffer, L"xy");
}
#define DUMP(x) dump(place(x, buffer))

int main(void) {
  wchar_t text[] = {'a', IN(0x100), ',', IN('B'), 0x100, IN(0), 0}, negative[] = {-1, 0}, *rest;
  SHOW(wcslen(text)), SHOW(wcsnlen(text, IN(2)));
  DUMP(wcscpy(buffer, text)), DUMP(wcpcpy(buffer, text)), DUMP(wcscat(buffer, text)), DUMP(wcsncat(buffer, text, IN(2)));
  DUMP(wcsncpy(buffer, text, IN(8))), DUMP(wcpncpy(buffer, text, 3)), DUMP(wmempcpy(buffer, text, IN(3)));
  DUMP(wmemmove(buffer + 1, buffer, 4)), DUMP(wmemset(buffer + 1, 0x10203, IN(2))), dump(wcsxfrm(buffer, text, 9));
  SHOW(sign(wcscmp(text, L"a\xff"))), SHOW(sign(wcscmp(negative, text))), SHOW(sign(wcsncmp(text, L"a\x100z", 2)));
  SHOW(sign(wcscasecmp(text + 3, L"b\x100"))), SHOW(sign(wmemcmp(text, L"a\x101", 2)));
  SHOW(place(wcschr(text, 0x100), text)), SHOW(place(wcsrchr(text, 0x100), text)), SHOW(place(wcschr(text, 0x200), text));
  SHOW(place(wcsstr(text, L"B\x100"), text)), SHOW(place(wcspbrk(text, L"B,"), text)), SHOW(place(wmemchr(text, 0, 7), text));
  SHOW(wcsspn(text, L"\x100" "a")), SHOW(wcscspn(text, L"B"));
  wchar_t *copy = wcsdup(text);
  for (wchar_t *token = wcstok(copy, L",", &rest); token; token = wcstok(NULL, L",", &rest)) SHOW(place(token, copy));
  free(copy);

  wchar_t number[] = {' ', '-', IN('4'), '2', 0x131, 0};
  SHOW(wcstol(number, &rest, 10)), SHOW(rest - number), SHOW_FLOAT(wcstod(L"2.5e1", NULL));
  dump(swprintf(buffer, 12, L"\x3b1%d%.2ls%s%lc", IN(42), text, "n", 0x3b2));
  SHOW(swprintf(buffer, IN(3), L"%d", 1234));

  wint_t samples[] = {'a', 'Z', '7', ' ', '!', 0x7f, 0x161, WEOF};
  for (int i = 0; i < COUNT(samples); i++) {
    wint_t c = IN(samples[i]);
    printf("%d%d%d%d%d %x %x %x %d\n", !!iswalpha(c), !!iswdigit(c), !!iswspace(c), !!iswpunct(c),
           !!iswctype(c, wctype("upper")), towlower(c), towupper(c), towctrans(c, wctrans("toupper")), wctob(c));
  }

  char bytes[8] = {'h', IN('i')}, out[8] = ".......";
  const char *from = bytes;
  const wchar_t *wide = text;
  mbstate_t state = {0};
  SHOW(MB_CUR_MAX), SHOW(btowc(IN('a'))), SHOW(btowc(EOF) == WEOF), SHOW(!!mbsinit(&state));
  SHOW(mblen(bytes, 2)), SHOW(mblen("", 1)), SHOW(mbrlen(bytes, 0, &state)), SHOW(mbtowc(NULL, NULL, 0));
  dump(mbtowc(buffer, bytes + 1, 1)), dump(mbrtowc(buffer, bytes + 2, 1, &state)), dump(mbrtowc(buffer, "\xe9", 1, &state));
  dump(mbstowcs(buffer, bytes, 8)), dump(mbstowcs(buffer, bytes, IN(1))), SHOW(mbstowcs(NULL, bytes, 0));
  dump(mbsrtowcs(buffer, &from, 1, &state)), SHOW(from - bytes), dump(mbsrtowcs(buffer, &from, 5, &state)), SHOW(!from);
  SHOW(wctomb(out, IN('q'))), SHOW(wcrtomb(out + 1, 0x100, &state)), SHOW(errno == EILSEQ), puts(out);
  SHOW(wcstombs(out, L"abc", 2)), puts(out), SHOW(wcstombs(out, L"abc", 8)), puts(out);
  SHOW(wcsrtombs(out, &wide, 8, &state)), SHOW(wide - text);
}
