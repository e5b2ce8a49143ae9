#include "recorder/io/paths.h"

#include <limits.h>
#include <string.h>

#include "common/kernel.h"

bool path_of_fd(char *path, int fd) {
  static const char FOLDER[] = "/proc/self/fd/";
  char link[32];
  char *at = link + sizeof link;
  if (fd < 0) return false;
  *--at = '\0';
  do {
    *--at = (char)('0' + fd % 10);
  } while (fd /= 10);
  at = memcpy(at - strlen(FOLDER), FOLDER, strlen(FOLDER));
  long length = syscall(SYS_readlinkat, AT_FDCWD, at, path, PATH_MAX - 1);
  if (length <= 0) return false;
  path[length] = '\0';
  return path[0] == '/';
}

static bool path_of_folder(char *path, int dir) {
  return dir == AT_FDCWD ? syscall(SYS_getcwd, path, PATH_MAX) > 0 && path[0] == '/'
                         : path_of_fd(path, dir);
}

bool path_absolute(char *path, int dir, const char *name) {
  size_t length = 0;
  if (name[0] != '/') {
    if (!path_of_folder(path, dir)) return false;
    length = path[1] ? strlen(path) : 0;
  }
  while (*(name += strspn(name, "/"))) {
    size_t part = strcspn(name, "/");
    if (part == 2 && !memcmp(name, "..", 2)) {
      while (length && path[--length] != '/') continue;
    } else if (part != 1 || *name != '.') {
      if (length + part + 2 > PATH_MAX) return false;
      path[length++] = '/';
      memcpy(path + length, name, part);
      length += part;
    }
    name += part;
  }
  if (!length) path[length++] = '/';
  path[length] = '\0';
  return true;
}

static bool is_under(const char *path, const char *folder) {
  size_t length = strlen(folder);
  return !strncmp(path, folder, length) && (path[length] == '/' || !path[length]);
}

bool path_is_storage(const char *path) {
  if (is_under(path, "/dev")) return is_under(path, "/dev/shm");
  return !is_under(path, "/proc") && !is_under(path, "/sys") && !is_under(path, "/etc") &&
         strncmp(path, "/memfd:", strlen("/memfd:"));
}
