#include "opaque.h"
#include <stdio.h>
#include <wchar.h>

int main(void) {
  int count = wprintf(L"[%4d][%-6ls][%s][%lc][%.1f]\n", IN(42), L"wide", "narrow", IN(L'c'), 2.5);
  fwprintf(stdout, L"%d \x4e16\n", count);
  fputws(L"line", stdout);
  return putwchar(IN(L'\n'));
}
