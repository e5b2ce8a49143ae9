// Writes 40 MB through an ofstream, and prints when it began and ended, in seconds.
#include <chrono>
#include <cstdio>
#include <fstream>
#include <string>

static double now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

int main() {
  double began = now();
  std::ofstream out("out");
  for (int i = 0; i < 200; i++) out << i << std::string(200000, 'x') << '\n';
  out.close();
  std::printf("%.6f %.6f\n", began, now());
}
