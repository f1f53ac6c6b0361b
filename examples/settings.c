/* Reads lines such as "volume=7" from standard input, and prints the settings. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SETTINGS 8
#define MAX_KEY 8

struct setting {
  char key[MAX_KEY];
  int value;
};

struct table {
  struct setting items[MAX_SETTINGS];
  int count;
};

static char *skip_spaces(char *text) {
  while (*text == ' ' || *text == '\t')
    text++;
  return text;
}

static int is_comment(const char *line) {
  return line[0] == '#' || line[0] == '\n' || line[0] == '\0';
}

/* Returns the length of the key at the start of the text. */
static size_t key_length(const char *text) {
  size_t length = 0;
  while (isalpha((unsigned char)text[length]))
    length++;
  return length;
}

static struct setting *find(struct table *table, const char *key) {
  for (int i = 0; i < table->count; i++) {
    if (strcmp(table->items[i].key, key) == 0)
      return &table->items[i];
  }
  return NULL;
}

static int store(struct table *table, const char *key, int value) {
  struct setting *setting = find(table, key);
  if (setting == NULL) {
    if (table->count == MAX_SETTINGS)
      return -1;
    setting = &table->items[table->count++];
    strcpy(setting->key, key);
  }
  setting->value = value;
  return 0;
}

static int parse_line(struct table *table, char *line) {
  char key[MAX_KEY];
  char *text = skip_spaces(line);
  if (is_comment(text))
    return 0;

  size_t length = key_length(text);
  if (length == 0 || length > MAX_KEY)
    return -1;
  memcpy(key, text, length);
  key[length] = '\0';

  text = skip_spaces(text + length);
  if (*text != '=')
    return -1;
  long value = strtol(text + 1, NULL, 10);
  if (value < 0 || value > 100)
    return -1;
  return store(table, key, (int)value);
}

static void print_table(const struct table *table) {
  for (int i = 0; i < table->count; i++) {
    const struct setting *setting = &table->items[i];
    printf("%-8s %3d\n", setting->key, setting->value);
  }
}

int main(void) {
  struct table table = {0};
  char line[64];
  int number = 0;

  while (fgets(line, sizeof line, stdin)) {
    number++;
    if (parse_line(&table, line) != 0) {
      fprintf(stderr, "line %d: not a setting\n", number);
      return EXIT_FAILURE;
    }
  }
  print_table(&table);
  return EXIT_SUCCESS;
}
