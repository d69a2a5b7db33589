/* host_c verify PROJECT, or host_c campaign PROJECT NAME --engine ENGINE: as the command does with --json. */
#include <stdio.h>
#include <string.h>

#include <warrant.h>

int main(int count, char** arguments) {
  warrant_report* report = NULL;
  warrant_error* error = NULL;
  if (count >= 3 && strcmp(arguments[1], "verify") == 0) {
    warrant_project_verify(arguments[2], NULL, &report, &error);
  } else if (count >= 6) {
    warrant_project_campaign_options options = {.struct_size = sizeof options};
    if (strcmp(arguments[5], "compiled") == 0) options.engine = WARRANT_ENGINE_COMPILED;
    warrant_project_run_campaign(arguments[2], arguments[3], &options, &report, &error);
  }
  puts(report != NULL ? warrant_report_json(report) : warrant_error_json(error));
  const int exit_code = warrant_report_exit_code(report);
  warrant_report_free(report);
  warrant_error_free(error);
  return exit_code;
}
