/* Preloaded into a program, this spoils its N-th change to the disk, and says so on standard error.
 *   DISK_FAILURE="full N"   That call and all later ones fail with ENOSPC.
 *   DISK_FAILURE="once N"   Only that call fails.
 *   DISK_FAILURE="kill N"   The process is killed.
 * A write that is spoilt first writes half of its bytes. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static bool is_due(void) {
  static atomic_long calls;
  const char* const failure = getenv("DISK_FAILURE");
  const long first = strtol(strchr(failure, ' '), NULL, 10);
  const long call = ++calls;
  return call == first || (call > first && failure[0] == 'f');
}

static int spoil(void) {
  fputs("[disk failure]\n", stderr);
  if (getenv("DISK_FAILURE")[0] == 'k') raise(SIGKILL);
  errno = ENOSPC;
  return -1;
}

static bool is_output_file(int descriptor) {
  struct stat status;
  return descriptor > STDERR_FILENO && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
         (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY;
}

ssize_t write(int descriptor, const void* bytes, size_t size) {
  if (!is_output_file(descriptor) || !is_due()) return REAL(write)(descriptor, bytes, size);
  REAL(write)(descriptor, bytes, size / 2);
  return spoil();
}

ssize_t writev(int descriptor, const struct iovec* pieces, int count) {
  return is_output_file(descriptor) && is_due() ? spoil() : REAL(writev)(descriptor, pieces, count);
}

/* Over a network, a full disk may show only when a file is synced or closed. */

int fsync(int descriptor) { return is_output_file(descriptor) && is_due() ? spoil() : 0; }

int close(int descriptor) {
  const bool fails = is_output_file(descriptor) && is_due();
  const int result = REAL(close)(descriptor);
  return fails ? spoil() : result;
}

int fclose(FILE* stream) {
  const bool fails = is_output_file(fileno(stream)) && is_due();
  const int result = REAL(fclose)(stream);
  return fails ? spoil() : result;
}

int rename(const char* from, const char* to) { return is_due() ? spoil() : REAL(rename)(from, to); }

int mkdir(const char* path, mode_t mode) { return is_due() ? spoil() : REAL(mkdir)(path, mode); }
