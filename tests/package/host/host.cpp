// The same as host.c, through the C++ API.
#include <cstdio>
#include <string_view>

#include <warrant/project/campaign.hpp>
#include <warrant/project/verify.hpp>

namespace {

template <class Report>
int present(const warrant::Result<Report>& report) {
  std::puts(warrant::to_json(report).c_str());
  return static_cast<int>(warrant::judgement_of(report));
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 3) return 2;
  const warrant::Project project = warrant::load_project(arguments[2]).value();
  if (std::string_view(arguments[1]) == "verify") return present(warrant::verify(project));
  if (count < 6) return 2;
  warrant::CampaignRequest request;
  request.name = arguments[3];
  request.options.backend = warrant::parse_backend(arguments[5]).value();
  return present(warrant::run_campaign(project, request));
}
