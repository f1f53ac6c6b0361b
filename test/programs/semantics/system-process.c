/* Options, the environment, the locale and the calendar. */
#define _GNU_SOURCE
#include <getopt.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int flag;
static const struct option OPTIONS[] = {
    {"verbose", no_argument, &flag, 7}, {"version", no_argument, NULL, 'V'}, {"name", required_argument, NULL, 'n'},
    {"colour", optional_argument, NULL, 'c'}, {NULL, 0, NULL, 0},
};

static void parse(int style, const char *letters, const char *line) {
  char text[100], *argv[20] = {"program"};
  int argc = 1;
  for (char *word = strtok(strcpy(text, line), " "); word; word = strtok(NULL, " ")) argv[argc++] = word;
  optind = opterr = flag = 0;
  for (int c = 0; c != -1;) {
    int index = -1;
    c = style == 0 ? getopt(argc, argv, letters)
                   : (style == 1 ? getopt_long : getopt_long_only)(argc, argv, letters, OPTIONS, &index);
    printf("%d(%d %s %d %d) ", c, optind, optarg ? optarg : "-", c == '?' || c == ':' ? optopt : 0, index);
  }
  for (int i = 1; i < argc; i++) printf("%s ", argv[i]);
  printf("%d\n", flag);
}

static void options(void) {
  const char *letters[] = {"abn:c::", "+an:", "-an:", ":an:"};
  const char *lines[] = {
      "x -ab y -n 1 z -n2 -c -c3", "-a - -z -- -b x", "x y -- -a", "x -an", "--verb x --ver --name=a --name b --col",
      "--colour=red --version=1 --other -name c -a -ve --name",
  };
  for (int style = 0; style < 3; style++)
    for (int i = 0; i < 4; i++)
      for (int j = 0; j < 6; j++) parse(style, letters[i], lines[j]);
}

static void environment(void) {
  static char entry[] = "FORKLIGHT_B=two";
  setenv("FORKLIGHT_A", "one", 1);
  setenv("FORKLIGHT_A", "other", 0);
  putenv(entry);
  entry[12] = 'T';
  printf("%s %s %d\n", getenv("FORKLIGHT_A"), getenv("FORKLIGHT_B"), setenv("A=B", "", 1));
  unsetenv("FORKLIGHT_A");
  printf("%d\n", getenv("FORKLIGHT_A") == NULL);
  struct lconv *numbers = localeconv();
  printf("%s [%s] [%s] %d\n", setlocale(LC_ALL, "POSIX"), numbers->decimal_point, numbers->thousands_sep, numbers->frac_digits);
}

static void calendar(void) {
  const time_t times[] = {0, -86401, 951782400, 1609459200, 1735603199, 4102444800};
  char text[200];
  for (int i = 0; i < 6; i++) {
    struct tm date;
    gmtime_r(&times[i], &date);
    size_t length = strftime(text, sizeof text, "%A %B %c %C %D %F %G %g %I %j %r %U %u %V %W %w %-d %z %%", &date);
    printf("%zu %s %zu %s", length, text, strftime(text + 150, 4, "%Y", &date), asctime(gmtime(&times[i])));
    date.tm_mon += 14;
    date.tm_mday -= 45;
    time_t moved = timegm(&date);
    printf("%.1f %d %d %d\n", difftime(moved, times[i]), date.tm_mday, date.tm_wday, date.tm_yday);
  }
}

int main(void) {
  options();
  environment();
  calendar();
  printf("%d\n", rand());
  srand(4000000000u);
  for (int i = 0; i < 40; i++) printf("%d ", rand());
  return 0;
}
