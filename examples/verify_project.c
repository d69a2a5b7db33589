/* Verifies a project and prints the report.
 *
 *   example_verify_project [PROJECT [ARTIFACTS]]
 *
 * With no arguments it verifies examples/soup, and keeps the evidence in a folder that it then removes. */
#define _XOPEN_SOURCE 700 /* NOLINT(bugprone-reserved-identifier): for mkdtemp and nftw */
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

#include <warrant/c/project.h>

static int verify(const char* project, const char* artifacts) {
  const warrant_project_verify_options options = {.struct_size = sizeof options, .artifacts = artifacts};
  warrant_report* report = NULL;
  warrant_error* error = NULL;
  if (warrant_project_verify(project, &options, &report, &error) != WARRANT_OK) {
    fputs(warrant_error_message(error), stderr);
    warrant_error_free(error);
    return 2;
  }
  puts(warrant_report_json(report));
  const int exit_code = warrant_report_exit_code(report);
  warrant_report_free(report);
  return exit_code;
}

static int remove_entry(const char* path, const struct stat* status, int kind, struct FTW* place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

int main(int count, char** arguments) {
  if (count > 1) return verify(arguments[1], count > 2 ? arguments[2] : NULL);

  char scratch[] = "/tmp/warrant-example-XXXXXX";
  if (mkdtemp(scratch) == NULL) return 2;
  const int exit_code = verify("examples/soup", scratch);
  nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  return exit_code;
}
