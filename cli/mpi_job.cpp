#include "mpi_job.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>

#include <dlfcn.h>

#include "mpi/module.h"

namespace warrant::cli {
namespace {

const warrant_mpi_calls* load_mpi_module() {
  // Open MPI's own plug-ins need its symbols to be global. The command's run path has the module's folder.
  void* const module = ::dlopen("libwarrant_mpi.so", RTLD_NOW | RTLD_GLOBAL);
  const void* const calls = module != nullptr ? ::dlsym(module, "warrant_mpi") : nullptr;
  if (calls == nullptr) {
    fail("no-mpi", std::string("cannot load the MPI module: ") + ::dlerror(), {},
         "build Warrant with Open MPI installed, or use --shard and --merge");
  }
  return static_cast<const warrant_mpi_calls*>(calls);
}

}  // namespace

bool MpiJob::has_several_ranks() {
  const char* const count = std::getenv("OMPI_COMM_WORLD_SIZE");
  return count != nullptr && std::string_view(count) != "1";
}

MpiJob::MpiJob() : calls_(load_mpi_module()) {
  int rank = 0;
  int count = 1;
  calls_->start(&rank, &count);
  ranks_.rank = static_cast<std::uint32_t>(rank);
  ranks_.count = static_cast<std::uint32_t>(count);
  ranks_.send = [this](std::string_view message) {
    calls_->send_to_first(message.data(), static_cast<int>(message.size()));
  };
  ranks_.receive = [this](std::uint32_t sender) {
    const int size = calls_->wait_for(static_cast<int>(sender));
    std::string message(static_cast<std::size_t>(size), '\0');
    calls_->receive(static_cast<int>(sender), message.data(), size);
    return message;
  };
}

MpiJob::~MpiJob() {
  std::fflush(stdout);
  // After an exception other ranks may wait for a message. Leaving without a farewell makes mpirun end them.
  if (std::uncaught_exceptions() == 0) calls_->finish();
}

}  // namespace warrant::cli
