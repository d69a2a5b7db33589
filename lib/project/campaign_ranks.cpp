#include <fstream>

#include <fmt/core.h>

#include <warrant/project/campaign.hpp>
#include <warrant/support/files.hpp>

#include "project/campaign_job.hpp"
#include "project/loader.hpp"

namespace warrant {
namespace {

// Each rank but the first sends: its errors, empty if there are none; then, if there are none, its tally, the pieces
// of its results, an empty message, and its errors in reading those.

void for_each_piece(const std::filesystem::path& file, const std::function<void(std::string_view)>& take) {
  constexpr std::streamsize piece_bytes = 1 << 20;
  std::ifstream stream(file, std::ios::binary);
  std::string piece(piece_bytes, '\0');
  while (stream.read(piece.data(), piece_bytes) || stream.gcount() > 0) {
    take({piece.data(), static_cast<std::size_t>(stream.gcount())});
  }
  if (!stream.eof()) fail("file", "cannot read this file", {file.string()});
}

/// What one rank has done.
struct Share {
  CampaignRun run;
  std::filesystem::path results;
};

Share run_share(const detail::CampaignJob& job, CampaignOptions options, const Ranks& ranks) {
  options.shard = {ranks.rank + 1, ranks.count};
  if (!options.results.empty()) options.results = job.file_of(options.shard, "csv");
  return {job.run(options).flawless(), options.results};
}

void send_share(const Result<Share>& share, const Ranks& ranks) {
  ranks.send(share.ok() ? "" : to_string(share.diagnostics()));
  if (!share.ok()) return;
  ranks.send(share->run.tally);
  const Result<> sent = attempt([&] {
    if (!share->results.empty()) for_each_piece(share->results, ranks.send);
  });
  ranks.send("");
  ranks.send(to_string(sent.diagnostics()));
  detail::discard(share->results);
}

/// Takes all that the other ranks send, whatever goes wrong, since they wait until it is taken.
class Gathering {
 public:
  Gathering(const Result<Share>& own, const std::filesystem::path& results) : errors_(own.diagnostics()) {
    if (!own.ok()) return;
    tallies_.emplace_back("rank 0", own->run.tally);
    if (results.empty()) return;
    guarded([&] {
      results_.emplace(results);
      for_each_piece(own->results, [&](std::string_view piece) { results_->write(piece); });
    });
    detail::discard(own->results);
  }

  void take_share(std::uint32_t sender, const Ranks& ranks) {
    if (take_errors(sender, ranks)) return;
    tallies_.emplace_back(fmt::format("rank {}", sender), ranks.receive(sender));
    bool in_header = true;
    for (std::string piece = ranks.receive(sender); !piece.empty(); piece = ranks.receive(sender)) {
      std::string_view rows = piece;
      if (in_header) {
        in_header = rows.find('\n') == std::string_view::npos;
        rows.remove_prefix(in_header ? rows.size() : rows.find('\n') + 1);
      }
      if (results_ && errors_.empty()) guarded([&] { results_->write(rows); });
    }
    take_errors(sender, ranks);
  }

  /// Throws Failure if any rank had an error.
  CampaignReport finish(const detail::CampaignJob& job) {
    if (!errors_.empty()) throw Failure(errors_);
    CampaignReport report = job.merge(tallies_).flawless();
    if (results_) results_->commit();
    return report;
  }

 private:
  template <class Write>
  void guarded(Write write) {
    detail::append(errors_, attempt(write).diagnostics());
  }

  bool take_errors(std::uint32_t sender, const Ranks& ranks) {
    const std::string errors = ranks.receive(sender);
    if (!errors.empty() && errors_.empty()) {
      errors_.push_back({"rank-failed", fmt::format("rank {} reports: {}", sender, trim(errors))});
    }
    return !errors.empty();
  }

  Diagnostics errors_;
  std::vector<Source> tallies_;
  std::optional<AtomicFile> results_;
};

}  // namespace

Result<CampaignRun> run_campaign(const Result<Project>& project, const CampaignRequest& request, const Ranks& ranks) {
  std::optional<Gathering> gathering;
  bool has_exchanged = false;
  const auto exchange = [&](const Result<Share>& share) {
    has_exchanged = true;
    if (ranks.rank > 0) {
      send_share(share, ranks);
      return;
    }
    gathering.emplace(share, request.options.results);
    for (std::uint32_t sender = 1; sender < ranks.count; ++sender) gathering->take_share(sender, ranks);
  };
  Result<CampaignRun> run = attempt<CampaignRun>([&] {
    if (request.options.shard.count > 1) fail("usage", "ranks share out a campaign by themselves, and take no shard");
    return detail::with_job(project.value(), request, [&](const detail::CampaignJob& job, Diagnostics& diagnostics) {
      const Result<Share> share = attempt<Share>([&] { return run_share(job, request.options, ranks); });
      exchange(share);
      if (!gathering) return CampaignRun{};
      CampaignRun whole{.report = gathering->finish(job), .resumed = share->run.resumed};
      job.keep_evidence(whole.report, diagnostics);
      return whole;
    });
  });
  if (!has_exchanged) exchange(Failure(run.diagnostics()));
  if (ranks.rank > 0) return CampaignRun{};
  return run;
}

}  // namespace warrant
