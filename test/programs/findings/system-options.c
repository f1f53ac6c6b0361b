#include <getopt.h>
#include <stdio.h>

static const struct option OPTIONS[] = {{"x", required_argument, NULL, 1}, {NULL, 0, NULL, 0}};

int main(int argc, char **argv) {
  if (argc != 2 || getopt_long(argc, argv, "", OPTIONS, NULL) != 1 || optarg[0] != 0) return 0;
  return argv[optind][0]; // error null-dereference: Reads argv[optind][0], but argv[optind] is NULL, when argv[1] = "--="
}
