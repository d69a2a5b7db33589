#include "project/evidence_store.hpp"

#include <algorithm>
#include <tuple>

#include <warrant/support/files.hpp>
#include <warrant/support/folders.hpp>

#include "project/paths.hpp"
#include "project/record_file.hpp"

namespace warrant::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view evidence_format = "warrant evidence";

std::string line_of(const CaseRecord& record) {
  return record_line([&](JsonWriter& json) { write_record(json, record); });
}

/// The lower is kept. The line only makes the choice independent of the order of the files.
auto rank(const CaseRecord& record, Fingerprints& present) {
  EvidenceOutcome worst = EvidenceOutcome::passed;
  for (const Evidence& verdict : record.result.verdicts) worst = std::min(worst, verdict.outcome);
  return std::tuple(differences(record, present).size(), worst, record.result.outcome, line_of(record));
}

void compete(CaseRecords& records, CaseRecord record, Fingerprints& present) {
  const auto [held, is_new] = records.try_emplace(record.result.name);
  if (is_new || rank(record, present) < rank(held->second, present)) held->second = std::move(record);
}

struct Snapshot {
  CaseRecords records;
  std::vector<fs::path> sound_files;
  Diagnostics problems;
};

void add_file(Snapshot& snapshot, const fs::path& file, Fingerprints& present) {
  std::vector<CaseRecord> records;
  const Result<> read = attempt([&] {
    const std::string text = read_text_file(file).value();
    read_record_lines(text, file, evidence_format, [&](const Json& json) { records.push_back(read_record(json)); });
    if (const auto name = parse_hash(file.stem().string()); name && *name != hash_of(text)) {
      fail("damaged", "this file has changed since Warrant wrote it", {file.string()});
    }
  });
  for (Diagnostic problem : read.diagnostics()) {
    problem.excerpt.clear();
    problem.hint = "its evidence is left out; remove the file and run `warrant verify`";
    snapshot.problems.push_back(std::move(problem));
  }
  if (!read.ok()) return;
  for (CaseRecord& record : records) compete(snapshot.records, std::move(record), present);
  snapshot.sound_files.push_back(file);
}

/// A reader takes no lock. If the list of files has changed by the time it is done, a writer was at work.
Snapshot take_snapshot(const fs::path& folder, Fingerprints& present) {
  while (true) {
    const std::vector<fs::path> files = files_matching(folder, "*.jsonl");
    Snapshot snapshot;
    for (const fs::path& file : files) add_file(snapshot, file, present);
    if (files == files_matching(folder, "*.jsonl")) return snapshot;
  }
}

/// @pre The lock is held, so no other writer is at work.
void remove_leftovers_of_kills(const fs::path& folder) {
  walk_folder(folder, [](const FolderEntry& entry) {
    if (matches_wildcard(".warrant-*.tmp", entry.path.filename().string())) discard(entry.path);
    return false;
  });
}

}  // namespace

CaseRecords read_evidence_store(const fs::path& artifacts, Fingerprints& present, Diagnostics& diagnostics) {
  Snapshot snapshot = take_snapshot(artifacts / "evidence", present);
  diagnostics.insert(diagnostics.end(), snapshot.problems.begin(), snapshot.problems.end());
  return std::move(snapshot.records);
}

CaseRecords update_evidence_store(std::span<const CaseRecord> records, Precedence precedence, Fingerprints& present,
                                  Diagnostics& diagnostics) {
  const fs::path& artifacts = present.project().artifacts;
  if (records.empty()) return read_evidence_store(artifacts, present, diagnostics);
  const fs::path folder = artifacts / "evidence";
  const FileLock lock(folder / ".lock");
  Snapshot snapshot = take_snapshot(folder, present);
  for (const CaseRecord& record : records) {
    if (precedence == Precedence::replace) snapshot.records.erase(record.result.name);
    compete(snapshot.records, record, present);
  }
  std::string text = format_line(evidence_format);
  for (const auto& [name, record] : snapshot.records) text += line_of(record);

  const fs::path file = folder / (to_string(hash_of(text)) + ".jsonl");
  update_file(file, text);
  for (const fs::path& superseded : snapshot.sound_files) {
    if (superseded.filename() != file.filename()) discard(superseded);
  }
  remove_leftovers_of_kills(folder);
  diagnostics.insert(diagnostics.end(), snapshot.problems.begin(), snapshot.problems.end());
  return std::move(snapshot.records);
}

}  // namespace warrant::detail
