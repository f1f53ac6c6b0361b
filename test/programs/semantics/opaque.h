// IN(x) is x, hidden from the compiler. With SYMBOLIC defined it is also symbolic, with only one possible value.
#ifdef SYMBOLIC
void klee_make_symbolic(void *, __SIZE_TYPE__, const char *);
void klee_assume(__UINTPTR_TYPE__);

static void hide(void *address, int size) {
  static unsigned char key, has_key;
  if (!has_key) {
    klee_make_symbolic(&key, 1, "key");
    klee_assume((unsigned char)(key * key * 2 + key) == (unsigned char)(90 * 90 * 2 + 90));
    has_key = 1;
  }
  for (int i = 0; i < size; i++) ((unsigned char *)address)[i] ^= key ^ 90;
}
#else
static void hide(void *address, int size) {}
#endif

#define IN(x) ({ __auto_type hidden = (x); hide(&hidden, sizeof hidden); hidden; })
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define SHOW(x) printf("%s = %lld\n", #x, (long long)(x))
#define SHOW_FLOAT(x) printf("%s = %.17g\n", #x, (double)(x))
