static int depth(unsigned n) {
  return depth(n + 1) & 1; // error stack-exhaustion: Overflows the 8 MB stack in nested calls to depth
}

int main(void) {
  return depth(0);
}
