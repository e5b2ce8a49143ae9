/* weft-sampler: the sampler on its own, for `weft doctor`, the tests and the benchmark. */
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "counters/sampler.h"

static const char USAGE[] =
    "Example: sleep 10 | weft-sampler node.counters\n"
    "Usage: weft-sampler [--root DIR] [--counters SET|FILE] [--period-ms N] [--host NAME] OUTPUT\n"
    "Samples until its input ends. Prints a line after the first sample, and takes one more and\n"
    "prints a line for each line of input.\n";

static const struct option OPTIONS[] = {{"root", required_argument, NULL, 'r'},
                                        {"counters", required_argument, NULL, 'c'},
                                        {"period-ms", required_argument, NULL, 'p'},
                                        {"host", required_argument, NULL, 'h'},
                                        {0}};

static int usage(void) {
  fputs(USAGE, stderr);
  return 2;
}

static void acknowledge(void) {
  puts("sampled");
  fflush(stdout);
}

int main(int argc, char **argv) {
  char host[256] = "";
  gethostname(host, sizeof host - 1);
  struct sampler_options options = {.host = host, .root = "/", .counters = "default"};
  int period_ms = 100;
  for (int option; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
    if (option == '?') return usage();
    if (option == 'r') options.root = optarg;
    if (option == 'c') options.counters = optarg;
    if (option == 'p') period_ms = atoi(optarg);
    if (option == 'h') options.host = optarg;
  }
  if (optind != argc - 1 || period_ms < 1) return usage();
  options.output = argv[optind];
  options.period_ns = period_ms * INT64_C(1000000);

  struct sampler *sampler = sampler_start(&options);
  if (!sampler) {
    fprintf(stderr, "weft-sampler: cannot sample into %s: %s\n", options.output,
            errno ? strerror(errno) : "no counter is selected");
    return 1;
  }
  acknowledge();
  for (int c; (c = getchar()) != EOF;) {
    if (c != '\n') continue;
    sampler_poke(sampler);
    acknowledge();
  }
  sampler_stop(sampler);
  return 0;
}
